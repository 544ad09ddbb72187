//! The tables beside the map, one to a file.

mod armies;
mod electors;
pub(super) mod players;
mod powers;
mod war;

use crate::engine::Panel;
use crate::games::hre::View;

pub fn panels(view: &View) -> Vec<Panel> {
    let now = view.situation();
    let mut panels = Vec::from_iter(players::panel(now));
    panels.push(powers::panel(now));
    panels.extend(armies::panel(view));
    panels.extend(war::affairs(now));
    panels.extend([electors::panel(now), war::pool(now)]);
    panels
}
