//! Section 7: the end of the turn.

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
pub struct Annals {
    /// Known once the game is over.
    pub winners: Option<Powers>,
}

pub fn aim(_: &Scenario, _: &[Power]) -> String {
    "Have the highest score.".into()
}

impl Situation<'_> {
    pub fn score(self, power: Power) -> i32 {
        self.held_by(power).len() as i32
    }
}

impl Referee<'_, '_> {
    pub fn end_turn(&mut self) {
        self.lapse_conquests();
        let turn = self.realm.turn;
        self.realm.looted.retain(|(_, until)| *until > turn);
        if turn >= self.scenario.calendar.turns {
            self.realm.annals.winners = Some(Powers::NONE);
            return self.ask(Step::Over, Powers::NONE);
        }
        self.close_report();
        self.realm.turn += 1;
        self.begin_events();
    }
}
