//! An audience as a bit mask: a bit for each seat, or 0 for the public.

use crate::engine::{Audience, Seat, Seats};

pub(super) fn bits(audience: Audience) -> u32 {
    match audience {
        Audience::Public => 0,
        // An audience of nobody must never be mistaken for the public.
        Audience::Only(Seats::NONE) => 1 << Seats::MAX,
        Audience::Only(seats) => seats.0,
    }
}

pub(super) fn audience(bits: u32) -> Audience {
    match bits {
        0 => Audience::Public,
        _ => Audience::Only(Seats(bits).without(Seat(Seats::MAX))),
    }
}

/// The bit that a seat has in the audiences that include it.
pub(super) fn bit(reader: Option<Seat>) -> u32 {
    reader.map_or(0, |seat| Seats::one(seat).0)
}
