//! What a game must remember to be taken back to an earlier report.

use std::collections::HashSet;

use super::{Refusal, Roll};

/// It is no part of the snapshot: a game has one only when it has been played from its start.
pub(super) struct History<S> {
    /// In the order of their reports.
    openings: Vec<Opening<S>>,
    /// Each place that has been rolled for.
    places: Vec<String>,
    /// How many openings and places there were at the latest restore, which brought other dice.
    restored_at: (usize, usize),
}

/// The game at a report's first question.
pub(super) struct Opening<S> {
    report: u32,
    pub rules_version: u32,
    pub state: S,
    /// How many places had been rolled for.
    rolled: usize,
}

impl<S: Clone> History<S> {
    pub fn new() -> Self {
        Self {
            openings: Vec::new(),
            places: Vec::new(),
            restored_at: (0, 0),
        }
    }

    /// Notes an entry that led to `state`, with `report` open.
    pub fn note(&mut self, report: u32, rules_version: u32, state: &S, rolls: &[Roll]) {
        (self.places).extend(rolls.iter().map(|roll| roll.place.clone()));
        if self.openings.last().is_none_or(|last| report > last.report) {
            self.openings.push(Opening {
                report,
                rules_version,
                state: state.clone(),
                rolled: self.places.len(),
            });
        }
    }

    pub fn note_restore(&mut self) {
        self.restored_at = (self.openings.len(), self.places.len());
    }

    pub fn restored_since(&self, opening: &Opening<S>) -> bool {
        let earlier = self.openings[..self.restored_at.0].last();
        earlier.is_some_and(|it| it.report >= opening.report)
    }

    pub fn opening(&self, report: u32) -> Result<&Opening<S>, Refusal> {
        let found = self.openings.binary_search_by_key(&report, |it| it.report);
        found.map(|index| &self.openings[index]).map_err(|_| {
            Refusal::new(format!(
                "The game never stood at the start of a report {report}"
            ))
        })
    }

    /// The places whose dice have been seen since `opening` and would fall the same, each once.
    pub fn rolled_since(&self, opening: &Opening<S>) -> Vec<&str> {
        let mut seen = HashSet::new();
        let places = self.places[opening.rolled.max(self.restored_at.1)..]
            .iter()
            .map(String::as_str);
        places.filter(|place| seen.insert(*place)).collect()
    }
}
