//! The news of a diplomacy phase.

use super::{Told, all_do, army, ceilings, count, dice, does, listed, named, shifted, subject};
use crate::engine::{Prose, Span, Tone, list};
use crate::games::westphalia::event::Diplomacy;
use crate::games::westphalia::{Power, ROUNDS, Scenario};
use crate::prose;

pub fn narrate(scenario: &Scenario, event: &Diplomacy) -> Told {
    let tone = match event {
        Diplomacy::Arrears { .. } => Tone::Item,
        Diplomacy::GoalsDrawn(_) | Diplomacy::GoalKept(_) | Diplomacy::CardsDrawn(_) => Tone::Aside,
        _ => Tone::News,
    };
    (tone, words(scenario, event))
}

fn words(scenario: &Scenario, event: &Diplomacy) -> Prose {
    let (spain, dutch) = (Power::Spain, Power::Dutch);
    match *event {
        Diplomacy::Opened { round: 1 } => prose![
            "The envoys of six powers gather in Westphalia, and the first of ",
            ROUNDS,
            " rounds of talks begins. ",
            does(Power::Austria, "weigh"),
            " its secret goal."
        ],
        Diplomacy::Opened { round: ROUNDS } => {
            prose!["The envoys return for the last round of talks."]
        }
        Diplomacy::Opened { round } => {
            prose!["The envoys return for round ", round, " of the talks."]
        }
        Diplomacy::GoalsDrawn(ref goals) => {
            prose![
                "You draw the goals ",
                list(goals.iter().map(|&goal| &scenario[goal].name), "and"),
                "."
            ]
        }
        Diplomacy::GoalKept(goal) => prose![
            "You keep ",
            &scenario[goal].name,
            ": ",
            ceilings(&scenario[goal]),
            "."
        ],
        Diplomacy::Initiative(order) => {
            prose!["The lots give the turn order: ", listed(order), "."]
        }
        Diplomacy::ArrearsDue => {
            prose!["The armies must be paid, and every debt grows by its arrears."]
        }
        Diplomacy::Arrears {
            power,
            debt,
            prestige,
            added,
        } => {
            let relief = scenario.arrears(debt, 0).saturating_sub(added);
            let spared = if relief > 0 {
                format!(" ({prestige} prestige saves {relief})")
            } else {
                String::new()
            };
            prose![
                subject(power),
                ": ",
                debt,
                " + ",
                added,
                " = ",
                Span::Strong((debt + added).to_string()),
                spared,
                "."
            ]
        }
        Diplomacy::Recruited(ref recruits) => {
            let each = recruits
                .iter()
                .map(|&(power, units)| prose![units, " for ", named(power)]);
            prose!["Recruits arrive: ", Prose::list(each, "and"), "."]
        }
        Diplomacy::NoRecruits { pool, wanted } => {
            prose![
                "The pool has ",
                count(pool, "unit"),
                " where ",
                wanted,
                " are wanted, so nobody recruits."
            ]
        }
        Diplomacy::Fleet { built: 0, total } => prose![
            does(dutch, "build"),
            " nothing, and have ",
            count(total, "ship"),
            "."
        ],
        Diplomacy::Fleet { built, total } => {
            prose![
                does(dutch, "send"),
                " ",
                count(built, "unit"),
                " to sea, and have ",
                count(total, "ship"),
                "."
            ]
        }
        Diplomacy::ItalyRolled { ref doubles, roll } => {
            let rerolled = doubles.iter().fold(Prose::default(), |told, &roll| {
                prose![told, dice(roll), ", then "]
            });
            prose![
                "The dice show ",
                rerolled,
                dice(roll),
                ". The war in Italy costs ",
                named(spain),
                " and ",
                named(Power::France),
                " ",
                roll.lower(),
                " each, in units or in debt."
            ]
        }
        Diplomacy::ItalyUnits { power, lost, left } => prose![
            does(power, "lose"),
            " ",
            count(lost, "unit"),
            ", leaving ",
            left,
            "."
        ],
        Diplomacy::ItalyDebt {
            power,
            added,
            debt,
            forced,
        } => {
            prose![
                borrows(power, added, debt),
                if forced {
                    ", having too few units."
                } else {
                    "."
                }
            ]
        }
        Diplomacy::GoldArrived {
            die,
            ships,
            prestige,
        } => prose![
            die.map_or_else(
                || prose!["The seas are at peace"],
                |die| against(die, ships)
            ),
            ": the treasure fleet arrives, ",
            match prestige {
                0 => prose!["but there is no prestige left to gain."],
                _ => prose!["and ", does(spain, "gain"), " ", prestige, " prestige."],
            }
        ],
        Diplomacy::GoldTaken {
            die,
            ships,
            added,
            debt,
        } => {
            prose![
                against(die, ships),
                ": the treasure fleet is taken. ",
                borrows(spain, added, debt),
                "."
            ]
        }
        Diplomacy::GoldDelayed { die } => prose![
            against(die, die),
            ": the treasure fleet stays in port, and nothing changes."
        ],
        Diplomacy::Commerce {
            die,
            ships,
            drawn,
            lost,
        } => commerce(die, ships, drawn, lost),
        Diplomacy::CardsDrawn(ref cards) => {
            prose!["You draw commerce worth ", list(cards, "and"), "."]
        }
        Diplomacy::NoUnrest => prose!["No unrest can be stirred, for want of cards or of units."],
        Diplomacy::UnrestNamed { sweden, france } => unrest_named(sweden, france),
        Diplomacy::UnrestFlipped { card, units } => prose![
            "The card is ",
            Span::Strong(card.track.name().into()),
            ", at a price of ",
            card.debt,
            " debt. ",
            listed([Power::Sweden, Power::France]),
            " each lose ",
            count(units, "unit"),
            "."
        ],
        Diplomacy::UnrestSpent => prose!["The next card is not flipped, for want of units."],
        Diplomacy::UnrestPaid {
            power,
            both,
            added,
            debt,
            shift,
        } => prose![
            if both {
                "Both would pay, so the earlier in turn order does. "
            } else {
                ""
            },
            borrows(power, added, debt),
            ", and ",
            shifted(shift),
            "."
        ],
        Diplomacy::UnrestPassed(powers) => prose![all_do(powers, "pass"), "."],
        Diplomacy::Closing => prose!["The powers have a last chance to deal in this round."],
        Diplomacy::ArmiesNamed([empire, netherlands]) => prose![
            does(Power::France, "assign"),
            " ",
            count(empire, "unit"),
            " to the Empire and ",
            netherlands,
            " to the Netherlands."
        ],
        Diplomacy::Discharged { power, units, kept } => {
            prose![
                subject(power),
                " can keep only ",
                kept,
                ", and the pool takes back ",
                count(units, "unit"),
                "."
            ]
        }
        Diplomacy::ArmyLeft(which) => {
            prose!["The ", army(which), " has no units, and leaves the map."]
        }
        Diplomacy::ArmyReturned(which, home) => prose![
            "The ",
            army(which),
            " forms again in ",
            &scenario[home].name,
            "."
        ],
        Diplomacy::Mustered(ref sizes) => {
            let each = sizes
                .iter()
                .map(|&(which, units)| prose![units, " in the ", army(which)]);
            prose!["The muster counts ", Prose::list(each, "and"), "."]
        }
    }
}

fn borrows(power: Power, added: u32, debt: u32) -> Prose {
    prose![
        does(power, "take"),
        " on debt (",
        debt - added,
        " + ",
        added,
        " = ",
        debt,
        ")"
    ]
}

fn against(die: u32, ships: u32) -> Prose {
    prose![
        "The die shows ",
        Span::Die(die),
        " against ",
        count(ships, "Dutch ship")
    ]
}

fn commerce(die: u32, ships: u32, drawn: u32, lost: u32) -> Prose {
    let voyage = match drawn {
        0 if die > ships => prose![": no cargo comes home."],
        0 => prose![": the voyage succeeds, but there is no card to draw."],
        _ => prose![
            ": ",
            named(Power::Dutch),
            " draw ",
            count(drawn, "commerce card"),
            "."
        ],
    };
    let wear = match lost {
        0 => String::new(),
        _ => format!(
            " The fleet loses {}, leaving {}.",
            count(lost, "ship"),
            ships - lost
        ),
    };
    prose![against(die, ships), voyage, wear]
}

fn unrest_named(sweden: u32, france: u32) -> Prose {
    let both = listed([Power::Sweden, Power::France]);
    match sweden {
        _ if sweden != france => prose![
            does(Power::Sweden, "name"),
            " ",
            sweden,
            " and ",
            named(Power::France),
            " ",
            france,
            ". They differ, so no card is flipped."
        ],
        0 => prose![both, " agree to stir no unrest."],
        _ => prose![both, " agree to flip ", count(sweden, "unrest card"), "."],
    }
}
