//! The news of a military phase.

use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::westphalia::Powers;
use crate::games::westphalia::military::{Outcome, Side, TwoDice};
use crate::games::westphalia::news::common::Shift;
use crate::games::westphalia::news::common::{
    Told, all_do, army, dice, does, listed, named, shifted, subject, verb,
};
use crate::games::westphalia::{Area, Army, Clash, Power, Scenario};
use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Opened {
        round: u32,
        order: [Power; 6],
    },
    NoArmy(Power),
    Recatholicized(Area, Shift),
    Marched {
        army: Army,
        from: Area,
        route: Vec<Area>,
    },
    Halted {
        army: Army,
        area: Area,
        units: u32,
    },
    ClaimAnnounced {
        army: Army,
        area: Area,
        victim: Power,
    },
    Claimed {
        army: Army,
        area: Area,
        victim: Power,
        cost: u32,
        left: u32,
    },
    NotIntercepted(Powers),
    Intercepted {
        army: Army,
        from: Area,
        also_willing: Powers,
    },
    Attacked {
        clash: Clash,
        attackers: u32,
        defenders: u32,
        standing_by: Option<Army>,
    },
    Avoided {
        army: Army,
        to: Area,
    },
    Battle {
        clash: Clash,
        attackers: u32,
        defenders: u32,
        roll: TwoDice,
        outcome: Outcome,
    },
    Honours {
        winner: Power,
        gained: u32,
        loser: Power,
        returned: u32,
        tolerance: Option<Shift>,
    },
    Destroyed(Army),
    Retreated {
        army: Army,
        to: Area,
        toll: u32,
    },
    Followed {
        army: Army,
        toll: u32,
    },
    Disbanded {
        army: Army,
        units: u32,
        toll: Option<u32>,
    },
    PledgesEnded,
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let tone = if matches!(
            self,
            Self::Battle { .. }
                | Self::Claimed { .. }
                | Self::Destroyed(_)
                | Self::Disbanded { .. }
        ) {
            Tone::Headline
        } else {
            Tone::News
        };
        (tone, words(scenario, self))
    }
}

fn words(scenario: &Scenario, event: &News) -> Prose {
    let name = |area: Area| &scenario[area].name;
    let the = |which: Army| prose!["The ", army(which)];
    match *event {
        News::Opened { round, order } => prose![
            "Military phase ",
            round,
            " opens. The powers act in this order: ",
            listed(order),
            "."
        ],
        News::NoArmy(power) => prose![
            subject(power),
            power.agree(" has", " have"),
            " no army in the field."
        ],
        News::Recatholicized(area, shift) => {
            prose![
                does(Power::Bavaria, "restore"),
                " the Catholic faith in ",
                name(area),
                ", and ",
                shifted(shift),
                "."
            ]
        }
        News::Marched {
            army,
            from,
            ref route,
        } => {
            let (to, way) = route.split_last().unwrap_or((&from, &[]));
            let through = if way.is_empty() { "" } else { " through " };
            prose![
                the(army),
                " marches from ",
                name(from),
                through,
                list(way.iter().map(|&area| name(area)), "and"),
                " to ",
                name(*to),
                "."
            ]
        }
        News::Halted { army, area, units } => prose![
            the(army),
            " halts in ",
            name(area),
            " with ",
            count(units, "unit"),
            "."
        ],
        News::ClaimAnnounced { army, area, victim } => {
            prose![
                the(army),
                " lays claim to a territory of ",
                named(victim),
                " in ",
                name(area),
                "."
            ]
        }
        News::Claimed {
            army,
            area,
            victim,
            cost,
            left,
        } => prose![
            does(army.power(), "take"),
            " a territory in ",
            Span::Strong(name(area).clone()),
            " from ",
            named(victim),
            " for ",
            count(cost, "unit"),
            ", leaving ",
            left,
            " in the army."
        ],
        News::NotIntercepted(asked) => prose![all_do(asked, "decline"), " to intercept."],
        News::Intercepted {
            army,
            from,
            also_willing,
        } => {
            let also = (!also_willing.is_empty()).then(|| {
                prose![
                    " It goes ahead of ",
                    listed(also_willing.iter()),
                    ", also willing."
                ]
            });
            prose![
                the(army),
                " intercepts from ",
                name(from),
                ", and the claim fails.",
                also.unwrap_or_default()
            ]
        }
        News::Attacked {
            clash,
            attackers,
            defenders,
            standing_by,
        } => prose![
            the(clash.attacker),
            " (",
            attackers,
            ") attacks the ",
            army(clash.defender),
            " (",
            defenders,
            ") in ",
            name(clash.area),
            ".",
            standing_by
                .map(|other| prose![" ", the(other), " stands by."])
                .unwrap_or_default()
        ],
        News::Avoided { army, to } => prose![
            the(army),
            " avoids battle, and slips away to ",
            name(to),
            "."
        ],
        News::Battle {
            clash,
            attackers,
            defenders,
            roll,
            outcome,
        } => prose![
            Span::Strong(format!("Battle of {}.", name(clash.area))),
            " ",
            strengths(scenario, clash, (attackers, defenders), roll, outcome),
            " ",
            result(clash, roll, outcome)
        ],
        News::Honours {
            winner,
            gained,
            loser,
            returned,
            tolerance,
        } => honours((winner, gained), (loser, returned), tolerance),
        News::Destroyed(army) => prose![the(army), " has no units left, and leaves the map."],
        News::Retreated { army, to, toll } => {
            prose![the(army), " retreats to ", name(to), losing(toll), "."]
        }
        News::Followed { army, toll } => prose![the(army), " goes with it", losing(toll), "."],
        News::Disbanded {
            army, toll: None, ..
        } => prose![the(army), " has nowhere to retreat, and is disbanded."],
        News::Disbanded {
            army,
            units,
            toll: Some(toll),
        } => {
            prose![
                the(army),
                " cannot survive a retreat that costs ",
                toll,
                " with only ",
                count(units, "unit"),
                ", and is disbanded."
            ]
        }
        News::PledgesEnded => {
            prose!["The campaign is over, and its truces and promises end with it."]
        }
    }
}

fn losing(toll: u32) -> String {
    if toll == 0 {
        String::new()
    } else {
        format!(", losing {} on the way", count(toll, "unit"))
    }
}

fn strengths(
    scenario: &Scenario,
    clash: Clash,
    (attackers, defenders): (u32, u32),
    roll: TwoDice,
    outcome: Outcome,
) -> Prose {
    let (attacker, defender) = (clash.attacker.power(), clash.defender.power());
    if roll.is_doubles() {
        return prose![
            does(attacker, "roll"),
            " doubles, ",
            dice(roll),
            ", and the attack collapses."
        ];
    }
    prose![
        does(attacker, "attack"),
        " with ",
        attackers,
        " + ",
        Span::Die(roll.0),
        " + ",
        Span::Die(roll.1),
        " = ",
        outcome.attack,
        "; ",
        named(defender),
        verb(defender, "defend"),
        " with ",
        defenders,
        " × ",
        scenario.figures.military.defence_factor,
        " = ",
        outcome.defence,
        "."
    ]
}

fn result(clash: Clash, roll: TwoDice, outcome: Outcome) -> Prose {
    let (attacker, defender) = (clash.attacker.power(), clash.defender.power());
    let winner = if outcome.winner == Side::Attacker {
        attacker
    } else {
        defender
    };
    let tie = if outcome.attack == outcome.defence && !roll.is_doubles() {
        " the tie. "
    } else {
        ". "
    };
    let losses = match (outcome.attacker_loses, outcome.defender_loses) {
        (lost, 0) => prose![does(attacker, "lose"), " ", count(lost, "unit")],
        (lost, other) if lost == other => prose!["Each side loses ", count(lost, "unit")],
        (lost, other) => prose![
            does(attacker, "lose"),
            " ",
            count(lost, "unit"),
            " and ",
            named(defender),
            " ",
            other
        ],
    };
    prose![does(winner, "win"), tie, losses, "."]
}

fn honours(
    (winner, gained): (Power, u32),
    (loser, returned): (Power, u32),
    tolerance: Option<Shift>,
) -> Prose {
    let amount = |prestige: u32| {
        if prestige == 0 {
            "no".to_owned()
        } else {
            prestige.to_string()
        }
    };
    prose![
        does(winner, "gain"),
        " ",
        amount(gained),
        " prestige",
        match returned {
            0 => prose!["."],
            _ => prose![
                ", and ",
                named(loser),
                verb(loser, "lose"),
                " ",
                returned,
                "."
            ],
        },
        tolerance
            .map(|shift| format!(" With this Protestant victory, {}.", shifted(shift)))
            .unwrap_or_default()
    ]
}
