//! Section 3: finances.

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

pub const RULE: Rule = Rule("3.2");
pub const VERBS: &[Verb] = &[
    Verb::Convert,
    Verb::Unpaid,
    Verb::Cede,
    Verb::Upgrade,
    Verb::Buy,
    Verb::Leader,
    Verb::Rebuild,
    Verb::Hire,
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
        key: "finances",
        need: Need::Owed,
        text: "Go on?".into(),
        help: String::new(),
        rule: RULE,
        default: "done".into(),
        answers: vec![Answer::new("Go on", "done")],
    }))
}

impl Referee<'_, '_> {
    pub fn begin_finances(&mut self) {
        self.ask(Step::Finances, Power::EVERY);
    }

    pub fn finance_order(&mut self, sender: Sender, _: Order) -> Ruling {
        self.realm.answered = self.realm.answered | sender.all;
        if self.realm.awaiting().is_empty() {
            self.begin_bidding();
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Books {
    /// 3.6
    pub tercios_lost: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Budget {}

pub fn worksheets(_: &View) -> Vec<crate::engine::Panel> {
    Vec::new()
}
