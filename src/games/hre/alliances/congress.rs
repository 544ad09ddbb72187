//! What the talks have brought about, and the motions before the electors (rule 5.2).

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::engine::{Rule, variants};
use crate::games::hre::{Card, Power, Powers};

pub const VOTING: Rule = Rule("5.2");

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Congress {
    /// 5.1: all six have agreed to end the game after this turn.
    pub peace: bool,
    /// Whose `ready` outlasts a deal.
    pub firm: Powers,
    /// Called, and not yet decided. An election comes first.
    pub motions: Vec<Motion>,
    /// Whether the talks are over, and the electors are voting.
    pub voting: bool,
    /// The last decree passed, and the turn for which it holds.
    pub decree: Option<(Decree, u32)>,
    /// 5.2: the electors that have been traded in these talks, each with who held it before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traded_electors: Vec<(Card, Power)>,
}

impl Congress {
    pub fn giver_of(&self, elector: Card) -> Option<Power> {
        let traded = self
            .traded_electors
            .iter()
            .find(|(card, _)| *card == elector);
        traded.map(|(_, giver)| *giver)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    Election,
    Diet(Decree),
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    VariantArray,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Decree {
    Truce,
    Ban,
}

/// One power's sealed votes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ballot {
    pub candidate: Option<Power>,
    pub assent: Option<bool>,
}

impl Ballot {
    pub fn answers(&self, motion: Motion) -> bool {
        match motion {
            Motion::Election => self.candidate.is_some(),
            Motion::Diet(_) => self.assent.is_some(),
        }
    }
}

impl Decree {
    pub const ALL: [Self; Self::COUNT] = variants();

    pub fn id(self) -> &'static str {
        self.into()
    }

    /// Completes "For this turn, …".
    pub fn effect(self) -> &'static str {
        match self {
            Self::Truce => "no power may attack in the Empire",
            Self::Ban => {
                "French, Spanish and Swedish national units may enter no province of the Empire but their own"
            }
        }
    }
}
