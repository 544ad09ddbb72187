//! Units (rule 1.6).

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::war::Effort;
use super::{Card, Place, Power};
use crate::engine::{Id, variants};

/// A type of unit, in the order of the table in 1.6.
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
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Arm {
    Gendarme,
    EliteCavalry,
    LightCavalry,
    Reiter,
    EliteInfantry,
    Infantry,
    HeavyArtillery,
    LightArtillery,
    Fleet,
}

impl Id for Arm {
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}

impl Arm {
    pub const ALL: [Self; Self::COUNT] = variants();

    /// What one and several are called.
    fn nouns(self) -> [&'static str; 2] {
        match self {
            Self::Gendarme => ["gendarme", "gendarmes"],
            Self::EliteCavalry => ["elite cavalry"; 2],
            Self::LightCavalry => ["light cavalry"; 2],
            Self::Reiter => ["reiter", "reiters"],
            Self::EliteInfantry => ["elite infantry"; 2],
            Self::Infantry => ["infantry"; 2],
            Self::HeavyArtillery => ["heavy artillery"; 2],
            Self::LightArtillery => ["light artillery"; 2],
            Self::Fleet => ["fleet", "fleets"],
        }
    }

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// What follows the number `count`.
    pub fn noun(self, count: u32) -> &'static str {
        self.nouns()[usize::from(count != 1)]
    }

    pub fn is_cavalry(self) -> bool {
        self <= Self::Reiter
    }

    pub fn is_infantry(self) -> bool {
        matches!(self, Self::EliteInfantry | Self::Infantry)
    }

    pub fn is_land(self) -> bool {
        self != Self::Fleet
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmInfo {
    pub cost: u32,
    /// 0 for none.
    pub value: u32,
    pub march: i32,
    pub strength: u32,
    /// The power whose national units of this type have twice the strength.
    pub double_for: Option<Power>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owner {
    Power(Power),
    /// A minor state with an army of its own.
    Minor(Card),
    Marauders,
}

impl From<Power> for Owner {
    fn from(power: Power) -> Self {
        Self::Power(power)
    }
}

/// One counter on the map. Marauders are mercenaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unit {
    pub owner: Owner,
    pub arm: Arm,
    pub place: Place,
    pub mercenary: bool,
    /// Its strength points now, at least 1.
    pub strength: u32,
    #[serde(default, skip_serializing_if = "Effort::is_fresh")]
    pub effort: Effort,
    /// 5.1: the power whose national counter it is, if an ally has given it to its owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given_by: Option<Power>,
}

impl Unit {
    /// Whose counter it is. `None` for a mercenary.
    pub fn nation(&self) -> Option<Owner> {
        (!self.mercenary).then(|| self.given_by.map_or(self.owner, Owner::Power))
    }

    /// 5.1: a national unit stays a counter of its nation.
    pub fn pass_to(&mut self, to: Power) {
        self.given_by = match self.nation() {
            Some(Owner::Power(nation)) if nation != to => Some(nation),
            _ => None,
        };
        self.owner = to.into();
    }
}
