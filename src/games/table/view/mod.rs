//! What one viewer may know of a table. It is built from a position with others' secrets taken out.
//!
//! `presentation` gathers its prompts, panels and position, which may try an action on a copy.

mod counters;
mod map;
mod panels;
mod position;
mod presentation;
mod prompts;
pub mod rulebook;

use std::sync::Arc;

use super::order::Vocabulary;
use super::pack::Pack;
use super::state::State;
use crate::engine::{Seat, Seats, Viewer};

pub struct View {
    pack: Arc<Pack>,
    vocabulary: Arc<Vocabulary>,
    me: Option<Seat>,
    /// The seats whose secrets are in `state`.
    known: Seats,
    state: State,
}

impl View {
    pub fn new(
        pack: &Arc<Pack>,
        vocabulary: &Arc<Vocabulary>,
        state: &State,
        viewer: Viewer,
    ) -> Self {
        let (me, known) = match viewer {
            Viewer::Public => (None, Seats::NONE),
            Viewer::Seat(seat) => (Some(seat), Seats::one(seat)),
            Viewer::Referee => (None, pack.everyone()),
        };
        let known = state.open.winners.map_or(known, |_| pack.everyone());
        Self {
            pack: Arc::clone(pack),
            vocabulary: Arc::clone(vocabulary),
            me,
            known,
            state: state.seen_by(known),
        }
    }

    /// The viewer's seat, while it can move counters.
    fn mover(&self) -> Option<Seat> {
        self.me.filter(|_| {
            self.state.open.phase.is_some() && !self.is_over() && !self.pack.counters.is_empty()
        })
    }

    fn is_over(&self) -> bool {
        self.state.open.winners.is_some()
    }
}

impl PartialEq for View {
    fn eq(&self, other: &Self) -> bool {
        (self.me, &self.state) == (other.me, &other.state)
    }
}
