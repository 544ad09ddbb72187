//! The six powers (rule 1), and sets and tables of them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::engine::{Seat, Seats};

/// In the order of the table in section 1, which is also the order of the seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    pub const ALL: [Self; 6] = [
        Self::Austria,
        Self::Bavaria,
        Self::Spain,
        Self::France,
        Self::Sweden,
        Self::Dutch,
    ];

    pub fn of(seat: Seat) -> Option<Self> {
        Self::ALL.get(seat.index()).copied()
    }

    pub fn seat(self) -> Seat {
        Seat(self as u8)
    }

    /// The name in orders and positions.
    pub fn id(self) -> &'static str {
        ["austria", "bavaria", "spain", "france", "sweden", "dutch"][self as usize]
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

/// A set of powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Powers(u8);

impl Powers {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b11_1111);

    pub fn one(power: Power) -> Self {
        Self(1 << power as u8)
    }

    pub fn pair(one: Power, other: Power) -> Self {
        Self::one(one).with(other)
    }

    #[must_use]
    pub fn with(self, power: Power) -> Self {
        self.union(Self::one(power))
    }

    #[must_use]
    pub fn without(self, power: Power) -> Self {
        self.minus(Self::one(power))
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, power: Power) -> bool {
        self.0 & Self::one(power).0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Power> + Clone {
        Power::ALL
            .into_iter()
            .filter(move |&power| self.contains(power))
    }

    pub fn seated(seats: Seats) -> Self {
        seats.iter().filter_map(Power::of).collect()
    }

    pub fn seats(self) -> Seats {
        Seats(self.0.into())
    }
}

impl FromIterator<Power> for Powers {
    fn from_iter<I: IntoIterator<Item = Power>>(powers: I) -> Self {
        powers.into_iter().fold(Self::NONE, Self::with)
    }
}

/// One value for each power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerPower<T>(pub [T; 6]);

impl<T> PerPower<T> {
    pub fn from_fn(value: impl FnMut(Power) -> T) -> Self {
        Self(Power::ALL.map(value))
    }
}

impl<T> Index<Power> for PerPower<T> {
    type Output = T;

    fn index(&self, power: Power) -> &T {
        &self.0[power as usize]
    }
}

impl<T> IndexMut<Power> for PerPower<T> {
    fn index_mut(&mut self, power: Power) -> &mut T {
        &mut self.0[power as usize]
    }
}
