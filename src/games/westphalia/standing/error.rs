//! Why a standing order or a plan is refused, and how a player is told.

use crate::engine::{Refusal, Rule};
use crate::games::westphalia::{Area, Army, Power, Scenario};

pub const RULE: Rule = Rule("7");

#[derive(Clone, Copy, Debug)]
pub enum StandingError {
    NotAPower,
    NoOpeningTalks,
    NoChoiceOfArmy,
    NeverAsked,
    OutOfReach(Area),
    TooLarge {
        number: u32,
        noun: &'static str,
        most: u32,
    },
    NoArmyInTheatre,
    TwoArmies,
    NoTurnToCome(Army),
    CanNeverEnter(Army, Area),
    NotAdjacent {
        from: Area,
        to: Area,
    },
    /// This and the next name the area in which the army would stand.
    ClaimsElsewhere(Area),
    NoTerritory(Area),
    CanNeverClaim(Army, Power),
    UnplannedAttack(Army, Area),
    NoLongerIn(Area),
}

impl StandingError {
    pub fn refusal(self, scenario: &Scenario) -> Refusal {
        let name = |area: Area| &scenario[area].name;
        let standing_in = |area, why: &str| {
            RULE.refusal(format!(
                "The army would then stand in {}, {why}",
                name(area)
            ))
        };
        match self {
            Self::NotAPower => Refusal::new("Only a power has standing orders"),
            Self::NoOpeningTalks => RULE.refusal("There are no opening talks to come"),
            Self::NoChoiceOfArmy => RULE.refusal("You have no choice to come of which army starts"),
            Self::NeverAsked => RULE.refusal("Your power is never asked that"),
            Self::OutOfReach(area) => {
                RULE.refusal(format!("No army of yours can ever enter {}", name(area)))
            }
            Self::TooLarge { number, noun, most } => {
                Refusal::new(format!("{number} is too large for {noun}"))
                    .hint(format!("The most is {most}."))
            }
            Self::NoArmyInTheatre => Refusal::new("You have no army in that theatre"),
            Self::TwoArmies => Refusal::new("France has two armies")
                .hint("Begin with “plan empire” or “plan netherlands”."),
            Self::NoTurnToCome(army) => {
                let reason = format!("The {} has no turn to come in this round", army.name());
                let hint =
                    "A plan is written in its military phase, or in the diplomacy phase before.";
                RULE.refusal(reason).hint(hint)
            }
            Self::CanNeverEnter(army, area) => RULE.refusal(format!(
                "The {} can never enter {}",
                army.name(),
                name(area)
            )),
            Self::NotAdjacent { from, to } => {
                standing_in(from, &format!("which does not border {}", name(to)))
            }
            Self::ClaimsElsewhere(here) => standing_in(here, "and can claim only there"),
            Self::NoTerritory(here) => standing_in(here, "which has no territory to claim"),
            Self::CanNeverClaim(army, victim) => RULE.refusal(format!(
                "The {} can never claim from {}",
                army.name(),
                victim.in_sentence()
            )),
            Self::UnplannedAttack(defender, area) => RULE.refusal(format!(
                "It would attack the {} in {}, and the plan asked for no attack",
                defender.name(),
                name(area)
            )),
            Self::NoLongerIn(area) => {
                RULE.refusal(format!("The army is no longer in {}", name(area)))
            }
        }
    }
}
