//! One line of a sealed order, as order text and in words.

use serde::{Deserialize, Serialize};

use crate::games::hre::{Arm, Card, Leader, Place, Scenario};

/// The most units in one line, and the most lines in one power's order.
pub const MAX_UNITS: u32 = 99;

pub(super) const MAX_ENTRIES: usize = 60;

/// One line of a sealed order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    /// Event 12, in strength points.
    Yield(Batch),
    Unpaid(Batch),
    Cede(Card, Leader),
    Upgrade(Card),
    Convert(Card),
    Buy(Batch),
    Leader(Leader, Place),
    Rebuild(Place),
    Hire(Batch),
}

/// `N TYPE in PLACE`
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    pub count: u32,
    pub arm: Arm,
    pub place: Place,
}

/// 3.2: lines are carried out in this order, however they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Maintenance,
    Land,
    Upgrades,
    Conversions,
    Purchases,
    Hiring,
}

impl Line {
    pub(super) fn stage(self) -> Stage {
        match self {
            Self::Yield(_) | Self::Unpaid(_) => Stage::Maintenance,
            Self::Cede(..) => Stage::Land,
            Self::Upgrade(_) => Stage::Upgrades,
            Self::Convert(_) => Stage::Conversions,
            Self::Buy(_) | Self::Leader(..) | Self::Rebuild(_) => Stage::Purchases,
            Self::Hire(_) => Stage::Hiring,
        }
    }

    /// Where it puts something on the map.
    pub(super) fn site(self) -> Option<Place> {
        match self {
            Self::Buy(batch) | Self::Hire(batch) => Some(batch.place),
            Self::Leader(_, place) | Self::Rebuild(place) => Some(place),
            _ => None,
        }
    }

    /// The order text that gives it.
    pub fn text(self, scenario: &Scenario) -> String {
        let units = |verb, Batch { count, arm, place }| {
            format!("{verb} {count} {} in {}", arm.id(), scenario[place].id)
        };
        match self {
            Self::Yield(batch) => units("yield", batch),
            Self::Unpaid(batch) => units("unpaid", batch),
            Self::Buy(batch) => units("buy", batch),
            Self::Hire(batch) => units("hire", batch),
            Self::Cede(card, to) => format!("cede {} to {}", scenario[card].id, scenario[to].id),
            Self::Upgrade(card) => format!("upgrade {}", scenario[card].id),
            Self::Convert(card) => format!("convert {}", scenario[card].id),
            Self::Leader(who, at) => format!("leader {} in {}", scenario[who].id, scenario[at].id),
            Self::Rebuild(place) => format!("rebuild {}", scenario[place].id),
        }
    }

    /// The same for people, such as "Hire 2 reiters in Tyrol".
    pub fn label(self, scenario: &Scenario) -> String {
        match self {
            Self::Yield(batch) => format!("Lose {} to the Huguenots", batch.label(scenario)),
            Self::Unpaid(batch) => format!("Withhold the pay of {}", batch.label(scenario)),
            Self::Buy(batch) => format!("Raise {}", batch.label(scenario)),
            Self::Hire(batch) => format!("Hire {}", batch.label(scenario)),
            Self::Cede(card, to) => {
                format!("Cede {} to {}", scenario[card].name, scenario[to].name)
            }
            Self::Upgrade(card) => format!("Upgrade {}", scenario[card].name),
            Self::Convert(card) => format!("Convert {}", scenario[card].name),
            Self::Leader(who, at) => {
                format!("Appoint {} in {}", scenario[who].name, scenario[at].name)
            }
            Self::Rebuild(place) => format!("Rebuild a unit in {}", scenario[place].name),
        }
    }
}

impl Batch {
    pub(super) fn label(self, scenario: &Scenario) -> String {
        let Self { count, arm, place } = self;
        format!("{count} {} in {}", arm.noun(count), scenario[place].name)
    }
}
