//! Sieges, conquests and looting: the facts, and the words for them.

use super::{kinds, names, news, sum};
use crate::engine::{Tone, count};
use crate::games::hre::news::common::Told;
use crate::games::hre::war::{Fort, SiegeRoll, forts};
use crate::games::hre::{Card, Leaders, Owner, Place, Power, Scenario, Status, Troops};
use crate::prose;

#[derive(Clone, Debug)]
pub enum ConquestNews {
    Besieged {
        power: Power,
        keeper: Owner,
        leaders: Leaders,
        fort: Fort,
        die: u32,
        roll: SiegeRoll,
        falls: bool,
        lost: Troops,
    },
    Masked {
        power: Power,
        place: Place,
        troops: Troops,
    },
    Taken {
        power: Power,
        fort: Fort,
        regained: bool,
    },
    Conquered {
        power: Power,
        card: Card,
        status: Status,
    },
    Looted {
        owner: Owner,
        place: Place,
        crowns: u32,
    },
    Left {
        power: Power,
        place: Place,
    },
    Freed {
        power: Power,
        card: Card,
    },
    Lifted {
        power: Power,
        fort: Fort,
    },
    /// What it had taken belongs to its own side.
    Restored {
        power: Power,
        fort: Fort,
    },
    SanctuaryBroken(Power),
    SwedenFreed,
}

impl ConquestNews {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let subject = |owner: Owner| scenario.subject(owner);
        let mention = |owner: Owner| scenario.mention(owner);
        let place = |place: Place| &scenario[place].name;
        let card = |card: Card| &scenario[card].name;
        match *self {
            Self::Besieged {
                power,
                keeper,
                leaders,
                fort,
                die,
                roll,
                falls,
                lost,
            } => {
                let who = if leaders.is_empty() {
                    subject(power.into())
                } else {
                    scenario.in_service(power, names(scenario, leaders))
                };
                let fate = match (falls, keeper) {
                    (true, Owner::Power(_)) => {
                        prose!["the city falls, and ", mention(keeper), " loses it."]
                    }
                    (false, Owner::Power(_)) => prose!["the city holds for ", mention(keeper), "."],
                    (true, _) => prose!["the city falls."],
                    (false, _) => prose!["the city holds."],
                };
                let cost = if lost.is_empty() {
                    String::new()
                } else {
                    format!(" The besiegers lose a strength point of {}.", kinds(lost))
                };
                let needs = format!(
                    "{}, against {} needed: ",
                    roll.reasons(),
                    scenario.war.siege_falls_on
                );
                (
                    Tone::Headline,
                    prose![
                        "The siege of ",
                        forts::fort_name(scenario, fort),
                        " by ",
                        who,
                        " rolls ",
                        sum(die, roll.modifier()),
                        needs,
                        fate,
                        cost
                    ],
                )
            }
            Self::Masked {
                power,
                place: at,
                troops,
            } => news(prose![
                subject(power.into()),
                " leaves ",
                troops.to_string(),
                " to mask the walls in ",
                place(at),
                "."
            ]),
            Self::Taken {
                power,
                fort,
                regained,
            } => {
                let what = prize(scenario, fort);
                news(prose![
                    subject(power.into()),
                    if regained { " wins back " } else { " takes " },
                    what,
                    "."
                ])
            }
            Self::Conquered {
                power,
                card: state,
                status,
            } => {
                let verb = if status == Status::Conquered(power) {
                    " has conquered "
                } else {
                    " again controls "
                };
                (
                    Tone::Headline,
                    prose![subject(power.into()), verb, card(state), "."],
                )
            }
            Self::Looted {
                owner: Owner::Marauders,
                place: at,
                ..
            } => news(prose!["The marauders loot ", place(at), "."]),
            Self::Looted {
                owner,
                place: at,
                crowns,
            } => news(prose![
                subject(owner),
                " loots ",
                place(at),
                " for ",
                count(crowns, "crown"),
                "."
            ]),
            Self::Left { power, place: at } => news(prose![
                place(at),
                " has no units of ",
                mention(power.into()),
                ", and is no longer taken."
            ]),
            Self::Freed { power, card: state } => news(prose![
                card(state),
                " has no units of ",
                mention(power.into()),
                ", and is independent again."
            ]),
            Self::Lifted { power, fort } => news(prose![
                "The siege of ",
                forts::fort_name(scenario, fort),
                " by ",
                mention(power.into()),
                " is at an end."
            ]),
            Self::Restored { power, fort } => {
                let what = prize(scenario, fort);
                news(prose![
                    subject(power.into()),
                    " no longer occupies ",
                    what,
                    ", which is on its own side."
                ])
            }
            Self::SanctuaryBroken(power) => news(prose![
                subject(power.into()),
                " has attacked Nürnberg, and pays double for German states from now on."
            ]),
            Self::SwedenFreed => (
                Tone::Headline,
                prose![
                    subject(Power::Sweden.into()),
                    " is no longer bound to its war with Poland."
                ],
            ),
        }
    }
}

/// What goes with a fort: its province, or only itself if it is a city of the Hansa.
fn prize(scenario: &Scenario, fort: Fort) -> &str {
    if fort.hanse.is_some() {
        forts::fort_name(scenario, fort)
    } else {
        &scenario[fort.place].name
    }
}
