//! Section 2: random events. Nothing here asks a question.
//!
//! `table` reads the dice, `effects`, `famine` and `losses` carry an event out, and `news` tells it.
//! It calls `war` for sieges, ports and conquests, and `finances` for a card's faith and France's losses.

mod effects;
mod famine;
mod losses;
mod news;
mod table;

use serde::{Deserialize, Serialize};

use super::{Leader, Power};

pub use effects::begin;
pub use news::News;
pub use table::Event;

/// What events have left behind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventEffects {
    /// Event 41, this turn.
    pub riot: Option<Power>,
    /// Event 44, this turn: who lost whom.
    pub death: Option<(Power, Leader)>,
    /// Event 45, this turn.
    pub conversion: Option<Power>,
    /// Event 16 happens once in a game.
    pub baltic_war: bool,
    /// Event 12: the strength that France has yet to yield in this turn's finances.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub huguenots: u32,
}

fn is_zero(points: &u32) -> bool {
    *points == 0
}
