//! Why an order is against section 4, and how a player is told.

use super::{Barrier, NoClaim};
use crate::engine::{Refusal, Rule, list};
use crate::games::westphalia::news::common::powers;
use crate::games::westphalia::{Area, Areas, Army, Power, Powers, Scenario};

/// Where a variant has `open`, that is what would have been legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MilitaryError {
    /// With no barrier, the two areas are not adjacent.
    Step {
        army: Army,
        from: Area,
        to: Area,
        barrier: Option<Barrier>,
        open: Areas,
    },
    PastAnArmy {
        area: Area,
        defender: Army,
    },
    Claim {
        army: Army,
        area: Area,
        victim: Power,
        why: NoClaim,
        open: Powers,
    },
    Avoid {
        to: Area,
        open: Areas,
    },
    Retreat {
        to: Area,
        open: Areas,
    },
}

impl MilitaryError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        let name = |area: Area| &scenario[area].name;
        match self {
            Self::Step {
                army,
                from,
                to,
                barrier,
                open,
            } => {
                let refusal = barred(scenario, army, from, to, barrier);
                if open.is_empty() {
                    return refusal;
                }
                refusal.hint(format!(
                    "From {} you can reach {}.",
                    name(from),
                    areas(scenario, open)
                ))
            }
            Self::PastAnArmy { area, defender } => Rule("4.2")
                .refusal(format!(
                    "Entering {} attacks the {}, so it must be the last step",
                    name(area),
                    defender.name()
                ))
                .hint("End the move there, or go round."),
            Self::Claim {
                army,
                area,
                victim,
                why,
                open,
            } => {
                let refusal = no_claim(army, name(area), victim, why);
                if open.is_empty() {
                    return refusal;
                }
                refusal.hint(format!(
                    "Here you can claim from {}.",
                    powers(open.iter(), "or")
                ))
            }
            Self::Avoid { to, open } => Rule("4.6")
                .refusal(format!(
                    "{} is not an adjacent friendly area free of the other camp's armies",
                    name(to)
                ))
                .hint(format!(
                    "You can avoid to {}, or fight.",
                    areas(scenario, open)
                )),
            Self::Retreat { to, open } => Rule("4.8")
                .refusal(format!(
                    "{} is not one of the friendly areas that you can reach at the lowest toll",
                    name(to)
                ))
                .hint(format!("You can retreat to {}.", areas(scenario, open))),
        }
    }
}

fn areas(scenario: &Scenario, areas: Areas) -> String {
    list(areas.iter().map(|area| &scenario[area].name), "or")
}

fn barred(
    scenario: &Scenario,
    army: Army,
    from: Area,
    to: Area,
    barrier: Option<Barrier>,
) -> Refusal {
    let (rule, why) = match barrier {
        None if from == to => ("4.2", "the army is already there".to_owned()),
        None => ("4.2", format!("it does not border {}", scenario[from].name)),
        Some(Barrier::OtherTheatre) => (
            "4.2",
            format!("this army stays in the {}", army.theatre().name()),
        ),
        Some(Barrier::EnemyHome) => ("4.2", "it is a home of the other camp".to_owned()),
        Some(Barrier::NotHostile(other)) => (
            "4.2",
            format!("the {} army there is not hostile", other.adjective()),
        ),
        Some(Barrier::PromisedNotToEnter) => {
            ("3", "that would break a promise not to enter it".to_owned())
        }
        Some(Barrier::PromisedNotToAttack(other)) => (
            "3",
            format!(
                "that would break a promise not to attack {}",
                other.in_sentence()
            ),
        ),
    };
    Rule(rule).refusal(format!(
        "{} cannot enter {}: {why}",
        army.power().as_subject(),
        scenario[to].name
    ))
}

fn no_claim(army: Army, area: &str, victim: Power, why: NoClaim) -> Refusal {
    let (rule, why) = match why {
        NoClaim::NoTerritory => (
            "4.3",
            format!("no territory there is {}", victim.adjective()),
        ),
        NoClaim::NotHostile => (
            "4.3",
            "only a hostile power's territory can be claimed".to_owned(),
        ),
        NoClaim::TooFewUnits { needs } => (
            "4.3",
            format!("an army needs at least {needs} units to claim"),
        ),
        NoClaim::Promised => ("3", "that would break a promise".to_owned()),
    };
    Rule(rule).refusal(format!(
        "{} cannot claim from {} in {area}: {why}",
        army.power().as_subject(),
        victim.in_sentence()
    ))
}
