//! How the tables name a power.

use crate::engine::{Prose, Span};
use crate::games::westphalia::Power;

/// A power at the head of a row.
pub fn label(power: Power) -> Prose {
    let name = power.agree(power.name(), power.adjective());
    Span::Seat(power.seat(), name.to_owned()).into()
}

pub fn subject(power: Power) -> Span {
    Span::Seat(power.seat(), power.as_subject().to_owned())
}
