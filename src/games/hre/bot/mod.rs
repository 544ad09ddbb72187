//! The sensible bot.

use super::View;
use crate::engine::{Chance, Need, View as _};

pub fn advice(view: &View, _: &mut Chance) -> Option<String> {
    view.bare_prompts()
        .into_iter()
        .find(|prompt| prompt.need == Need::Owed)
        .map(|prompt| prompt.default)
}
