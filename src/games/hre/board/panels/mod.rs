//! The tables beside the map, one to a file.

mod armies;
mod electors;
mod outlook;
pub(super) mod players;
mod powers;
mod war;

use crate::engine::Panel;
use crate::games::hre::View;

pub use outlook::working as forecast_working;

pub fn panels(view: &View) -> Vec<Panel> {
    let now = view.situation();
    let mut panels = Vec::from_iter(outlook::panel(view));
    panels.extend(players::panel(now));
    panels.push(powers::panel(now));
    panels.extend(armies::panel(view));
    panels.extend(war::affairs(now));
    panels.extend([electors::panel(now), war::pool(now)]);
    panels
}
