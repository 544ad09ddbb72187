//! Seats, sets of them, and who may see what.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A place at the table: an index into the game's list of [`SeatInfo`](super::SeatInfo).
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema,
)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Seats(pub u32);

impl Seats {
    pub const NONE: Self = Self(0);
    /// The most seats that a game can have.
    pub const MAX: u8 = 31;

    pub fn one(seat: Seat) -> Self {
        Self(1u32.checked_shl(seat.0.into()).unwrap_or(0))
    }

    #[must_use]
    pub fn with(self, seat: Seat) -> Self {
        Self(self.0 | Self::one(seat).0)
    }

    #[must_use]
    pub fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::one(seat).0)
    }

    pub fn contains(self, seat: Seat) -> bool {
        self.0 & Self::one(seat).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        let end = (u32::BITS - self.0.leading_zeros()) as u8;
        (0..end).map(Seat).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Who may learn of an event or read a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Public,
    Only(Seats),
}

impl Audience {
    pub fn seat(seat: Seat) -> Self {
        Self::Only(Seats::one(seat))
    }

    /// Whether `reader` belongs to it. `None` is a stranger or the moderator.
    pub fn includes(self, reader: Option<Seat>) -> bool {
        match self {
            Self::Public => true,
            Self::Only(seats) => reader.is_some_and(|seat| seats.contains(seat)),
        }
    }
}

/// Whose eyes a view is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// A stranger or the moderator.
    Public,
    Seat(Seat),
    /// Sees everything. Only case files use it: a [`Game`](super::Game) cannot be asked for it.
    Referee,
}

impl From<Option<Seat>> for Viewer {
    fn from(reader: Option<Seat>) -> Self {
        reader.map_or(Self::Public, Self::Seat)
    }
}
