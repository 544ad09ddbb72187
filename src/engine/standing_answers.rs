//! What a report says of standing orders: a line at the first, and a list at its end.

use serde::{Deserialize, Serialize};

use super::{Prose, Seat, SeatInfo, Span};
use crate::prose;

/// The steps at which standing orders have answered in the report under way.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct StandingAnswers(Vec<(Seat, String)>);

impl StandingAnswers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note(&mut self, seat: Seat, step: String) {
        let answer = (seat, step);
        if !self.0.contains(&answer) {
            self.0.push(answer);
        }
    }

    /// Such as "Standing orders answered for Spain (Italy) and France (Italy, Unrest)."
    pub fn summary(&self, seats: &[SeatInfo]) -> Option<Prose> {
        let clause = |info: &SeatInfo| {
            let own = self.0.iter().filter(|(seat, _)| *seat == info.seat);
            let steps: Vec<_> = own.map(|(_, step)| step.as_str()).collect();
            let name = Span::Seat(info.seat, info.name.clone());
            (!steps.is_empty()).then(|| prose![name, " (", steps.join(", "), ")"])
        };
        let clauses: Vec<_> = seats.iter().filter_map(clause).collect();
        let list = (!clauses.is_empty()).then(|| Prose::list(clauses, "and"))?;
        Some(prose!["Standing orders answered for ", list, "."])
    }
}
