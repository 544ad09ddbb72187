//! Why an order is against section 2, and how a player is told.

use std::ops::RangeInclusive;

use crate::engine::{Refusal, Rule, count, list};
use crate::games::westphalia::{Goal, Scenario};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiplomacyError {
    NoGoalNow,
    GoalNotDrawn {
        goal: Goal,
        drawn: Vec<Goal>,
    },
    Ships {
        total: u32,
        sizes: RangeInclusive<u32>,
    },
    Unrest {
        count: u32,
        most: u32,
    },
    NoArmiesNow,
    ArmySizes {
        total: u32,
    },
}

impl DiplomacyError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        match self {
            Self::NoGoalNow => Rule("1.7")
                .refusal("Only Austria chooses a goal, and only in the first opening talks"),
            Self::GoalNotDrawn { goal, drawn } => Rule("1.7")
                .refusal(format!("You did not draw {}", scenario[goal].name))
                .hint(format!(
                    "Keep {}.",
                    list(drawn.iter().map(|&goal| &scenario[goal].name), "or")
                )),
            Self::Ships { total, sizes } => Rule("2.4")
                .refusal(format!("The fleet cannot have {}", count(total, "ship")))
                .hint(format!(
                    "Name a total from {} to {}.",
                    sizes.start(),
                    sizes.end()
                )),
            Self::Unrest { count: named, most } => Rule("2.8")
                .refusal(format!("{} cannot be flipped", count(named, "unrest card")))
                .hint(format!("Name a number from 0 to {most}.")),
            Self::NoArmiesNow => {
                Rule("2.9").refusal("Only France divides its armies, and only in the closing talks")
            }
            Self::ArmySizes { total } => {
                let most = scenario.figures.pieces.army;
                Rule("2.9")
                    .refusal(format!(
                        "The two armies must have {} together, and at most {most} each",
                        count(total, "unit")
                    ))
                    .hint(format!(
                        "For example, “armies {} {}”.",
                        total.div_ceil(2),
                        total / 2
                    ))
            }
        }
    }
}
