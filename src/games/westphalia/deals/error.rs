//! A flaw in a deal's term, as a person would say it.

use super::{Flaw, Good, news};
use crate::engine::{Refusal, Rule};
use crate::games::westphalia::news::common::powers;
use crate::games::westphalia::{Power, Scenario};

impl Flaw {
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
                news::good(scenario, good)
            )),
            Self::Lacks { power, good, has } => Rule("3").refusal(format!(
                "{} cannot hand over {}, having {has}",
                power.as_subject(),
                news::good(scenario, good)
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
                .hint("Offer it after the opening pause."),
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
