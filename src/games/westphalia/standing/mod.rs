//! Standing orders and plans (section 7). They read one seat's view and nothing else.
//!
//! A [`Policy`] lasts until it is changed, and a [`Plan`] is for one army's next activation.
//! `text` reads the lines that set them, `answer` consults them, and `forms` and `from_now_on` offer them.
//! They ask the chapters what is legal, and never see the referee.

mod answer;
mod error;
mod forms;
mod from_now_on;
mod plan;
mod plan_forms;
mod policy;
mod power_view;
mod routine;
#[cfg(test)]
mod tests;
mod text;
mod wording;

use super::{Army, View, bot};
use crate::engine::standing::{Book, DueOrder, Forms, Standing, Topic};
use crate::engine::{Chance, Refusal, Words};
use power_view::PowerView;

pub use from_now_on::from_now_on;
pub use plan::{Leg, Plan, france_is_to_choose, has_military_phase, is_to_march};
pub use plan_forms::mustered;
pub use policy::{Policy, Scope, Subject};

impl Standing for View {
    fn amend_plan(&self, book: &mut Book, line: Words) -> Result<(), Refusal> {
        text::amend_plan(PowerView::required(self)?, book, line)
    }

    fn adopt(&self, book: &mut Book, mut line: Words) -> Result<(), Refusal> {
        text::adopt(
            PowerView::required(self)?,
            book,
            &Policy::parse(&mut line, &self.scenario)?,
        )
    }

    fn key(&self, line: &mut Words) -> Result<&'static str, Refusal> {
        Ok(Subject::parse(line)?.key())
    }

    fn is_live(&self, key: &str) -> bool {
        PowerView::of(self).is_some_and(|power| {
            match Army::all_of(power.me).find(|&army| Plan::key(army) == key) {
                Some(army) => plan::is_to_march(power.now, army),
                None => key != Subject::First.key() || power.concerns(Subject::First),
            }
        })
    }

    fn left_undone(&self, key: &str, text: &str) -> Option<String> {
        let army = Army::all_of(self.me?).find(|&army| Plan::key(army) == key)?;
        let whose = format!("the {}", army.name());
        Plan::read(text, &self.scenario)?.left_undone(&whose, |leg| leg.words(&self.scenario))
    }

    fn consult(&self, book: &mut Book) -> Option<DueOrder> {
        answer::consult(PowerView::of(self)?, book)
    }

    fn routine(&self, book: &Book) -> Vec<String> {
        PowerView::of(self).map_or_else(Vec::new, |power| routine::sentences(power, book))
    }

    fn topics(&self, book: &Book, wanted: Forms) -> Vec<Topic> {
        PowerView::of(self).map_or_else(Vec::new, |power| forms::topics(power, book, wanted))
    }

    fn advice(&self, chance: &mut Chance) -> Option<String> {
        bot::advice_with_foresight(self, chance)
    }
}
