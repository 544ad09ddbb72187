//! Standing orders and plans (section 10). They read one seat's view and nothing else.
//!
//! A [`Policy`] answers a question for all of a seat's powers, and a [`Plan`] is one power's move.
//! `text` reads the lines that set them, `answer` consults them, and `forms`, `plan_forms`,
//! `settings` and `from_now_on` offer them.
//! They ask the chapters what is legal, and never see the referee.

mod answer;
mod error;
mod forms;
mod from_now_on;
mod leg;
mod passing;
mod plan;
mod plan_forms;
mod policy;
mod rehearsal;
mod routine;
mod sealed;
mod settings;
#[cfg(test)]
mod tests;
mod text;

use super::{Power, Step, View, bot};
use crate::engine::standing::{Book, DueOrder, Forms, Standing, Topic};
use crate::engine::{Chance, Refusal, Words};

pub use from_now_on::from_now_on;
pub use leg::Leg;
pub use plan::Plan;
pub use policy::{Policy, Subject};
pub use rehearsal::{Rehearsal, check_order};
pub use sealed::{BidSheet, Ledger, sealed_order};

impl Standing for View {
    fn amend_plan(&self, book: &mut Book, line: Words) -> Result<(), Refusal> {
        text::amend_plan(self, book, line)
    }

    fn adopt(&self, book: &mut Book, mut line: Words) -> Result<(), Refusal> {
        text::adopt(self, book, &Policy::parse(&mut line, self)?)
    }

    fn key(&self, line: &mut Words) -> Result<&'static str, Refusal> {
        Ok(Subject::parse(line)?.key())
    }

    fn is_live(&self, key: &str) -> bool {
        match Power::ALL
            .into_iter()
            .find(|&power| Plan::key(power) == key)
        {
            Some(power) => plan::is_to_move(self.situation().realm, power),
            None => Subject::ALL
                .into_iter()
                .any(|it| it.key() == key && it.is_to_come(self.realm.step)),
        }
    }

    fn reword(&self, book: &Book, line: Words) -> Option<String> {
        passing::reword(self, book, line)
    }

    fn reinstate(&self, book: &Book) -> Vec<String> {
        passing::reinstate(self, book)
    }

    fn left_undone(&self, key: &str, text: &str) -> Option<String> {
        let power = Power::ALL.into_iter().find(|&it| Plan::key(it) == key)?;
        let words = |leg: &Leg| leg.order.words(&self.scenario);
        Plan::read(text, &self.scenario).left_undone(power.in_sentence(), words)
    }

    fn consult(&self, book: &mut Book) -> Option<DueOrder> {
        answer::consult(self, book)
    }

    fn routine(&self, book: &Book) -> Vec<String> {
        routine::sentences(self, book)
    }

    fn topics(&self, book: &Book, wanted: Forms) -> Vec<Topic> {
        let now = self.situation();
        if now.realm.step == Step::Over {
            return Vec::new();
        }
        let movers = self
            .own()
            .map(|(power, _)| power)
            .filter(|&power| plan::is_to_move(now.realm, power));
        let subjects = Subject::ALL
            .into_iter()
            .filter(|&it| book.get(it.key()).is_some() || text::check_subject(self, it).is_ok());
        (movers.map(|power| plan_forms::topic(now, book, power, wanted)))
            .chain(subjects.map(|subject| forms::topic(self, book, subject)))
            .chain(self.settings())
            .collect()
    }

    fn settings(&self) -> Vec<Topic> {
        Vec::from_iter(settings::topics(self))
    }

    fn advice(&self, chance: &mut Chance) -> Option<String> {
        bot::advice_with_foresight(self, chance)
    }
}
