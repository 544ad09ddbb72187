//! How much one order can make the table do, whatever its pack. A unit of work is one character of
//! a formula that is worked out, or of a text that is written.

use super::formula::Formula;
use super::pack::{Pack, Piece, Sentence};
use super::state::{Secret, TrackerValues};
use crate::engine::Correction;

pub const BOUNDED: Correction = Correction {
    name: "bounded-work",
    sentence: "An action or an order that would do far more than any game needs is refused, and a \
               table keeps only so many labels and secrets.",
};

/// One action with all that it runs, or the steps that begin one phase.
pub const MAX_RUN: usize = 150_000;
/// What any formula costs besides its length, for its line in the report.
pub const FORMULA: usize = 100;
/// Past this, an order takes no further line, and the table stops at the next phase.
pub const MAX_ORDER: usize = 200_000;
/// What any line costs, for the copy of the position that it works on.
pub const LINE: usize = 1_000;
/// What the end of a phase costs, for the position that its report keeps.
pub const REPORT: usize = 10_000;

/// The most reminders that a report lists as a phase begins. The game's page has them all.
pub const MAX_REMINDERS: usize = 20;
/// The most labels of the open trackers together, and of one seat's secret ones.
pub const MAX_OPEN_LABELS: usize = 5_000;
pub const MAX_SECRET_LABELS: usize = 1_000;
/// The most text in the secrets that one seat keeps.
pub const MAX_SECRET_BYTES: usize = 200_000;

impl Pack {
    /// The most that it takes to work out what a seat may do, which a bot does before each order.
    pub fn cost_of_a_view(&self) -> usize {
        let reminders = self.phases.iter().flat_map(|phase| &phase.reminders);
        let requirements = self.actions.iter().flat_map(|action| &action.requirements);
        let conditions = (self.phases.iter().map(|it| &it.when))
            .chain(reminders.clone().map(|it| &it.when))
            .chain(self.actions.iter().map(|it| &it.when))
            .chain(self.trackers.iter().map(|it| &it.when))
            .chain(self.rules.iter().map(|it| &it.when));
        let formulas = conditions.flatten().chain(requirements.map(|it| &it.that));
        let texts = reminders.map(|it| it.text.len() + "Reminder: ".len());
        formulas.map(Formula::cost).chain(texts).sum()
    }
}

impl Sentence {
    pub fn cost(&self) -> usize {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.len(),
            // A short name can stand for a long label.
            Piece::Value(formula) => formula.cost() + super::text::NAME_CHARS,
        };
        self.0.iter().map(piece).sum()
    }
}

impl Secret {
    pub fn bytes(&self) -> usize {
        self.lines.iter().map(|line| line.bytes()).sum()
    }
}

pub fn labels(values: &TrackerValues) -> usize {
    values.values().map(|it| it.labelled.len()).sum()
}
