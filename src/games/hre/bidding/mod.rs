//! Section 4: bidding.

#![allow(unused_imports)]
use super::gazette::Told;
use super::order::{Sender, Verb};
use super::referee::{Referee, Ruling};
use super::view::Detail;
use super::{Power, Powers, Scenario, Situation, Step, View};
use crate::engine::{Answer, Deals, Need, Prompt, Refusal, Rule, Seat, Words};

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figures {}

#[derive(Clone, Debug)]
pub enum News {}

impl News {
    pub fn narrate(&self, _: &Scenario) -> Told {
        match *self {}
    }
}

pub const RULE: Rule = Rule("4.6");
pub const VERBS: &[Verb] = &[
    Verb::Discharge,
    Verb::Assassinate,
    Verb::Bid,
    Verb::Cancel,
    Verb::Done,
];

pub struct Order;

pub fn parse(_: Verb, words: &mut Words, _: &Scenario) -> Result<Order, Refusal> {
    words.skip("all");
    words.end().map(|()| Order)
}

pub fn prompts(view: &View, _: Detail) -> Vec<Prompt> {
    let owed = !(view.mine & view.realm.awaiting()).is_empty();
    Vec::from_iter(owed.then(|| Prompt {
        key: "bidding",
        need: Need::Owed,
        text: "Go on?".into(),
        help: String::new(),
        rule: RULE,
        default: "done".into(),
        answers: vec![Answer::new("Go on", "done")],
    }))
}

impl Referee<'_, '_> {
    pub fn begin_bidding(&mut self) {
        self.ask(Step::Bidding, Power::EVERY);
    }

    pub fn bidding_order(&mut self, sender: Sender, _: Order) -> Ruling {
        self.realm.answered = self.realm.answered | sender.all;
        if self.realm.awaiting().is_empty() {
            self.begin_alliances();
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Auction {}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Bids {}

pub fn title(_: Situation) -> (String, bool) {
    ("Bidding".into(), false)
}

pub fn worksheets(_: &View) -> Vec<crate::engine::Panel> {
    Vec::new()
}
