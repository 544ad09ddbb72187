//! The six powers, their faiths and their alliances (rules 1.1 and 5.1).

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::Place;
use crate::engine::{Id, Per, Set, variants};

/// In the order of rule 1.1.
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
    Spain,
    Bavaria,
    France,
    Sweden,
    Palatine,
}

pub type Powers = Set<Power>;
pub type PerPower<T> = Per<Power, T>;

impl Id for Power {
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}

impl Power {
    pub const ALL: [Self; Self::COUNT] = variants();
    pub const BY_ID: [Self; 6] = [
        Self::Austria,
        Self::Bavaria,
        Self::France,
        Self::Palatine,
        Self::Spain,
        Self::Sweden,
    ];
    pub const EVERY: Powers = Powers::first(6);

    /// A table with a value for each power.
    pub fn each<T>(value: impl FnMut(Self) -> T) -> PerPower<T> {
        Self::ALL.into_iter().map(value).collect()
    }

    /// The name in orders and positions.
    pub fn id(self) -> &'static str {
        self.into()
    }

    /// The name in lists and labels.
    pub fn name(self) -> &'static str {
        [
            "Austria", "Spain", "Bavaria", "France", "Sweden", "Palatine",
        ][self as usize]
    }

    pub fn in_sentence(self) -> &'static str {
        if self == Self::Palatine {
            "the Palatine"
        } else {
            self.name()
        }
    }

    /// The name that opens a sentence.
    pub fn as_subject(self) -> &'static str {
        if self == Self::Palatine {
            "The Palatine"
        } else {
            self.name()
        }
    }

    pub fn adjective(self) -> &'static str {
        [
            "Austrian", "Spanish", "Bavarian", "French", "Swedish", "Palatine",
        ][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PowerInfo {
    pub faith: Faith,
    pub capital: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
pub enum Faith {
    Catholic,
    Lutheran,
    Calvinist,
    Muslim,
}

impl Faith {
    pub fn is_protestant(self) -> bool {
        matches!(self, Self::Lutheran | Self::Calvinist)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Alliance {
    CatholicLeague,
    ProtestantUnion,
    GermanEntente,
}

impl Alliance {
    pub const ALL: [Self; Self::COUNT] = variants();

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn name(self) -> &'static str {
        ["Catholic League", "Protestant Union", "German Entente"][self as usize]
    }
}
