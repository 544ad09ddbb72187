//! The war in words, with the dice shown.

use super::News;
use super::battle::Volley;
use super::{Field, SiegeRoll};
use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::hre::gazette::{Told, Troops};
use crate::games::hre::{Card, Leaders, Owner, Place, Power, Scenario, Status};
use crate::prose;

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let (subject, mention) = (
            |owner: Owner| scenario.subject(owner),
            |owner: Owner| scenario.mention(owner),
        );
        let (place, card) = (
            |place: Place| &scenario[place].name,
            |card: Card| &scenario[card].name,
        );
        let names =
            |leaders: Leaders| list(leaders.iter().map(|leader| &scenario[leader].name), "and");
        let news = |prose| (Tone::News, prose);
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
                    names(leaders)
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
                    Span::Seat(scenario.seating.seat(power), who),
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
            } => {
                let aboard = [
                    (!leaders.is_empty()).then(|| names(leaders)),
                    (!troops.is_empty()).then(|| troops.to_string()),
                ];
                let aboard = list(aboard.into_iter().flatten(), "with");
                let cargo = if aboard.is_empty() {
                    aboard
                } else {
                    format!(", carrying {aboard}")
                };
                news(prose![
                    subject(power.into()),
                    " sails ",
                    count(fleets, "fleet"),
                    " ",
                    way(scenario, path),
                    cargo,
                    "."
                ])
            }
            Self::Drowned {
                power,
                troops,
                leaders,
            } => {
                let with = if leaders.is_empty() {
                    String::new()
                } else {
                    format!(", and {}", names(leaders))
                };
                news(prose![
                    "With its ships ",
                    mention(power.into()),
                    " loses ",
                    troops.to_string(),
                    with,
                    "."
                ])
            }
            Self::PutToSea { from, to } => news(prose![
                "The fleets in ",
                place(from),
                " escape to the ",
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

            Self::Met {
                clash,
                defenders: 0,
                ..
            } => news(prose![
                "The garrison of ",
                place(clash.place),
                " is attacked by ",
                mention(clash.attacker),
                "."
            ]),
            Self::Met {
                clash,
                attackers,
                defenders,
            } => news(prose![
                "In ",
                place(clash.place),
                ", ",
                count(attackers, "strength point"),
                " of ",
                mention(clash.attacker),
                " meet ",
                defenders,
                " of ",
                mention(clash.defender),
                "."
            ]),
            Self::Withdrew { owner, place: at } => news(prose![
                "The units of ",
                mention(owner),
                " withdraw behind the walls in ",
                place(at),
                "."
            ]),
            Self::Saxons { die, idle } => news(prose![
                "The Saxons roll ",
                Span::Die(die),
                if idle {
                    ", and stand aside."
                } else {
                    ", and fight."
                }
            ]),
            Self::Battle {
                clash,
                fort,
                field,
                strengths: [ours, theirs],
            } => {
                let title = match field.storm {
                    true => format!("The storm of {}.", scenario.fort_name(fort)),
                    false => format!("The battle of {}.", place(clash.place)),
                };
                let sides = prose![
                    subject(clash.attacker),
                    ", with ",
                    count(ours, "strength point"),
                    ", against ",
                    mention(clash.defender),
                    ", with ",
                    theirs,
                    "."
                ];
                (
                    Tone::Headline,
                    prose![Span::Strong(title), " ", sides, terrain(field)],
                )
            }
            Self::Volley(owner, ref volley) => (Tone::Item, fire(mention(owner), volley)),
            Self::Decided {
                winner,
                loser,
                broke,
                lost: [ours, theirs],
            } => {
                let rout = if broke {
                    prose![", and the force of ", mention(loser), " breaks"]
                } else {
                    prose![]
                };
                news(prose![
                    "The day goes to ",
                    mention(winner),
                    rout,
                    ". The winner loses ",
                    count(ours, "strength point"),
                    ", and the loser ",
                    theirs,
                    "."
                ])
            }
            Self::FellBack { owner, to } => news(prose![
                "The force of ",
                mention(owner),
                " falls back to ",
                place(to),
                "."
            ]),
            Self::Trapped { owner, troops } => news(prose![
                "The force of ",
                mention(owner),
                " has nowhere to go, and ",
                count(troops.total(), "strength point"),
                " are lost."
            ]),
            Self::Captured {
                leader,
                captor: Some(captor),
            } => (
                Tone::Headline,
                prose![
                    &scenario[leader].name,
                    " is captured by ",
                    mention(captor.into()),
                    "."
                ],
            ),
            Self::Captured {
                leader,
                captor: None,
            } => (
                Tone::Headline,
                prose![&scenario[leader].name, " is killed."],
            ),

            Self::Besieged {
                power,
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
                    Span::Seat(scenario.seating.seat(power), names(leaders)).into()
                };
                let fate = if falls {
                    "the city falls."
                } else {
                    "the city holds."
                };
                let cost = if lost.is_empty() {
                    String::new()
                } else {
                    format!(" The besiegers lose a strength point of {}.", kinds(lost))
                };
                let needs = format!(
                    "{}, against {} needed: ",
                    reasons(roll),
                    scenario.war.siege_falls_on
                );
                (
                    Tone::Headline,
                    prose![
                        "The siege of ",
                        scenario.fort_name(fort),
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
                let what = if fort.hanse.is_some() {
                    scenario.fort_name(fort)
                } else {
                    place(fort.place)
                };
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
            Self::SanctuaryBroken(power) => news(prose![
                subject(power.into()),
                " has attacked Nürnberg, and pays double for cards in the Empire from now on."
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

fn kinds(troops: Troops) -> String {
    list(troops.iter().map(|(arm, _)| arm.noun(2)), "and")
}

fn sum(die: u32, modifier: i32) -> Prose {
    let (sign, total) = (
        if modifier < 0 { " − " } else { " + " },
        die as i32 + modifier,
    );
    match modifier {
        0 => prose![Span::Die(die)],
        _ => prose![Span::Die(die), sign, modifier.abs(), " = ", total],
    }
}

/// What a siege's modifier is made of, in brackets.
pub fn reasons(roll: SiegeRoll) -> String {
    let parts = [
        (roll.rating, "+", "leader"),
        (roll.guns, "+", "heavy artillery"),
        (roll.earlier_turns, "+", "earlier turns"),
        (roll.open_port, "−", "open port"),
    ];
    let parts: Vec<_> = parts
        .into_iter()
        .filter(|part| part.0 > 0)
        .map(|(by, sign, why)| format!("{why} {sign}{by}"))
        .collect();
    if parts.is_empty() {
        String::new()
    } else {
        format!(" ({})", parts.join(", "))
    }
}

fn terrain(field: Field) -> &'static str {
    match field {
        Field { storm: true, .. } => {
            " The guns fire first, then the defenders, then the attackers."
        }
        Field { mountain: true, .. } => {
            " Over the mountains, the defenders fire first in every round."
        }
        Field { forest: true, .. } => " In the forest, the defenders fire first in round 1.",
        Field { crossing: true, .. } => " Against a crossing, the defenders fire first in round 1.",
        _ => "",
    }
}

fn fire(who: Prose, volley: &Volley) -> Prose {
    let groups = volley
        .shots
        .chunk_by(|a, b| (a.arm, a.needs) == (b.arm, b.needs))
        .map(|shots| {
            let lead = prose![
                shots[0].arm.noun(shots.len() as u32),
                " (up to ",
                shots[0].needs,
                ")"
            ];
            shots
                .iter()
                .fold(lead, |prose, shot| prose![prose, " ", Span::Die(shot.die)])
        });
    let when = volley
        .round
        .map_or("Pursuit".to_owned(), |round| format!("Round {round}"));
    prose![
        when,
        ", ",
        who,
        ": ",
        Prose::list(groups, "and"),
        ": ",
        Span::Strong(count(volley.hits(), "hit")),
        "."
    ]
}
