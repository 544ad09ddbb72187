//! What the panels and the pages of tables build their tables from.

use crate::engine::{Prose, Span};
use crate::games::hre::{Power, Situation};

/// A power in a cell of its own.
pub fn label(now: Situation, power: Power) -> Prose {
    Span::Seat(now.scenario.seating.seat(power), power.name().to_owned()).into()
}
