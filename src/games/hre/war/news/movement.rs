//! Marches and voyages: the facts, and the words for them.

use super::{kinds, names, news, sum};
use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::hre::news::common::Told;
use crate::games::hre::{Card, Leader, Leaders, Owner, Place, Power, Scenario, Troops};
use crate::prose;

#[derive(Clone, Debug)]
pub enum MovementNews {
    MoveOrder(Vec<Power>),
    Moves {
        power: Power,
        poles: bool,
    },
    Halted(Power),
    Marched {
        power: Power,
        leaders: Leaders,
        troops: Troops,
        path: Vec<Place>,
    },
    Reluctant {
        card: Card,
        die: u32,
        marches: bool,
    },
    Forced {
        leader: Leader,
        die: u32,
        modifier: i32,
        succeeds: bool,
    },
    Stragglers(Troops),
    Sailed {
        power: Power,
        fleets: u32,
        leaders: Leaders,
        troops: Troops,
        /// As far as its end, or its first battle.
        path: Vec<Place>,
        bound_for: Place,
    },
    /// After a battle that it won.
    SailedOn {
        power: Power,
        path: Vec<Place>,
    },
    Intercepted {
        by: Owner,
        power: Power,
        place: Place,
    },
    /// A voyage is beaten in `place`. Any fleets that are left go back to `port`.
    TurnedBack {
        power: Power,
        place: Place,
        bound_for: Place,
        port: Option<Place>,
    },
    Drowned {
        power: Power,
        troops: Troops,
        leaders: Leaders,
    },
    PutToSea {
        from: Place,
        to: Place,
    },
    Roamed {
        from: Place,
        to: Place,
        strength: u32,
    },
    Dispersed(Place),
}

impl MovementNews {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let subject = |owner: Owner| scenario.subject(owner);
        let mention = |owner: Owner| scenario.mention(owner);
        let place = |place: Place| &scenario[place].name;
        let card = |card: Card| &scenario[card].name;
        match *self {
            Self::MoveOrder(ref order) => news(prose![
                "The powers will move in this order: ",
                Prose::list(order.iter().map(|&power| mention(power.into())), "and"),
                "."
            ]),
            Self::Moves { poles: true, .. } => (Tone::Heading, prose!["The Poles move"]),
            Self::Moves { power, .. } => (Tone::Heading, prose![power.as_subject(), " moves"]),
            Self::Halted(power) => news(prose![subject(power.into()), " halts."]),
            Self::Marched {
                power,
                leaders,
                troops,
                ref path,
            } => {
                let who = if leaders.is_empty() {
                    "The Poles".to_owned()
                } else {
                    names(scenario, leaders)
                };
                let verb = if leaders.len() == 1 {
                    " marches "
                } else {
                    " march "
                };
                let company = if troops.is_empty() {
                    ", alone".to_owned()
                } else {
                    format!(", with {troops}")
                };
                news(prose![
                    scenario.in_service(power, who),
                    verb,
                    way(scenario, path),
                    company,
                    "."
                ])
            }
            Self::Reluctant {
                card: state,
                die,
                marches,
            } => news(prose![
                "The army of ",
                card(state),
                " rolls ",
                Span::Die(die),
                if marches {
                    ", and will march."
                } else {
                    ", and stays where it is."
                }
            ]),
            Self::Forced {
                leader,
                die,
                modifier,
                succeeds,
            } => {
                let fate = if succeeds {
                    "it succeeds"
                } else {
                    "the army stops where its points end"
                };
                news(prose![
                    &scenario[leader].name,
                    " forces the march, and rolls ",
                    sum(die, modifier),
                    ": ",
                    fate,
                    "."
                ])
            }
            Self::Stragglers(troops) => news(prose![
                "It loses a strength point of ",
                kinds(troops),
                " on the road."
            ]),
            Self::Sailed {
                power,
                fleets,
                leaders,
                troops,
                ref path,
                bound_for,
            } => {
                let aboard = [
                    (!leaders.is_empty()).then(|| names(scenario, leaders)),
                    (!troops.is_empty()).then(|| troops.to_string()),
                ];
                let aboard = list(aboard.into_iter().flatten(), "with");
                let cargo = if aboard.is_empty() {
                    aboard
                } else {
                    format!(", carrying {aboard}")
                };
                let onward = (path.last() != Some(&bound_for))
                    .then(|| format!(", bound for {}", place(bound_for)));
                news(prose![
                    subject(power.into()),
                    " sails ",
                    count(fleets, "fleet"),
                    " ",
                    way(scenario, path),
                    onward.unwrap_or_default(),
                    cargo,
                    "."
                ])
            }
            Self::SailedOn { power, ref path } => news(prose![
                subject(power.into()),
                " sails on ",
                way(scenario, path),
                "."
            ]),
            Self::Intercepted {
                by,
                power,
                place: at,
            } => news(prose![
                "The fleets of ",
                mention(by),
                " intercept those of ",
                mention(power.into()),
                " in ",
                place(at),
                "."
            ]),
            Self::TurnedBack {
                power,
                place: at,
                bound_for,
                port,
            } => {
                let stop = match at == bound_for {
                    true => format!(" is beaten off from {}", place(at)),
                    false => format!(" to {} is stopped in {}", place(bound_for), place(at)),
                };
                let end = port.map_or("none of its fleets is left".to_owned(), |port| {
                    format!("ends back in {}", place(port))
                });
                (
                    Tone::Headline,
                    prose![
                        "The voyage of ",
                        mention(power.into()),
                        stop,
                        ", and ",
                        end,
                        "."
                    ],
                )
            }
            Self::Drowned {
                power,
                troops,
                leaders,
            } => {
                let with = if leaders.is_empty() {
                    String::new()
                } else {
                    format!(", and {}", names(scenario, leaders))
                };
                (
                    Tone::Headline,
                    prose![
                        "With its ships ",
                        mention(power.into()),
                        " loses ",
                        troops.to_string(),
                        with,
                        "."
                    ],
                )
            }
            Self::PutToSea { from, to } => news(prose![
                "The fleets in ",
                place(from),
                if scenario[to].is_sea {
                    " escape to the "
                } else {
                    " escape to "
                },
                place(to),
                "."
            ]),
            Self::Roamed { from, to, strength } => news(prose![
                "Marauders, ",
                strength,
                " strong, go from ",
                place(from),
                " into ",
                place(to),
                "."
            ]),
            Self::Dispersed(at) => news(prose![
                "The marauders in ",
                place(at),
                " have nowhere to go, and disband."
            ]),
        }
    }
}

/// "from A through B and C to D"
fn way(scenario: &Scenario, path: &[Place]) -> String {
    let name = |place: &Place| &scenario[*place].name;
    match path {
        [from, to] => format!("from {} to {}", name(from), name(to)),
        [from, between @ .., to] => format!(
            "from {} through {} to {}",
            name(from),
            list(between.iter().map(name), "and"),
            name(to)
        ),
        _ => String::new(),
    }
}
