//! The news of a diplomacy phase.

use crate::engine::{Prose, Span, Tone, count, list};
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::Shift;
use crate::games::westphalia::news::common::{
    Told, all_do, army, ceilings, dice, does, listed, named, shifted, subject,
};
use crate::games::westphalia::{Area, Army, Goal, Powers, UnrestCard};
use crate::games::westphalia::{Power, ROUNDS, Scenario};
use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Opened {
        round: u32,
    },
    GoalsDrawn(Vec<Goal>),
    GoalKept(Goal),
    Initiative([Power; 6]),
    ArrearsDue,
    Arrears {
        power: Power,
        debt: u32,
        prestige: u32,
        added: u32,
    },
    Recruited(Vec<(Power, u32)>),
    NoRecruits {
        pool: u32,
        wanted: u32,
    },
    Fleet {
        built: u32,
        total: u32,
    },
    ItalyRolled {
        doubles: Vec<TwoDice>,
        roll: TwoDice,
    },
    ItalyUnits {
        power: Power,
        lost: u32,
        left: u32,
    },
    ItalyDebt {
        power: Power,
        added: u32,
        debt: u32,
        forced: bool,
    },
    /// There is no die at peace.
    GoldArrived {
        die: Option<u32>,
        ships: u32,
        prestige: u32,
    },
    GoldTaken {
        die: u32,
        ships: u32,
        added: u32,
        debt: u32,
    },
    GoldDelayed {
        die: u32,
    },
    Commerce {
        die: u32,
        ships: u32,
        drawn: u32,
        lost: u32,
    },
    CardsDrawn(Vec<u32>),
    NoUnrest,
    UnrestNamed {
        sweden: u32,
        france: u32,
    },
    UnrestFlipped {
        card: UnrestCard,
        units: u32,
    },
    UnrestSpent,
    UnrestPaid {
        power: Power,
        both: bool,
        added: u32,
        debt: u32,
        shift: Shift,
    },
    UnrestPassed(Powers),
    Closing,
    ArmiesNamed([u32; 2]),
    Discharged {
        power: Power,
        units: u32,
        kept: u32,
    },
    ArmyLeft(Army),
    ArmyReturned(Army, Area),
    Mustered(Vec<(Army, u32)>),
}

impl News {
    pub fn narrate(&self, scenario: &Scenario) -> Told {
        let tone = match self {
            Self::Arrears { .. } => Tone::Item,
            Self::GoalsDrawn(_) | Self::GoalKept(_) | Self::CardsDrawn(_) => Tone::Aside,
            _ => Tone::News,
        };
        (tone, words(scenario, self))
    }
}

fn words(scenario: &Scenario, event: &News) -> Prose {
    let (spain, dutch) = (Power::Spain, Power::Dutch);
    match *event {
        News::Opened { round: 1 } => prose![
            "The envoys of six powers gather in Westphalia, and the first of ",
            ROUNDS,
            " rounds of talks begins. ",
            does(Power::Austria, "weigh"),
            " its secret goal."
        ],
        News::Opened { round: ROUNDS } => {
            prose!["The envoys return for the last round of talks."]
        }
        News::Opened { round } => {
            prose!["The envoys return for round ", round, " of the talks."]
        }
        News::GoalsDrawn(ref goals) => {
            prose![
                "You draw the goals ",
                list(goals.iter().map(|&goal| &scenario[goal].name), "and"),
                "."
            ]
        }
        News::GoalKept(goal) => prose![
            "You keep ",
            &scenario[goal].name,
            ": ",
            ceilings(&scenario[goal]),
            "."
        ],
        News::Initiative(order) => {
            prose!["The lots give the turn order: ", listed(order), "."]
        }
        News::ArrearsDue => {
            prose!["The armies must be paid, and every debt grows by its arrears."]
        }
        News::Arrears {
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
        News::Recruited(ref recruits) => {
            let each = recruits
                .iter()
                .map(|&(power, units)| prose![units, " for ", named(power)]);
            prose!["Recruits arrive: ", Prose::list(each, "and"), "."]
        }
        News::NoRecruits { pool, wanted } => {
            prose![
                "The pool has ",
                count(pool, "unit"),
                " where ",
                wanted,
                " are wanted, so nobody recruits."
            ]
        }
        News::Fleet { built: 0, total } => prose![
            does(dutch, "build"),
            " nothing, and have ",
            count(total, "ship"),
            "."
        ],
        News::Fleet { built, total } => {
            prose![
                does(dutch, "send"),
                " ",
                count(built, "unit"),
                " to sea, and have ",
                count(total, "ship"),
                "."
            ]
        }
        News::ItalyRolled { ref doubles, roll } => {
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
        News::ItalyUnits { power, lost, left } => prose![
            does(power, "lose"),
            " ",
            count(lost, "unit"),
            ", leaving ",
            left,
            "."
        ],
        News::ItalyDebt {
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
        News::GoldArrived {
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
        News::GoldTaken {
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
        News::GoldDelayed { die } => prose![
            against(die, die),
            ": the treasure fleet stays in port, and nothing changes."
        ],
        News::Commerce {
            die,
            ships,
            drawn,
            lost,
        } => commerce(die, ships, drawn, lost),
        News::CardsDrawn(ref cards) => {
            prose!["You draw commerce worth ", list(cards, "and"), "."]
        }
        News::NoUnrest => prose!["No unrest can be stirred, for want of cards or of units."],
        News::UnrestNamed { sweden, france } => unrest_named(sweden, france),
        News::UnrestFlipped { card, units } => prose![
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
        News::UnrestSpent => prose!["The next card is not flipped, for want of units."],
        News::UnrestPaid {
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
        News::UnrestPassed(powers) => prose![all_do(powers, "pass"), "."],
        News::Closing => prose!["The powers have a last chance to deal in this round."],
        News::ArmiesNamed([empire, netherlands]) => prose![
            does(Power::France, "assign"),
            " ",
            count(empire, "unit"),
            " to the Empire and ",
            netherlands,
            " to the Netherlands."
        ],
        News::Discharged { power, units, kept } => {
            prose![
                subject(power),
                " can keep only ",
                kept,
                ", and the pool takes back ",
                count(units, "unit"),
                "."
            ]
        }
        News::ArmyLeft(which) => {
            prose!["The ", army(which), " has no units, and leaves the map."]
        }
        News::ArmyReturned(which, home) => prose![
            "The ",
            army(which),
            " forms again in ",
            &scenario[home].name,
            "."
        ],
        News::Mustered(ref sizes) => {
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
