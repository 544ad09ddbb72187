//! Why a standing order or a plan is refused, and how a player is told.

use crate::engine::Rule;

pub const RULE: Rule = Rule("7");
