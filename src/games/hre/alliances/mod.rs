//! Section 5: alliances.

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

pub const RULE: Rule = Rule("5.1");
pub const VERBS: &[Verb] = &[
    Verb::Ready,
    Verb::Unready,
    Verb::Offer,
    Verb::Accept,
    Verb::Decline,
    Verb::Withdraw,
    Verb::Leave,
    Verb::Call,
    Verb::Vote,
];

pub struct Order;

pub fn parse(_: Verb, words: &mut Words, _: &Scenario) -> Result<Order, Refusal> {
    words.skip("all");
    words.end().map(|()| Order)
}

pub fn prompts(view: &View, _: Detail) -> Vec<Prompt> {
    let owed = !(view.mine & view.realm.awaiting()).is_empty();
    Vec::from_iter(owed.then(|| Prompt {
        key: "alliances",
        need: Need::Owed,
        text: "Go on?".into(),
        help: String::new(),
        rule: RULE,
        default: "ready".into(),
        answers: vec![Answer::new("Go on", "ready")],
    }))
}

impl Referee<'_, '_> {
    pub fn begin_alliances(&mut self) {
        self.ask(Step::Alliances, Power::EVERY);
    }

    pub fn alliance_order(&mut self, sender: Sender, _: Order) -> Ruling {
        self.realm.answered = self.realm.answered | sender.all;
        if self.realm.awaiting().is_empty() {
            self.begin_movement();
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Congress {
    /// 5.1: all six have agreed to end the game after this turn.
    pub peace: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Ballot {}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Offers {}

pub fn title(_: Situation) -> (String, bool) {
    ("Alliances".into(), false)
}

pub fn task(_: Situation) -> &'static str {
    "to end the pause"
}

pub fn deals(_: &View) -> Option<&dyn Deals> {
    None
}

impl Offers {
    pub fn seen_by(&self, _: Option<Seat>) -> Self {
        self.clone()
    }
}

impl Situation<'_> {
    pub fn is_pause(self) -> bool {
        self.step == Step::Alliances
    }

    pub fn has_truce(self) -> bool {
        false
    }

    pub fn has_ban(self) -> bool {
        false
    }
}

impl Referee<'_, '_> {
    pub fn lapse_offers_of(&mut self, _: Power) {}

    pub fn lapse_impossible_offers(&mut self) {}
}
