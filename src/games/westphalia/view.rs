//! What one viewer may know: the public position and its own secrets.

use std::sync::Arc;

use super::deals::Offers;
use super::{Decks, Europe, Goal, Goals, Power, Scenario, Sealed, Situation, State, Step};
use crate::engine::Viewer;

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub europe: Arc<Europe>,
    /// `None` for a stranger, the moderator or the referee of a case.
    pub me: Option<Power>,
    /// For Austria, and for everyone once the game is over.
    pub goals: Option<Goals>,
    /// For the Dutch: their secret cards, ascending.
    pub hand: Option<Vec<u32>>,
    /// The viewer's own answer to this question.
    pub sealed: Option<Sealed>,
    /// The open offers that the viewer may see, and every one that it has made in this phase.
    pub offers: Offers,
    /// Only for the referee of a case.
    pub decks: Option<Decks>,
    pub shows_chances: bool,
}

impl View {
    /// The one place where a secret is copied out of the state.
    pub(super) fn new(scenario: &Arc<Scenario>, state: &State, viewer: Viewer) -> Self {
        let secrets = &state.secrets;
        let me = match viewer {
            Viewer::Seat(seat) => Power::of(seat),
            Viewer::Public | Viewer::Referee => None,
        };
        let referee = viewer == Viewer::Referee;
        let over = state.europe.step == Step::Over;
        Self {
            scenario: Arc::clone(scenario),
            europe: Arc::clone(&state.europe),
            me,
            goals: (referee || over || me == Some(Power::Austria)).then(|| secrets.goals.clone()),
            hand: (referee || me == Some(Power::Dutch)).then(|| secrets.hand.clone()),
            sealed: me.and_then(|me| secrets.sealed[me]),
            offers: if referee {
                secrets.offers.clone()
            } else {
                secrets.offers.seen_by(me.map(Power::seat))
            },
            decks: referee.then(|| secrets.decks.clone()),
            shows_chances: true,
        }
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.scenario, &self.europe)
    }

    /// Austria's goal, if it is chosen and the viewer may know it.
    pub fn goal(&self) -> Option<Goal> {
        self.goals.as_ref()?.kept
    }
}
