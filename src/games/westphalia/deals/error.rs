//! Why an offer or a term is against section 3, and how a player is told.

use derive_more::From;

use super::{Good, term};
use crate::engine::offers::OfferError;
use crate::engine::{Refusal, Rule};
use crate::games::westphalia::news::common::powers;
use crate::games::westphalia::{Area, Power, Scenario, Theatre, Track};

#[derive(Clone, Debug, PartialEq, Eq, From)]
pub enum DealError {
    NotAPower,
    NoNegotiation,
    #[from]
    Offer(OfferError),
    #[from]
    Term(TermError),
}

impl DealError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::NotAPower => Refusal::new("Only a power can make an offer"),
            Self::NoNegotiation => {
                Rule("4").refusal("There is no negotiation outside a diplomacy phase")
            }
            Self::Offer(error) => {
                let name = |seat| Power::of(seat).map_or("", Power::in_sentence).to_owned();
                error.refusal(name).rule(Rule("3"))
            }
            Self::Term(error) => error.refusal(scenario),
        }
    }
}

/// Why a term cannot take effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermError {
    WithItself(Power),
    /// An amount or a step of 0.
    Nothing,
    /// `has` is how many of that kind the power holds.
    Lacks {
        power: Power,
        good: Good,
        has: u32,
    },
    /// The one error that only the Dutch may be told.
    NotInHand(u32),
    NoSuchCard(u32),
    Barred {
        power: Power,
        area: Area,
        theatre: Theatre,
    },
    BeforeInitiative,
    WrongPartner(Track),
    OffTrack {
        track: Track,
        at: u32,
        by: i32,
    },
    NotHostile(Power, Power),
    NeedsPeace,
}

impl TermError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::WithItself(power) => Rule("3").refusal(format!(
                "A term cannot have {} on both sides",
                power.in_sentence()
            )),
            Self::Nothing => Rule("3")
                .refusal("A term of 0 would change nothing")
                .hint("Give another number, or leave the term out."),
            Self::Lacks {
                power,
                good: good @ (Good::Card(_) | Good::Claim(_)),
                ..
            } => Rule("3").refusal(format!(
                "{} {} not hold {}",
                power.as_subject(),
                power.agree("does", "do"),
                term::good(scenario, good)
            )),
            Self::Lacks { power, good, has } => Rule("3").refusal(format!(
                "{} cannot hand over {}, having {has}",
                power.as_subject(),
                term::good(scenario, good)
            )),
            Self::NotInHand(value) => {
                Rule("3").refusal(format!("You have no commerce card worth {value} to give"))
            }
            Self::NoSuchCard(value) => {
                Rule("1.6").refusal(format!("No commerce card is worth {value}"))
            }
            Self::Barred {
                power,
                area,
                theatre,
            } => {
                let holders = Power::ALL
                    .into_iter()
                    .filter(|&power| theatre.admits(power));
                Rule("1.3")
                    .refusal(format!(
                        "{} cannot hold a claim in {}",
                        power.as_subject(),
                        scenario[area].name
                    ))
                    .hint(format!(
                        "In the {}, only {} can.",
                        theatre.name(),
                        powers(holders, "and")
                    ))
            }
            Self::BeforeInitiative => Rule("3")
                .refusal("Places cannot be swapped before this phase's turn order is drawn")
                .hint("Offer it after the opening talks."),
            Self::WrongPartner(track) => Rule("3").refusal(format!(
                "Austria can move {} only with {}",
                track.name(),
                powers(track.partners(), "or")
            )),
            Self::OffTrack { track, at, by } => {
                let top = scenario.figures.tracks.top;
                Rule("3").refusal(format!(
                    "{} cannot move by {by:+} from {at}: it runs from 0 to {top}",
                    track.name()
                ))
            }
            Self::NotHostile(one, other) => Rule("3").refusal(format!(
                "{} and {} are not hostile",
                one.as_subject(),
                other.in_sentence()
            )),
            Self::NeedsPeace => Rule("3")
                .refusal("Spain and the Dutch cannot make a truce")
                .hint("They can make “peace”."),
        }
    }
}
