//! What a leader or a unit has done this turn.

use serde::{Deserialize, Serialize};

use super::Side;
use crate::games::hre::{Leader, Place};

/// What a leader or a unit has done this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effort {
    /// Half points on land, and whole ones at sea.
    pub spent: u32,
    /// It marches no further.
    pub halted: bool,
    pub fought: bool,
    pub forced: bool,
    /// Where it began the turn, once it has left.
    pub origin: Option<Place>,
    /// The leader who brought a unit here.
    pub with: Option<Leader>,
    pub engaged: Option<Side>,
}

impl Effort {
    pub fn is_fresh(&self) -> bool {
        *self == Self::default()
    }
}
