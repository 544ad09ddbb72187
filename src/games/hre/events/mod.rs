//! Section 2: random events.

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

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fortune {
    /// Event 41, this turn.
    pub riot: Option<Power>,
    /// Event 45, this turn.
    pub conversion: Option<Power>,
}

impl Referee<'_, '_> {
    pub fn begin_events(&mut self) {
        self.begin_finances();
    }
}
