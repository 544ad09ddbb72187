//! The question that the game stands at.

use serde::{Deserialize, Serialize};

/// The part of the turn at which the game waits. Events and the end of a turn ask nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    #[default]
    Finances,
    Bidding,
    Alliances,
    Movement,
    Over,
}

impl Step {
    /// Its name in a position.
    pub fn id(self) -> &'static str {
        ["finances", "bidding", "alliances", "movement", "over"][self as usize]
    }
}
