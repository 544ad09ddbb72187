//! Standing orders: answers that a seat leaves in advance, so that the game need not wait for it.
//!
//! A seat's [`Book`] is kept outside the game's state and journal. The game reads it through that
//! seat's view, so it can depend on no one else's secret, and what it answers is journalled as
//! ordinary orders.

mod answer;
mod book;
mod plan;
mod routine;
mod text;

use serde::Serialize;
use utoipa::ToSchema;

pub use answer::{GameInPlay, answer_all, tidy};
pub use book::{Book, Instruction};
pub use plan::{Leg, Plan};
pub use routine::routine_topic;
pub use text::{Remainder, VERBS, is_standing};

use super::{Answer, Chance, Refusal, Words};

/// A game's standing orders, as one seat may use them now.
pub trait Standing {
    /// Carries out what follows `plan`.
    fn amend_plan(&self, book: &mut Book, line: Words) -> Result<(), Refusal>;

    /// Sets the order that follows `standing`.
    fn adopt(&self, book: &mut Book, line: Words) -> Result<(), Refusal>;

    /// Reads the key that follows `standing clear`.
    fn key(&self, line: &mut Words) -> Result<&'static str, Refusal>;

    /// Whether a plan or one-shot order, whose phase is not past, could still be used.
    fn is_live(&self, key: &str) -> bool;

    /// What the book says to the question that the seat owes. It uses up what it answers with.
    fn consult(&self, book: &mut Book) -> Option<DueOrder>;

    /// What the routine answers, in a sentence for each question that the book leaves to it.
    fn routine(&self, book: &Book) -> Vec<String>;

    /// All that the seat has set or could set.
    fn topics(&self, book: &Book, forms: Forms) -> Vec<Topic>;

    /// Those of the topics that the game's state holds, and not the book.
    fn settings(&self) -> Vec<Topic> {
        Vec::new()
    }

    /// What to give in place of an ordinary order that would keep the book from being consulted.
    fn reword(&self, _book: &Book, _line: Words) -> Option<String> {
        None
    }

    /// The ordinary orders that undo any such order given already, now that the book has changed.
    fn reinstate(&self, _book: &Book) -> Vec<String> {
        Vec::new()
    }

    /// What to tell the owner of an instruction that has lapsed, if it leaves something undone.
    fn left_undone(&self, key: &str, text: &str) -> Option<String>;

    /// [`View::advice`](super::View::advice) for a seat that is awaited, with the standing orders
    /// that a careful player would leave while there.
    fn advice(&self, chance: &mut Chance) -> Option<String>;
}

/// Whether a [`Topic`] needs its answers. A plan's next steps are slow to work out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    Wanted,
    Unwanted,
}

/// What one instruction makes of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DueOrder {
    pub key: &'static str,
    /// What its owner calls it, such as "plan".
    pub noun: &'static str,
    /// The order that it has come to.
    pub order: String,
    /// Why that order must not be given, although the rules might allow it.
    pub refusal: Option<Refusal>,
    pub if_refused: IfRefused,
}

/// What becomes of an instruction whose order cannot be given. Its owner is always told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfRefused {
    /// It is cleared, and its owner is asked.
    Stop,
    /// It goes on with its next step.
    Skip,
    /// It stays for another time, and its owner answers this question.
    Ask,
}

/// One thing that a standing order can be about.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Topic {
    pub key: &'static str,
    pub title: String,
    pub help: &'static str,
    /// Whether it is built step by step, and used once.
    pub is_plan: bool,
    /// What is set now, in words: a sentence, or one for each step.
    pub set: Vec<String>,
    /// The order text that clears it.
    pub clear: String,
    /// The ways to set it, or add to it.
    pub answers: Vec<Answer>,
}
