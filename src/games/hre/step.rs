//! The question that the game stands at.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// The part of the turn at which the game waits. Events and the end of a turn ask nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
        self.into()
    }
}
