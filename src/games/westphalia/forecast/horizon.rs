//! How much of the game is still to come, and so how uncertain its end is.

use crate::games::westphalia::{Europe, Power, ROUNDS, Step};

#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    /// The diplomacy phases whose arrears have not been added yet.
    pub arrears: u32,
    /// The military phases that have not begun.
    pub campaigns: u32,
    /// Whether claims can still be taken by force.
    pub at_war: bool,
}

impl Horizon {
    pub fn of(europe: &Europe) -> Self {
        let (round, step) = next_step(europe);
        let later = ROUNDS.saturating_sub(round);
        Self {
            arrears: later + u32::from(step == Step::Opening),
            campaigns: later.saturating_sub(step.is_military().into()),
            at_war: later > 0,
        }
    }

    /// The chance that a debt which is expected to leave `margin` to spare will do.
    pub fn debt_holds(self, margin: f64) -> f64 {
        holds(margin, 1.0 + 1.2 * f64::from(self.arrears))
    }

    /// Likewise for a count of territories, or a track, that moves about `pace` in a round.
    pub fn count_holds(self, margin: f64, pace: f64) -> f64 {
        holds(margin, 0.15 + pace * f64::from(self.arrears))
    }
}

/// A logistic curve, even between a margin of 0, which is enough, and -1, which is not.
fn holds(margin: f64, spread: f64) -> f64 {
    1.0 / (1.0 + (-(margin + 0.5) / spread).exp())
}

/// The round and the step, unless a report has just ended a military phase: then the next round's first.
pub fn next_step(europe: &Europe) -> (u32, Step) {
    match europe.step.is_military() && europe.answered == Power::EVERY {
        true => (europe.round + 1, Step::Opening),
        false => (europe.round, europe.step),
    }
}
