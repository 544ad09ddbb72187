//! Why an order is against the rules, and how a player is told. A term's flaws are in `deals`.

use std::ops::RangeInclusive;

use super::deals::Flaw;
use super::military::{Barrier, NoClaim};
use super::news::common::powers;
use super::{Area, Areas, Army, Goal, Power, Powers, Scenario, Step};
use crate::engine::offers::OfferError;
use crate::engine::{Refusal, Rule, count, list};

/// Where a variant has `open`, that is what would have been legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OrderError {
    NotAsked {
        step: Step,
        awaiting: Powers,
    },
    WrongAnswer(Step),
    NoGoalNow,
    GoalNotDrawn {
        goal: Goal,
        drawn: Vec<Goal>,
    },
    Ships {
        total: u32,
        sizes: RangeInclusive<u32>,
    },
    Unrest {
        count: u32,
        most: u32,
    },
    NoArmiesNow,
    ArmySizes {
        total: u32,
    },

    NoNegotiation,
    Offer(OfferError),
    Term(Flaw),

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

impl From<OfferError> for OrderError {
    fn from(error: OfferError) -> Self {
        Self::Offer(error)
    }
}

impl From<Flaw> for OrderError {
    fn from(flaw: Flaw) -> Self {
        Self::Term(flaw)
    }
}

fn areas(scenario: &Scenario, areas: Areas) -> String {
    list(areas.iter().map(|area| &scenario[area].name), "or")
}

impl OrderError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        let name = |area: Area| &scenario[area].name;
        match self {
            Self::NotAsked { step, awaiting } => {
                Refusal::new("You are not being asked anything now")
                    .rule(step.rule())
                    .hint(format!(
                        "The game is waiting for {} {}.",
                        powers(awaiting.iter(), "and"),
                        step.task()
                    ))
            }
            Self::WrongAnswer(step) => Refusal::new(format!(
                "That order does not fit now: you are asked {}",
                step.task()
            ))
            .rule(step.rule())
            .hint(format!(
                "Write {}.",
                list(step.orders().iter().map(|order| format!("“{order}”")), "or")
            )),
            Self::NoGoalNow => Rule("1.7")
                .refusal("Only Austria chooses a goal, and only in the first opening pause"),
            Self::GoalNotDrawn { goal, drawn } => Rule("1.7")
                .refusal(format!("You did not draw {}", scenario[goal].name))
                .hint(format!(
                    "Keep {}.",
                    list(drawn.iter().map(|&goal| &scenario[goal].name), "or")
                )),
            Self::Ships { total, sizes } => Rule("2.4")
                .refusal(format!("The fleet cannot have {}", count(total, "ship")))
                .hint(format!(
                    "Name a total from {} to {}.",
                    sizes.start(),
                    sizes.end()
                )),
            Self::Unrest { count: named, most } => Rule("2.8")
                .refusal(format!("{} cannot be flipped", count(named, "unrest card")))
                .hint(format!("Name a number from 0 to {most}.")),
            Self::NoArmiesNow => {
                Rule("2.9").refusal("Only France divides its armies, and only in a closing pause")
            }
            Self::ArmySizes { total } => {
                let most = scenario.figures.pieces.army;
                Rule("2.9")
                    .refusal(format!(
                        "The two armies must have {} together, and at most {most} each",
                        count(total, "unit")
                    ))
                    .hint(format!(
                        "For example, “armies {} {}”.",
                        total.div_ceil(2),
                        total / 2
                    ))
            }
            Self::NoNegotiation => {
                Rule("4").refusal("There is no negotiation outside a diplomacy phase")
            }
            Self::Offer(error) => {
                let name = |seat| Power::of(seat).map_or("", Power::in_sentence).to_owned();
                error.refusal(name).rule(Rule("3"))
            }
            Self::Term(flaw) => flaw.refusal(scenario),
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
