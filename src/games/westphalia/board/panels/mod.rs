//! The tables beside the map, one to a file.

mod areas;
mod goals;
mod outlook;
mod powers;
mod realm;
mod sums;

use crate::engine::{Panel, Prose, Span};
use crate::games::westphalia::{Power, View};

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

/// A power at the head of a row.
fn label(power: Power) -> Prose {
    let name = power.agree(power.name(), power.adjective());
    Span::Seat(power.seat(), name.to_owned()).into()
}

fn subject(power: Power) -> Span {
    Span::Seat(power.seat(), power.as_subject().to_owned())
}
