//! Why a battle plan is refused, and how a player is told.

use super::square::Square;
use super::tactic::Wing;
use crate::engine::{Refusal, Rule};
use crate::games::hre::Arm;
use crate::games::hre::war::Side;

pub const RULE: Rule = Rule("13.3");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanError {
    OrderedTwice(Wing),
    Shared(Square),
    Range,
    NotOwnRows(Square, Side),
    /// With how many there are to place.
    TooMany(Arm, u32),
    NotOnTheField,
    NoShelter,
}

impl PlanError {
    pub fn refusal(self) -> Refusal {
        match self {
            Self::OrderedTwice(wing) => RULE.refusal(format!("The {} has two orders", wing.id())),
            Self::Shared(square) => Rule("13.2")
                .refusal(format!("Two units cannot share {square}"))
                .hint("Give each a box of its own."),
            Self::Range => RULE
                .refusal("A dash between two boxes could mean those between them too")
                .hint("Name each box."),
            Self::NotOwnRows(square, side) => RULE
                .refusal(format!("You cannot place a unit in {square}"))
                .hint(match side {
                    Side::Attacker => "The attacker draws up in rows 1 and 2.",
                    Side::Defender => "The defender draws up in rows 6 and 7.",
                }),
            Self::TooMany(Arm::LightArtillery, _) => {
                Rule("13.4").refusal("Light artillery stands with the infantry, and needs no box")
            }
            Self::TooMany(arm, 0) => {
                RULE.refusal(format!("You have no {} in this battle", arm.noun(2)))
            }
            Self::TooMany(arm, have) => RULE.refusal(format!(
                "You have only {have} {} in this battle",
                arm.noun(have)
            )),
            Self::NotOnTheField => Rule("13.1")
                .refusal("This is not a tactical battle, so it takes no plan")
                .hint("Answer “fight” or “withdraw”."),
            Self::NoShelter => Rule("6.5").refusal(
                "Only a defender in the field, with a city of its own there, can withdraw",
            ),
        }
    }
}
