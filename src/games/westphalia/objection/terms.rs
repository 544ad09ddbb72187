//! A flaw in a deal's term, as a person would say it.

use super::{powers, refuse};
use crate::engine::Refusal;
use crate::games::westphalia::deals::{Flaw, Good};
use crate::games::westphalia::gazette;
use crate::games::westphalia::{Power, Scenario};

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
