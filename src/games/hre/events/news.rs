//! What happens in section 2, and the words for it.

use super::Event;
use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::hre::news::common::Told;
use crate::games::hre::{Card, Leader, Owner, Place, Power, Scenario, Troops, Unit};
use crate::prose;

#[derive(Clone, Debug)]
pub enum News {
    Rolled {
        dice: [u32; 2],
        event: Option<Event>,
        lapse: Option<Lapse>,
    },
    Drawn {
        power: Power,
        dice: Vec<u32>,
    },
    Harmless,
    Robbed {
        power: Power,
        crowns: u32,
    },
    /// In strength points.
    Lost {
        owner: Owner,
        place: Place,
        lost: Troops,
    },
    Killed(Unit),
    Independent(Card),
    Removed(Card),
    Riot(Power),
    /// The strength that France is to choose.
    Huguenots(u32),
    Died {
        leader: Leader,
        dice: Vec<u32>,
        successor: Option<Leader>,
    },
    Conversion(Power),
    Boom {
        power: Power,
        dice: Vec<u32>,
    },
}

/// Why an event is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    TooLate,
    OnceOnly,
    SwedenHoldsDenmark,
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let tone = match self {
            Self::Rolled {
                event: Some(_),
                lapse: None,
                ..
            } => Tone::Headline,
            Self::Rolled { .. } => Tone::News,
            _ => Tone::Item,
        };
        (tone, self.words(scenario))
    }

    fn words(&self, scenario: &Scenario) -> Prose {
        let crowns = |number| count(number, "crown");
        match self {
            Self::Rolled { dice, event, lapse } => {
                prose![
                    event.map_or("Nothing happens", Event::headline),
                    thrown(dice),
                    ".",
                    lapse.map_or(String::new(), |lapse| lapse.words(scenario))
                ]
            }
            Self::Drawn { power, dice } => {
                prose!["It falls to ", scenario.mention(*power), thrown(dice), "."]
            }
            Self::Harmless => prose!["Nobody comes to harm."],
            Self::Robbed {
                power,
                crowns: lost,
            } => prose![scenario.subject(*power), " loses ", crowns(*lost), "."],
            Self::Lost { owner, place, lost } => prose![
                scenario.subject(*owner),
                if *owner == Owner::Marauders {
                    " lose "
                } else {
                    " loses "
                },
                count(lost.total(), "strength point"),
                " in ",
                &scenario[*place].name,
                " (",
                list(lost.iter().map(|(arm, _)| arm.noun(1)), "and"),
                ")."
            ],
            Self::Killed(unit) => prose![
                scenario.subject(unit.owner),
                " loses a unit of ",
                unit.arm.noun(2),
                " in ",
                &scenario[unit.place].name,
                "."
            ],
            Self::Independent(card) => prose![&scenario[*card].name, " becomes independent."],
            Self::Removed(card) => prose![
                &scenario[*card].name,
                " leaves the game with all its forces."
            ],
            Self::Huguenots(points) => prose![
                scenario.subject(Power::France),
                " loses ",
                count(*points, "strength point"),
                " of land units in France, and chooses which with its finances."
            ],
            Self::Riot(power) => prose![
                scenario.subject(*power),
                " must pay each mercenary unit ",
                crowns(scenario.events.riot_crowns),
                " more this turn."
            ],
            Self::Died {
                leader,
                dice,
                successor,
            } => {
                let price = crowns(scenario.finances.leader);
                let next = successor.map(|next| {
                    format!(
                        " {} can be appointed in his place for {price}.",
                        scenario[next].name
                    )
                });
                prose![
                    &scenario[*leader].name,
                    " is dead",
                    thrown(dice),
                    ".",
                    next.unwrap_or_default()
                ]
            }
            Self::Conversion(power) => prose![
                scenario.subject(*power),
                " may convert cards that it controls this turn, for ",
                crowns(scenario.events.conversion_crowns),
                " a province."
            ],
            Self::Boom { power, dice } => prose![
                scenario.subject(*power),
                " gains ",
                crowns(dice.iter().sum()),
                thrown(dice),
                "."
            ],
        }
    }
}

impl Lapse {
    fn words(self, scenario: &Scenario) -> String {
        match self {
            Self::TooLate => format!(
                " It is ignored after turn {}.",
                scenario.events.english_until
            ),
            Self::OnceOnly => " It is ignored, for it happens only once.".into(),
            Self::SwedenHoldsDenmark => " It is ignored while Sweden holds Denmark.".into(),
        }
    }
}

/// Dice in brackets, if any were rolled.
fn thrown(dice: &[u32]) -> Prose {
    match dice {
        [] => Prose::default(),
        _ => prose![
            " (rolled ",
            Prose::list(dice.iter().map(|&face| Span::Die(face)), "and"),
            ")"
        ],
    }
}
