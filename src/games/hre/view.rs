//! What one viewer may know: the public position and its own powers' secrets.

use std::sync::Arc;

use super::{Power, Powers, Realm, Scenario, Secrets, Situation, State, alliances};
use crate::engine::{Seat, Viewer};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub realm: Arc<Realm>,
    /// `None` for a stranger or the moderator.
    pub seat: Option<Seat>,
    /// The seat's powers.
    pub mine: Powers,
    secrets: Vec<(Power, Secrets)>,
    /// Those that the viewer may see.
    pub offers: alliances::Offers,
    pub shows_chances: bool,
}

impl View {
    /// The one place where a secret is copied out of the state.
    pub(super) fn new(scenario: &Arc<Scenario>, state: &State, viewer: Viewer) -> Self {
        let seat = match viewer {
            Viewer::Seat(seat) => Some(seat),
            Viewer::Public | Viewer::Referee => None,
        };
        let mine = seat.map_or(&[][..], |seat| scenario.seating.powers(seat));
        Self {
            scenario: Arc::clone(scenario),
            realm: Arc::clone(&state.realm),
            seat,
            mine: mine.iter().copied().collect(),
            secrets: mine
                .iter()
                .map(|&power| (power, state.secrets[power].clone()))
                .collect(),
            offers: state.offers.seen_by(seat),
            shows_chances: true,
        }
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.scenario, &self.realm)
    }

    /// The viewer's powers with their secrets, the dominant one first.
    pub fn own(&self) -> impl Iterator<Item = (Power, &Secrets)> + Clone {
        self.secrets
            .iter()
            .map(|(power, secrets)| (*power, secrets))
    }
}
