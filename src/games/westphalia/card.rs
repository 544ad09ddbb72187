//! The two tracks and the three kinds of card (rules 1.2, 1.6 and 1.7).

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::Power;
use crate::engine::variants;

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
pub enum Track {
    Tolerance,
    Liberties,
}

impl Track {
    pub const ALL: [Self; Self::COUNT] = variants();

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn name(self) -> &'static str {
        ["Tolerance", "Liberties"][self as usize]
    }

    /// Section 3: the powers with either of which Austria can move it.
    pub fn partners(self) -> [Power; 2] {
        match self {
            Self::Tolerance => [Power::Sweden, Power::Dutch],
            Self::Liberties => [Power::Bavaria, Power::Sweden],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnrestCard {
    pub track: Track,
    pub debt: u32,
}

/// A commerce card that has been traded, and so lies face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TradedCard {
    pub holder: Power,
    pub value: u32,
}

/// An index into the scenario's goal cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal(pub u8);

/// Each figure but `vp` is a ceiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalCard {
    pub id: String,
    pub name: String,
    pub debt: u32,
    pub ceded: u32,
    pub liberties: u32,
    pub tolerance: u32,
    pub vp: u32,
}
