//! Areas of the map, sets of them, and the claims in one (rule 1.3).

use serde::{Deserialize, Serialize};

use super::{Faith, Power, Powers, Theatre};
use crate::engine::{Id, PerFixed, Set};

/// An index into the scenario's areas, which are in the alphabetical order of their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Area(pub u8);

impl Area {
    /// The most areas that a map can have.
    pub const MAX: usize = 32;
}

impl Id for Area {
    const STORED_AS_MASK: bool = true;

    fn index(self) -> usize {
        self.0.into()
    }

    fn from_index(index: usize) -> Self {
        Self(index as u8)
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

/// It is iterated in alphabetical order.
pub type Areas = Set<Area>;
pub type PerArea<T> = PerFixed<Area, T, { Area::MAX }>;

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
