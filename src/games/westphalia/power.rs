//! The six powers (rule 1), and sets and tables of them.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::engine::{Id, PerFixed, Seat, Seats, Set, variants};

/// In the order of the table in section 1, which is also the order of the seats.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Power {
    Austria,
    Bavaria,
    Spain,
    France,
    Sweden,
    Dutch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Camp {
    Habsburg,
    Allied,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Faith {
    Catholic,
    Protestant,
}

impl Power {
    pub const ALL: [Self; Self::COUNT] = variants();
    pub const EVERY: Powers = Powers::first(6);

    pub fn of(seat: Seat) -> Option<Self> {
        Self::ALL.get(seat.index()).copied()
    }

    pub fn seat(self) -> Seat {
        Seat(self as u8)
    }

    /// The name in orders and positions.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The name in lists and labels.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dutch => "Dutch Republic",
            _ => self.in_sentence(),
        }
    }

    /// The name inside a sentence: "Spain", "the Dutch".
    pub fn in_sentence(self) -> &'static str {
        [
            "Austria",
            "Bavaria",
            "Spain",
            "France",
            "Sweden",
            "the Dutch",
        ][self as usize]
    }

    /// The name that opens a sentence: "Spain", "The Dutch".
    pub fn as_subject(self) -> &'static str {
        self.agree(self.in_sentence(), "The Dutch")
    }

    pub fn adjective(self) -> &'static str {
        [
            "Austrian", "Bavarian", "Spanish", "French", "Swedish", "Dutch",
        ][self as usize]
    }

    /// The form of a word that goes with this power: Spain "marches", the Dutch "march".
    pub fn agree<'a>(self, singular: &'a str, plural: &'a str) -> &'a str {
        if self == Self::Dutch {
            plural
        } else {
            singular
        }
    }

    pub fn camp(self) -> Camp {
        match self {
            Self::Austria | Self::Bavaria | Self::Spain => Camp::Habsburg,
            Self::France | Self::Sweden | Self::Dutch => Camp::Allied,
        }
    }

    pub fn faith(self) -> Faith {
        match self {
            Self::Sweden | Self::Dutch => Faith::Protestant,
            _ => Faith::Catholic,
        }
    }

    pub fn is_major(self) -> bool {
        matches!(self, Self::Austria | Self::France)
    }
}

impl Camp {
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Habsburg => Self::Allied,
            Self::Allied => Self::Habsburg,
        }
    }
}

pub type Powers = Set<Power>;
pub type PerPower<T> = PerFixed<Power, T, 6>;

impl Id for Power {
    const STORED_AS_MASK: bool = true;

    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}

impl Powers {
    pub fn seated(seats: Seats) -> Self {
        seats.iter().filter_map(Power::of).collect()
    }

    pub fn seats(self) -> Seats {
        self.iter().map(Power::seat).collect()
    }
}
