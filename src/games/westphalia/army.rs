//! The seven armies and the two theatres (rule 1).

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::Power;
use crate::engine::{Id, PerFixed, variants};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Theatre {
    Empire,
    Netherlands,
}

impl Theatre {
    pub const ALL: [Self; Self::COUNT] = variants();

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Follows "the".
    pub fn name(self) -> &'static str {
        ["Empire", "Netherlands"][self as usize]
    }

    /// 1.3: a power can hold claims where it has an army.
    pub fn admits(self, power: Power) -> bool {
        Army::of(power, self).is_some()
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Army {
    Austria,
    Bavaria,
    Spain,
    FranceEmpire,
    FranceNetherlands,
    Sweden,
    Dutch,
}

impl Army {
    pub const ALL: [Self; Self::COUNT] = variants();

    pub fn of(power: Power, theatre: Theatre) -> Option<Self> {
        Self::all_of(power).find(|army| army.theatre() == theatre)
    }

    pub fn all_of(power: Power) -> impl Iterator<Item = Self> + Clone {
        Self::ALL
            .into_iter()
            .filter(move |army| army.power() == power)
    }

    pub fn power(self) -> Power {
        match self {
            Self::Austria => Power::Austria,
            Self::Bavaria => Power::Bavaria,
            Self::Spain => Power::Spain,
            Self::FranceEmpire | Self::FranceNetherlands => Power::France,
            Self::Sweden => Power::Sweden,
            Self::Dutch => Power::Dutch,
        }
    }

    pub fn theatre(self) -> Theatre {
        match self {
            Self::Spain | Self::FranceNetherlands | Self::Dutch => Theatre::Netherlands,
            _ => Theatre::Empire,
        }
    }

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Follows "the": "Swedish army", "French army of the Empire".
    pub fn name(self) -> String {
        match self.power() {
            Power::France => format!("French army of the {}", self.theatre().name()),
            power => format!("{} army", power.adjective()),
        }
    }
}

pub type PerArmy<T> = PerFixed<Army, T, 7>;

impl Id for Army {
    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()]
    }
}
