//! The sensible bot, which sees only its own view.

use super::View;
use crate::engine::Chance;

pub fn advice(_view: &View, _chance: &mut Chance) -> Option<String> {
    None
}
