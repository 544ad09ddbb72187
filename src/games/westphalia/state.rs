//! The whole position: what is public, and the secrets.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::deals::Offers;
use super::{Europe, Goal, PerPower, Scenario, UnrestCard};
use crate::engine::Dice;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// Shared with every view made of it.
    pub(super) europe: Arc<Europe>,
    pub(super) secrets: Secrets,
}

impl State {
    /// Section 1, before anything is shuffled or drawn.
    pub(super) fn new(scenario: &Scenario) -> Self {
        let decks = Decks {
            commerce: scenario.commerce.clone(),
            unrest: scenario.unrest.clone(),
        };
        Self {
            europe: Arc::new(Europe::at_start(scenario)),
            secrets: Secrets {
                decks,
                ..Secrets::default()
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secrets {
    pub decks: Decks,
    /// The Dutch cards that were never traded, ascending.
    pub hand: Vec<u32>,
    pub goals: Goals,
    pub sealed: PerPower<Option<Sealed>>,
    /// Every offer of this phase, open or not, oldest first.
    pub offers: Offers,
}

/// Top card first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decks {
    pub commerce: Vec<u32>,
    pub unrest: Vec<UnrestCard>,
}

/// Austria's goal cards (rule 1.7).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goals {
    pub drawn: Vec<Goal>,
    pub kept: Option<Goal>,
}

impl Goals {
    /// The cards that Austria has to choose from.
    pub fn draw(scenario: &Scenario, dice: &mut Dice) -> Vec<Goal> {
        let mut goals = Vec::from_iter(scenario.all_goals());
        dice.shuffle(&mut goals);
        goals.truncate(scenario.figures.pieces.goals_drawn as usize);
        goals
    }
}

/// An answer that is opened when the last one arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sealed {
    Units,
    Debt,
    Pay,
    Intercept,
    Pass,
}

impl Sealed {
    /// The order that gives it.
    pub fn order(self) -> &'static str {
        match self {
            Self::Units => "italy units",
            Self::Debt => "italy debt",
            Self::Pay => "pay",
            Self::Intercept => "intercept",
            Self::Pass => "pass",
        }
    }
}
