//! The tables beside the map, one to a file.

mod areas;
mod goals;
mod labels;
mod outlook;
mod powers;
mod realm;
mod sums;

use crate::engine::Panel;
use crate::games::westphalia::View;

pub fn panels(view: &View) -> Vec<Panel> {
    let now = view.situation();
    vec![
        powers::panel(view),
        outlook::panel(view),
        sums::panel(now),
        realm::panel(now),
        goals::panel(view),
        areas::panel(now),
    ]
}
