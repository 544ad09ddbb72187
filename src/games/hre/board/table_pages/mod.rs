//! Pages of tables that would crowd the game's own, one to a file.

mod chart;
mod forces;
mod scores;
mod states;

use crate::engine::TablePage;
use crate::games::hre::View;

pub const TABLE_PAGES: &[(&str, &str)] = &[
    ("scores", "Scores"),
    ("states", "The states"),
    ("forces", "The map in words"),
];

pub fn table_page(view: &View, id: &str) -> Option<TablePage> {
    let now = view.situation();
    let (chart, panels) = match id {
        "scores" => (chart::chart(now), scores::panels(now)),
        "states" => (None, vec![states::panel(now)]),
        "forces" => (None, vec![forces::stacks(now), forces::places(now)]),
        _ => return None,
    };
    Some(TablePage { chart, panels })
}
