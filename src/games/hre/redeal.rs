//! Clears, for a sandbox, whatever one viewer cannot see. No card lies face down in this game.

use std::sync::Arc;

use super::{Power, Secrets, State, View};

/// The other powers are asked again for anything that they had sealed.
pub fn redeal(view: &View) -> State {
    let own = |power| view.own().find(|(mine, _)| *mine == power);
    let mut state = State {
        realm: Arc::clone(&view.realm),
        secrets: Power::each(|power| {
            own(power).map_or_else(Secrets::default, |(_, it)| it.clone())
        }),
        offers: view.offers.redealt(view.seat, view.realm.turn),
    };
    if !view.realm.is_talks() {
        Arc::make_mut(&mut state.realm).answered = view.realm.answered & view.mine;
    }
    state
}
