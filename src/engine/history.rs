//! What a game must remember to be taken back to an earlier report.

use super::{Refusal, Roll};

/// It is no part of the snapshot: a game has one only when it has been played from its start.
pub(super) struct History<S> {
    /// The state at each report's first question.
    openings: Vec<(u32, S)>,
    /// Each place that has been rolled for, with the report that was open before it.
    places: Vec<(u32, String)>,
}

impl<S: Clone> History<S> {
    pub fn new(state: &S) -> Self {
        Self {
            openings: vec![(1, state.clone())],
            places: Vec::new(),
        }
    }

    /// Notes an entry that led to `state`, with `report` open.
    pub fn note(&mut self, report: u32, state: &S, rolls: &[Roll]) {
        let open = self.openings.last().map_or(0, |(report, _)| *report);
        self.places
            .extend(rolls.iter().map(|roll| (open, roll.place.clone())));
        if report > open {
            self.openings.push((report, state.clone()));
        }
    }

    pub fn opening(&self, report: u32) -> Result<&S, Refusal> {
        let found = self.openings.iter().find(|(number, _)| *number == report);
        let missing = || {
            Refusal::new(format!(
                "The game never stood at the start of a report {report}"
            ))
        };
        found.map(|(_, state)| state).ok_or_else(missing)
    }

    /// The places whose dice have been seen since `report` opened, each once.
    pub fn rolled_since(&self, report: u32) -> Vec<&str> {
        let mut places = Vec::new();
        for (_, place) in self.places.iter().filter(|(open, _)| *open >= report) {
            if !places.contains(&place.as_str()) {
                places.push(place);
            }
        }
        places
    }
}
