//! Areas of the map, sets of them, and the claims in one (rule 1.3).

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

use super::{Faith, Power, Powers, Theatre};

/// An index into the scenario's areas, which are in the alphabetical order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Area(pub u8);

impl Area {
    /// The most areas that a map can have.
    pub const MAX: usize = 32;

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// What is printed on the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AreaInfo {
    pub id: String,
    pub name: String,
    pub theatres: Vec<Theatre>,
    /// Only an area of the Empire that is not a home has one.
    pub faith: Option<Faith>,
    pub territories: u32,
    pub home: Option<Power>,
    pub adjacent: Areas,
}

/// A set of areas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Areas(u32);

impl Areas {
    pub const NONE: Self = Self(0);

    pub fn one(area: Area) -> Self {
        Self(1 << area.0)
    }

    pub fn insert(&mut self, area: Area) {
        *self = *self | Self::one(area);
    }

    pub fn contains(self, area: Area) -> bool {
        !(self & Self::one(area)).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// In alphabetical order.
    pub fn iter(mut self) -> impl Iterator<Item = Area> + Clone {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| Area(self.0.trailing_zeros() as u8))?;
            self = self - Self::one(first);
            Some(first)
        })
    }

    #[must_use]
    pub fn filter(self, mut keep: impl FnMut(Area) -> bool) -> Self {
        self.iter().filter(|&area| keep(area)).collect()
    }
}

impl BitOr for Areas {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Areas {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Areas {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Area> for Areas {
    fn from_iter<I: IntoIterator<Item = Area>>(areas: I) -> Self {
        areas
            .into_iter()
            .fold(Self::NONE, |set, area| set | Self::one(area))
    }
}

/// One value for each area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerArea<T>([T; Area::MAX]);

impl<T> Index<Area> for PerArea<T> {
    type Output = T;

    fn index(&self, area: Area) -> &T {
        &self.0[area.index()]
    }
}

impl<T> IndexMut<Area> for PerArea<T> {
    fn index_mut(&mut self, area: Area) -> &mut T {
        &mut self.0[area.index()]
    }
}

/// The holder of each territory of one area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claims([Option<Power>; Claims::MAX]);

impl Claims {
    /// The most territories that an area can have.
    pub const MAX: usize = 3;

    /// `None` if there are too many holders.
    pub fn new(holders: &[Power]) -> Option<Self> {
        (holders.len() <= Self::MAX)
            .then(|| Self(std::array::from_fn(|index| holders.get(index).copied())))
    }

    /// One power for each territory. A territory keeps its place when it changes hands.
    pub fn iter(self) -> impl Iterator<Item = Power> + Clone {
        self.0.into_iter().flatten()
    }

    pub fn holders(self) -> Powers {
        self.iter().collect()
    }

    pub fn count(self, power: Power) -> u32 {
        self.iter().filter(|&holder| holder == power).count() as u32
    }

    /// Whether the area has territories, and all are this power's.
    pub fn wholly(self, power: Power) -> bool {
        self.holders() == Powers::one(power)
    }

    /// Hands over one territory, if `from` has any.
    pub fn transfer(&mut self, from: Power, to: Power) {
        if let Some(holder) = self.0.iter_mut().find(|holder| **holder == Some(from)) {
            *holder = Some(to);
        }
    }
}
