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
use crate::games::westphalia::forecast::Heading;

pub fn panels(view: &View) -> Vec<Panel> {
    let now = view.situation();
    let heading = Heading::of(now);
    vec![
        outlook::panel(view, &heading),
        powers::panel(view),
        realm::panel(now),
        goals::panel(view, &heading),
        areas::panel(now),
    ]
}

pub fn forecast_working(view: &View) -> Vec<Panel> {
    let now = view.situation();
    let heading = Heading::of(now);
    vec![sums::panel(now, &heading), goals::panel(view, &heading)]
}
