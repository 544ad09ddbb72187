//! Battles and storms: the facts, and the words for them.

use super::news;
use crate::engine::{Prose, Span, Tone, count};
use crate::games::hre::news::common::Told;
use crate::games::hre::referee::Referee;
use crate::games::hre::war::battle::{Shot, Volley};
use crate::games::hre::war::{Clash, Field, Fort, Outcome, Side, forts};
use crate::games::hre::{Leader, Owner, Place, Power, Scenario, Troops};
use crate::prose;

#[derive(Clone, Debug)]
pub enum CombatNews {
    Met {
        clash: Clash,
        attackers: u32,
        defenders: u32,
    },
    Withdrew {
        owner: Owner,
        place: Place,
    },
    Saxons {
        die: u32,
        idle: bool,
    },
    Battle {
        clash: Clash,
        fort: Fort,
        field: Field,
        strengths: [u32; 2],
        is_tactical: bool,
    },

    Volley(Owner, Volley),
    Decided {
        /// The place of a battle, or the walls of a storm.
        fort: Fort,
        storm: bool,
        winner: Side,
        /// The winner and the loser, each with the power on whose side it is.
        sides: [(Owner, Option<Power>); 2],
        broke: bool,
        lost: [u32; 2],
    },
    FellBack {
        owner: Owner,
        to: Place,
    },
    Trapped {
        owner: Owner,
        troops: Troops,
    },
    Captured {
        leader: Leader,
        captor: Option<Power>,
    },
}

impl CombatNews {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let subject = |owner: Owner| scenario.subject(owner);
        let mention = |owner: Owner| scenario.mention(owner);
        let place = |place: Place| &scenario[place].name;
        match *self {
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
                is_tactical,
            } => {
                let title = match field.storm {
                    true => format!("The storm of {}.", forts::fort_name(scenario, fort)),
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
                let terrain = if is_tactical { "" } else { terrain(field) };
                news(prose![Span::Strong(title), " ", sides, terrain])
            }

            Self::Volley(owner, ref volley) => (Tone::Item, fire(mention(owner), volley)),
            Self::Decided {
                fort,
                storm,
                winner,
                sides,
                broke,
                lost: [ours, theirs],
            } => {
                let walls = forts::fort_name(scenario, fort);
                let opening = match (storm, winner) {
                    (false, _) => format!("The battle of {} goes to ", place(fort.place)),
                    (true, Side::Attacker) => format!("{walls} falls by storm to "),
                    (true, Side::Defender) => {
                        format!("The storm of {walls} fails, and the day goes to ")
                    }
                };
                let [winner, loser] =
                    sides.map(|(owner, patron)| scenario.mention_side(owner, patron));
                let losses = |points| match points {
                    0 => "nothing".to_owned(),
                    _ => count(points, "strength point"),
                };
                let rout = if broke { ", whose force breaks" } else { "" };
                (
                    Tone::Headline,
                    prose![
                        opening,
                        winner,
                        ", against ",
                        loser,
                        rout,
                        ". The winner loses ",
                        losses(ours),
                        ", and the loser ",
                        losses(theirs),
                        "."
                    ],
                )
            }
            Self::FellBack { owner, to } => news(prose![
                "The force of ",
                mention(owner),
                " falls back to ",
                place(to),
                "."
            ]),
            Self::Trapped { owner, troops } => (
                Tone::Headline,
                prose![
                    "The force of ",
                    mention(owner),
                    " has nowhere to go, and loses its last ",
                    count(troops.total(), "strength point"),
                    "."
                ],
            ),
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
        }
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
    let when = volley
        .round
        .map_or("Pursuit".to_owned(), |round| format!("Round {round}"));
    prose![when, ", ", who, ": ", dice_of(&volley.shots)]
}

pub(super) fn dice_of(shots: &[Shot]) -> Prose {
    let groups = shots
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
    let hits = shots.iter().filter(|shot| shot.hits()).count() as u32;
    prose![
        Prose::list(groups, "and"),
        ": ",
        Span::Strong(count(hits, "hit")),
        "."
    ]
}

pub fn tell_battle(
    referee: &mut Referee,
    clash: &Clash,
    fort: Fort,
    field: Field,
    outcome: &Outcome,
) {
    tell_opening(referee, clash, fort, field, outcome, false);
    tell_volleys(referee, clash, outcome);
    tell_outcome(referee, clash, fort, field, outcome);
}

pub(super) fn tell_opening(
    referee: &mut Referee,
    clash: &Clash,
    fort: Fort,
    field: Field,
    outcome: &Outcome,
    is_tactical: bool,
) {
    referee.announce(CombatNews::Battle {
        clash: *clash,
        fort,
        field,
        strengths: outcome.before,
        is_tactical,
    });
}

pub(super) fn tell_volleys(referee: &mut Referee, clash: &Clash, outcome: &Outcome) {
    for volley in &outcome.volleys {
        referee.announce(CombatNews::Volley(clash.owner(volley.side), volley.clone()));
    }
}

pub(super) fn tell_outcome(
    referee: &mut Referee,
    clash: &Clash,
    fort: Fort,
    field: Field,
    outcome: &Outcome,
) {
    let owner = |side| clash.owner(side);
    let lost = |side: Side| outcome.before[side as usize] - outcome.after[side as usize].strength();
    let (winner, loser) = (outcome.winner, outcome.winner.other());
    referee.announce(CombatNews::Decided {
        fort,
        storm: field.storm,
        winner,
        sides: [winner, loser].map(|side| (owner(side), referee.now().patron(owner(side)))),
        broke: outcome.loser_broke,
        lost: [lost(winner), lost(loser)],
    });
}
