//! The question that the game stands at.

use serde::{Deserialize, Serialize};

use super::{Area, Army, Power, Powers, UnrestCard};

/// The number of diplomacy phases. A military phase follows each but the last.
pub const ROUNDS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// 2.1
    Opening,
    /// 2.4
    Ships,
    /// 2.5
    Italy {
        amount: u32,
    },
    /// 2.8: how many cards each of the two has named so far.
    Unrest {
        sweden: Option<u32>,
        france: Option<u32>,
    },
    /// 2.8: Sweden and France pay or pass. `more` cards are still to be flipped.
    Agitation {
        card: UnrestCard,
        more: u32,
    },
    /// 2.8: both passed, and Austria pays or passes.
    Suppression {
        card: UnrestCard,
        more: u32,
    },
    /// 2.9
    Closing,
    /// Section 4: France says which army starts.
    Activate,
    /// 4.2 and 4.3
    March {
        army: Army,
    },
    /// 4.4: `army` has announced a claim on `victim`.
    Intercept {
        army: Army,
        victim: Power,
        asked: Powers,
    },
    /// 4.6
    Avoid {
        clash: Clash,
    },
    /// 4.8
    Retreat {
        clash: Clash,
        army: Army,
    },
    /// 4.9
    Spoils {
        army: Army,
    },
    Over,
}

/// Two hostile armies in one area (rule 4.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clash {
    pub area: Area,
    pub attacker: Army,
    pub defender: Army,
    /// Whether the attacker is an interceptor, so that the defender is the active army.
    pub intercepted: bool,
}

impl Clash {
    pub fn active(self) -> Army {
        if self.intercepted {
            self.defender
        } else {
            self.attacker
        }
    }
}

impl Step {
    pub fn is_diplomacy(self) -> bool {
        !self.is_military() && self != Self::Over
    }

    pub fn is_military(self) -> bool {
        self == Self::Activate || self.active().is_some()
    }

    /// The army whose activation it is.
    pub fn active(self) -> Option<Army> {
        match self {
            Self::March { army } | Self::Intercept { army, .. } | Self::Spoils { army } => {
                Some(army)
            }
            Self::Avoid { clash } | Self::Retreat { clash, .. } => Some(clash.active()),
            _ => None,
        }
    }
}
