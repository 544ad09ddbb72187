//! A move written ahead, step by step. A game brings its own kind of step.

use super::{Book, Forms, Instruction};
use crate::engine::{Answer, Refusal, Words};

/// One step of a plan.
pub trait Leg {
    fn is_halt(&self) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan<L>(pub Vec<L>);

impl<L: Leg> Plan<L> {
    /// Enough to spend a full army on claims, with a move before each.
    pub const MAX_LEGS: usize = 30;

    pub fn halts(&self) -> bool {
        self.0.last().is_some_and(L::is_halt)
    }

    pub fn check_unfinished(&self) -> Result<(), Refusal> {
        if self.halts() {
            let refusal = Refusal::new("The plan already ends with a halt");
            return Err(refusal.hint("Clear it, or undo its last step, to write another."));
        }
        Ok(())
    }

    pub fn check_room(&self) -> Result<(), Refusal> {
        if self.0.len() >= Self::MAX_LEGS {
            let most = Self::MAX_LEGS;
            return Err(Refusal::new(format!(
                "A plan can have at most {most} steps"
            )));
        }
        Ok(())
    }

    /// Carries out `clear` or `undo`, and says whether either came next.
    pub fn shorten(&mut self, line: &mut Words) -> bool {
        let kept = if line.skip("clear") {
            0
        } else if line.skip("undo") {
            self.0.len().saturating_sub(1)
        } else {
            return false;
        };
        self.0.truncate(kept);
        true
    }

    /// The answers of its [`Topic`](super::Topic), each after `prefix`: the `next` steps, and `undo`.
    pub fn answers(
        &self,
        prefix: &str,
        forms: Forms,
        next: impl FnOnce() -> Vec<Answer>,
    ) -> Vec<Answer> {
        let grows = forms == Forms::Wanted && !self.halts() && self.0.len() < Self::MAX_LEGS;
        let mut answers = if grows { next() } else { Vec::new() };
        if self.0.len() > 1 {
            answers.push(Answer::new("Undo the last step", "undo"));
        }
        for answer in &mut answers {
            answer.pattern.insert_str(0, prefix);
        }
        answers
    }

    /// What its owner is told if it lapses with more than a halt left. `whose` names the army.
    pub fn left_undone(&self, whose: &str, words: impl Fn(&L) -> String) -> Option<String> {
        let is_undone = !self.0.iter().all(L::is_halt);
        is_undone.then(|| {
            let steps = Vec::from_iter(self.0.iter().map(words)).join("; ");
            format!(
                "Your plan for {whose} is dropped with “{steps}” undone, since that move is over."
            )
        })
    }

    /// Puts it in the book as `written`. A plan with no steps is taken out.
    pub fn file(&self, book: &mut Book, key: &str, written: Instruction) -> Result<(), Refusal> {
        if self.0.is_empty() {
            book.clear(key);
            return Ok(());
        }
        book.set(key, written)
    }
}

impl<L> Default for Plan<L> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<L> From<Vec<L>> for Plan<L> {
    fn from(legs: Vec<L>) -> Self {
        Self(legs)
    }
}
