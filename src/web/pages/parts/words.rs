//! Small formatting helpers for templates.

use crate::service::{Occupant, SeatStatus, random_code};

/// 100 bits.
const KEY_CHARS: usize = 20;

pub fn occupant(seat_status: &SeatStatus) -> String {
    match (&seat_status.occupant, &seat_status.stands_in_for) {
        (Some(Occupant::Player { name }), _) => name.clone(),
        (Some(Occupant::Bot(_)), Some(name)) => format!("A bot, standing in for {name}"),
        (Some(Occupant::Bot(_)), None) => "A bot".to_owned(),
        (None, _) => "Nobody".to_owned(),
    }
}

/// An idempotency key for one form.
pub fn fresh_key() -> String {
    random_code(KEY_CHARS)
}
