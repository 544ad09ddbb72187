//! Why an order is against the rules, and how to say so.

use std::ops::RangeInclusive;

use super::deals::{Code, Flaw, Good, MAX_OFFERS, MAX_OPEN_OFFERS, Offer, Reply};
use super::gazette::{self, count};
use super::military::{Barrier, NoClaim};
use super::{Area, Areas, Army, Goal, Power, Powers, Scenario, Step};
use crate::engine::{Refusal, Rule, list};

/// Where a variant has `open`, that is what would have been legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Objection {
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
    TooManyOffers,
    TooManyOpenOffers,
    OneParty,
    Term(Flaw),
    NoSuchOffer {
        open: Vec<(Code, Power)>,
    },
    SeveralOffers(Vec<(Code, Power)>),
    WrongReply {
        power: Power,
        reply: Reply,
        offer: Offer,
    },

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

impl From<Flaw> for Objection {
    fn from(flaw: Flaw) -> Self {
        Self::Term(flaw)
    }
}

fn refuse(rule: &'static str, reason: impl Into<String>) -> Refusal {
    Refusal::new(reason).rule(Rule(rule))
}

fn powers(powers: impl IntoIterator<Item = Power>, last: &str) -> String {
    list(powers.into_iter().map(Power::in_sentence), last)
}

fn areas(scenario: &Scenario, areas: Areas) -> String {
    list(areas.iter().map(|area| &scenario[area].name), "or")
}

fn codes(offers: &[(Code, Power)]) -> String {
    list(
        offers
            .iter()
            .map(|(code, proposer)| format!("{code} (from {})", proposer.in_sentence())),
        "or",
    )
}

impl Objection {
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
            Self::NoGoalNow => refuse(
                "1.7",
                "Only Austria chooses a goal, and only in the first opening pause",
            ),
            Self::GoalNotDrawn { goal, drawn } => {
                refuse("1.7", format!("You did not draw {}", scenario[goal].name)).hint(format!(
                    "Keep {}.",
                    list(drawn.iter().map(|&goal| &scenario[goal].name), "or")
                ))
            }
            Self::Ships { total, sizes } => refuse(
                "2.4",
                format!("The fleet cannot have {}", count(total, "ship")),
            )
            .hint(format!(
                "Name a total from {} to {}.",
                sizes.start(),
                sizes.end()
            )),
            Self::Unrest { count: named, most } => refuse(
                "2.8",
                format!("{} cannot be flipped", count(named, "unrest card")),
            )
            .hint(format!("Name a number from 0 to {most}.")),
            Self::NoArmiesNow => refuse(
                "2.9",
                "Only France divides its armies, and only in a closing pause",
            ),
            Self::ArmySizes { total } => {
                let most = scenario.figures.pieces.army;
                refuse(
                    "2.9",
                    format!(
                        "The two armies must have {} together, and at most {most} each",
                        count(total, "unit")
                    ),
                )
                .hint(format!(
                    "For example, “armies {} {}”.",
                    total.div_ceil(2),
                    total / 2
                ))
            }
            Self::NoNegotiation => refuse("4", "There is no negotiation outside a diplomacy phase"),
            Self::TooManyOffers => refuse(
                "3",
                format!("You have made the {MAX_OFFERS} offers that one phase allows"),
            )
            .hint("You can still accept the offers of others."),
            Self::TooManyOpenOffers => refuse(
                "3",
                format!("You already have {MAX_OPEN_OFFERS} offers open"),
            )
            .hint("Withdraw one first."),
            Self::OneParty => refuse("3", "A deal needs a second party")
                .hint("Add a term that names one, or “with POWER”."),
            Self::Term(flaw) => flaw.refusal(scenario),
            Self::NoSuchOffer { open } if open.is_empty() => {
                refuse("3", "No such offer is open to you")
            }
            Self::NoSuchOffer { open } => refuse("3", "No such offer is open to you")
                .hint(format!("You can name {}.", codes(&open))),
            Self::SeveralOffers(open) => refuse("3", "That power has several offers open")
                .hint(format!("Name one by its code: {}.", codes(&open))),
            Self::WrongReply {
                power,
                reply,
                offer,
            } => wrong_reply(power, reply, &offer),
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
            Self::PastAnArmy { area, defender } => refuse(
                "4.2",
                format!(
                    "Entering {} attacks the {}, so it must be the last step",
                    name(area),
                    defender.name()
                ),
            )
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
            Self::Avoid { to, open } => refuse(
                "4.6",
                format!(
                    "{} is not an adjacent friendly area free of the other camp's armies",
                    name(to)
                ),
            )
            .hint(format!(
                "You can avoid to {}, or fight.",
                areas(scenario, open)
            )),
            Self::Retreat { to, open } => refuse(
                "4.8",
                format!(
                    "{} is not one of the friendly areas that you can reach at the lowest toll",
                    name(to)
                ),
            )
            .hint(format!("You can retreat to {}.", areas(scenario, open))),
        }
    }
}

fn wrong_reply(power: Power, reply: Reply, offer: &Offer) -> Refusal {
    let code = offer.code;
    if !offer.parties.contains(power) {
        refuse("3", format!("You are not a party to offer {code}"))
    } else if offer.proposer == power {
        refuse("3", format!("Offer {code} is your own"))
            .hint(format!("To end it, write “withdraw {code}”."))
    } else if reply == Reply::Accept {
        refuse("3", format!("You have already accepted offer {code}"))
    } else {
        refuse("3", format!("Only its proposer can withdraw offer {code}"))
            .hint(format!("To end it, write “decline {code}”."))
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
    refuse(
        rule,
        format!(
            "{} cannot enter {}: {why}",
            army.power().as_subject(),
            scenario[to].name
        ),
    )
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
    refuse(
        rule,
        format!(
            "{} cannot claim from {} in {area}: {why}",
            army.power().as_subject(),
            victim.in_sentence()
        ),
    )
}

impl Flaw {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::WithItself(power) => refuse(
                "3",
                format!("A term cannot have {} on both sides", power.in_sentence()),
            ),
            Self::Nothing => refuse("3", "A term of 0 would change nothing")
                .hint("Give another number, or leave the term out."),
            Self::Lacks {
                power,
                good: good @ (Good::Card(_) | Good::Claim(_)),
                ..
            } => refuse(
                "3",
                format!(
                    "{} {} not hold {}",
                    power.as_subject(),
                    power.agree("does", "do"),
                    gazette::good(scenario, good)
                ),
            ),
            Self::Lacks { power, good, has } => refuse(
                "3",
                format!(
                    "{} cannot hand over {}, having {has}",
                    power.as_subject(),
                    gazette::good(scenario, good)
                ),
            ),
            Self::NotInHand(value) => refuse(
                "3",
                format!("You have no commerce card worth {value} to give"),
            ),
            Self::NoSuchCard(value) => refuse("1.6", format!("No commerce card is worth {value}")),
            Self::Barred {
                power,
                area,
                theatre,
            } => {
                let holders = Power::ALL
                    .into_iter()
                    .filter(|&power| theatre.admits(power));
                refuse(
                    "1.3",
                    format!(
                        "{} cannot hold a claim in {}",
                        power.as_subject(),
                        scenario[area].name
                    ),
                )
                .hint(format!(
                    "In the {}, only {} can.",
                    theatre.name(),
                    powers(holders, "and")
                ))
            }
            Self::BeforeInitiative => refuse(
                "3",
                "Places cannot be swapped before this phase's turn order is drawn",
            )
            .hint("Offer it after the opening pause."),
            Self::WrongPartner(track) => refuse(
                "3",
                format!(
                    "Austria can move {} only with {}",
                    track.name(),
                    powers(track.partners(), "or")
                ),
            ),
            Self::OffTrack { track, at, by } => {
                let top = scenario.figures.tracks.top;
                refuse(
                    "3",
                    format!(
                        "{} cannot move by {by:+} from {at}: it runs from 0 to {top}",
                        track.name()
                    ),
                )
            }
            Self::NotHostile(one, other) => refuse(
                "3",
                format!(
                    "{} and {} are not hostile",
                    one.as_subject(),
                    other.in_sentence()
                ),
            ),
            Self::NeedsPeace => refuse("3", "Spain and the Dutch cannot make a truce")
                .hint("They can make “peace”."),
        }
    }
}
