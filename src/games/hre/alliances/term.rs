//! The terms of a deal (rule 5.1), as order text and in words.

use serde::{Deserialize, Serialize};

use crate::engine::{self, Prose, Span, count};
use crate::games::hre::{Alliance, Arm, Card, Leader, Place, Power, Powers, Scenario};
use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Term {
    /// These powers form it, or join those who are in it.
    Alliance(Alliance, Vec<Power>),
    Transfer {
        good: Good,
        from: Power,
        to: Power,
    },
    Release(Leader),
    Promise(Power, String),
    Peace,
    /// One more party, who gives nothing.
    With(Power),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Good {
    Crowns(u32),
    Card(Card),
    /// Where they stand: mercenaries first, and then national units.
    Units(u32, Arm, Place),
    Mercenaries(u32, Arm, Place),
}

impl Good {
    pub fn describe(self, scenario: &Scenario) -> String {
        match self {
            Self::Crowns(crowns) => count(crowns, "crown"),
            Self::Card(card) => scenario[card].name.clone(),
            Self::Units(units, arm, place) => {
                format!("{units} {} in {}", arm.noun(units), scenario[place].name)
            }
            Self::Mercenaries(units, arm, place) => {
                let (noun, place) = (arm.noun(units), &scenario[place].name);
                format!("{units} mercenary {noun} in {place}")
            }
        }
    }

    fn text(self, scenario: &Scenario) -> String {
        match self {
            Self::Crowns(crowns) => format!("crowns {crowns}"),
            Self::Card(card) => format!("card {}", scenario[card].id),
            Self::Units(units, arm, place) => {
                format!("units {units} {} in {}", arm.id(), scenario[place].id)
            }
            Self::Mercenaries(units, arm, place) => {
                format!(
                    "units {units} mercenary {} in {}",
                    arm.id(),
                    scenario[place].id
                )
            }
        }
    }
}

impl Term {
    /// As an order writes it.
    pub fn text(&self, scenario: &Scenario) -> String {
        match self {
            Self::Alliance(alliance, powers) => {
                let ids: Vec<_> = powers.iter().map(|power| power.id()).collect();
                format!("alliance {} {}", alliance.id(), ids.join(" "))
            }
            Self::Transfer { good, from, to } => {
                format!("{} {} to {}", good.text(scenario), from.id(), to.id())
            }
            Self::Release(leader) => format!("release {}", scenario[*leader].id),
            Self::Promise(power, words) => format!("promise {} \"{words}\"", power.id()),
            Self::Peace => "peace".into(),
            Self::With(power) => format!("with {}", power.id()),
        }
    }

    pub fn shown(&self, scenario: &Scenario) -> engine::Term {
        engine::Term {
            text: self.text(scenario),
            prose: self.prose(scenario),
        }
    }

    /// As a whole sentence.
    pub fn prose(&self, scenario: &Scenario) -> Prose {
        match self {
            Self::Alliance(alliance, powers) => {
                let powers: Powers = powers.iter().copied().collect();
                let verb = if powers.len() == 1 { "joins" } else { "join" };
                let joined = format!(" {verb} the {}.", alliance.name());
                prose![scenario.mention_all(powers).capitalised(), joined]
            }
            Self::Transfer { good, from, to } => {
                let gives = format!(" gives {} to ", good.describe(scenario));
                prose![scenario.subject(*from), gives, scenario.mention(*to), "."]
            }
            Self::Release(leader) => prose![&scenario[*leader].name, " is set free."],
            Self::Promise(power, words) => {
                let promise = format!(" promises “{words}” (not enforced).");
                prose![scenario.subject(*power), promise]
            }
            Self::Peace => prose![
                "All six powers make ",
                Span::Strong("peace".into()),
                ": the game ends after this turn."
            ],
            Self::With(power) => prose![scenario.subject(*power), " is a party to the deal."],
        }
    }
}
