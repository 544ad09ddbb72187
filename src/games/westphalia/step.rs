//! The question that the game stands at.

use serde::{Deserialize, Serialize};

use super::{Area, Army, Power, Powers, UnrestCard};
use crate::engine::Rule;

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

    pub fn title(self) -> &'static str {
        match self {
            Self::Opening => "Opening talks",
            Self::Ships => "Recruitment",
            Self::Italy { .. } => "Italy",
            Self::Unrest { .. } | Self::Agitation { .. } | Self::Suppression { .. } => "Unrest",
            Self::Closing => "Closing talks",
            Self::Activate => "Activation",
            Self::March { .. } => "March",
            Self::Intercept { .. } => "Interception",
            Self::Avoid { .. } => "Attack",
            Self::Retreat { .. } => "Retreat",
            Self::Spoils { .. } => "Spoils",
            Self::Over => "The game is over",
        }
    }

    pub fn rule(self) -> Rule {
        Rule(match self {
            Self::Opening => "2.1",
            Self::Ships => "2.4",
            Self::Italy { .. } => "2.5",
            Self::Unrest { .. } | Self::Agitation { .. } | Self::Suppression { .. } => "2.8",
            Self::Closing => "2.9",
            Self::Activate => "4",
            Self::March { .. } => "4.2",
            Self::Intercept { .. } => "4.4",
            Self::Avoid { .. } => "4.6",
            Self::Retreat { .. } => "4.8",
            Self::Spoils { .. } => "4.9",
            Self::Over => "6",
        })
    }

    /// Completes "Waiting for Sweden …".
    pub fn task(self) -> &'static str {
        match self {
            Self::Opening => "to be ready to begin the round",
            Self::Ships => "to name the size of the fleet",
            Self::Italy { .. } => "to pay for the war in Italy",
            Self::Unrest { .. } => "to name a number of unrest cards",
            Self::Agitation { .. } | Self::Suppression { .. } => "to pay or pass on an unrest card",
            Self::Closing => "to be ready to close the talks",
            Self::Activate => "to choose which army starts",
            Self::March { .. } => "to move, claim or halt",
            Self::Intercept { .. } => "to intercept or pass",
            Self::Avoid { .. } => "to fight or avoid battle",
            Self::Retreat { .. } => "to retreat",
            Self::Spoils { .. } => "to take spoils or pass",
            Self::Over => "",
        }
    }

    /// The shapes of order that answer it.
    pub fn orders(self) -> &'static [&'static str] {
        match self {
            Self::Opening => &["ready", "unready"],
            Self::Ships => &["ships N"],
            Self::Italy { .. } => &["italy units", "italy debt"],
            Self::Unrest { .. } => &["unrest N"],
            Self::Agitation { .. } | Self::Suppression { .. } => &["pay", "pass"],
            Self::Closing => &["ready", "ready firm", "unready"],
            Self::Activate => &["activate empire", "activate netherlands"],
            Self::March { .. } => &["move AREA", "claim POWER", "halt"],
            Self::Intercept { .. } => &["intercept", "pass"],
            Self::Avoid { .. } => &["fight", "avoid AREA"],
            Self::Retreat { .. } => &["retreat AREA"],
            Self::Spoils { .. } => &["claim POWER", "pass"],
            Self::Over => &[],
        }
    }
}
