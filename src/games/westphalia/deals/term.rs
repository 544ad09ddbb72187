//! The terms of a deal, and their order text.

use serde::{Deserialize, Serialize};

use crate::engine::count;
use crate::games::westphalia::{Area, Power, Powers, Scenario, Track};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    /// Debt too goes from `from` to `to`, which takes it over.
    Transfer {
        good: Good,
        from: Power,
        to: Power,
    },
    Swap(Power, Power),
    /// Austria and `with` move a track.
    Track {
        track: Track,
        by: i32,
        with: Power,
    },
    Truce(Power, Power),
    Peace,
    Promise(Promise),
    With(Power),
}

/// Something that can change hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Good {
    Units(u32),
    /// Dutch ships, which become units of the power that gets them.
    Ships(u32),
    Prestige(u32),
    Debt(u32),
    /// One commerce card of this value.
    Card(u32),
    /// One territory there.
    Claim(Area),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Promise {
    pub by: Power,
    pub pledge: Pledge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pledge {
    NoEnter(Area),
    NoClaimFrom(Power),
    NoClaimIn(Area),
    NoAttack(Power),
    NoIntercept(Power),
    /// Recorded and shown, but not enforced.
    Words(String),
}

impl Term {
    /// The powers that it makes parties.
    pub fn parties(&self) -> Powers {
        match *self {
            Self::Transfer { from, to, .. } => Powers::pair(from, to),
            Self::Swap(one, other) | Self::Truce(one, other) => Powers::pair(one, other),
            Self::Track { with, .. } => Powers::pair(Power::Austria, with),
            Self::Peace => Powers::pair(Power::Spain, Power::Dutch),
            Self::Promise(Promise { by: power, .. }) | Self::With(power) => Powers::one(power),
        }
    }

    /// As it is written in an order.
    pub fn text(&self, scenario: &Scenario) -> String {
        match self {
            Self::Transfer { good, from, to } => {
                format!("{} {} to {}", good.text(scenario), from.id(), to.id())
            }
            Self::Swap(one, other) => format!("swap {} {}", one.id(), other.id()),
            Self::Track { track, by, with } => format!("{} {by:+} with {}", track.id(), with.id()),
            Self::Truce(one, other) => format!("truce {} {}", one.id(), other.id()),
            Self::Peace => "peace".to_owned(),
            Self::Promise(Promise { by, pledge }) => {
                format!("promise {} {}", by.id(), pledge.text(scenario))
            }
            Self::With(power) => format!("with {}", power.id()),
        }
    }
}

impl Good {
    fn text(self, scenario: &Scenario) -> String {
        match self {
            Self::Units(count) => format!("units {count}"),
            Self::Ships(count) => format!("ships {count}"),
            Self::Prestige(count) => format!("prestige {count}"),
            Self::Debt(count) => format!("debt {count}"),
            Self::Card(value) => format!("card {value}"),
            Self::Claim(area) => format!("claim {}", scenario[area].id),
        }
    }
}

impl Pledge {
    fn text(&self, scenario: &Scenario) -> String {
        match self {
            Self::NoEnter(area) => format!("no-enter {}", scenario[*area].id),
            Self::NoClaimFrom(power) => format!("no-claim {}", power.id()),
            Self::NoClaimIn(area) => format!("no-claim {}", scenario[*area].id),
            Self::NoAttack(power) => format!("no-attack {}", power.id()),
            Self::NoIntercept(power) => format!("no-intercept {}", power.id()),
            Self::Words(words) => format!("\"{words}\""),
        }
    }

    /// Follows "promises": "not to enter Bohemia".
    pub fn describe(&self, scenario: &Scenario) -> String {
        match self {
            Self::NoEnter(area) => format!("not to enter {}", scenario[*area].name),
            Self::NoClaimFrom(power) => format!("not to claim from {}", power.in_sentence()),
            Self::NoClaimIn(area) => format!("not to claim in {}", scenario[*area].name),
            Self::NoAttack(power) => format!("not to attack {}", power.in_sentence()),
            Self::NoIntercept(power) => format!("not to intercept {}", power.in_sentence()),
            Self::Words(words) => format!("“{words}”"),
        }
    }
}

pub fn good(scenario: &Scenario, good: Good) -> String {
    match good {
        Good::Units(units) => count(units, "unit"),
        Good::Ships(ships) => count(ships, "ship"),
        Good::Prestige(prestige) => format!("{prestige} prestige"),
        Good::Debt(debt) => format!("{debt} debt"),
        Good::Card(value) => format!("a commerce card worth {value}"),
        Good::Claim(area) => format!("a territory in {}", scenario[area].name),
    }
}
