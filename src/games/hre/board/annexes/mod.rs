//! Pages of tables that would crowd the game's own, one to a file.

mod forces;
mod states;

use crate::engine::Annex;
use crate::games::hre::View;

pub const ANNEXES: &[(&str, &str)] = &[("states", "The states"), ("forces", "The map in words")];

pub fn annex(view: &View, id: &str) -> Option<Annex> {
    let now = view.situation();
    let (chart, panels) = match id {
        "states" => (None, vec![states::panel(now)]),
        "forces" => (None, vec![forces::stacks(now), forces::places(now)]),
        _ => return None,
    };
    Some(Annex { chart, panels })
}
