//! Pairs each event of an entry with the position in which it happened.

use super::TypedGame;
use crate::engine::{Audience, Entry, Event, Game, Moment, Refusal, Rules, Viewer};

impl<R: Rules> TypedGame<R> {
    pub(super) fn apply_in_moments(&mut self, entry: &Entry) -> Result<Vec<Moment>, Refusal> {
        let mut state = self.now.state.clone();
        self.told = Some(Vec::new());
        let applied = self.apply(entry);
        let mut told = self.told.take().into_iter().flatten().peekable();
        let events = applied?.events;

        // Whatever changed without a word shows with the last thing that was said.
        let is_latest =
            |it: &Event| it.audience == Audience::Public && it.report == self.now.report;
        let last = events.iter().rposition(is_latest);
        let moments = events.into_iter().enumerate().map(|(index, event)| {
            if Some(index) == last {
                state = self.now.state.clone();
            } else if let Some((_, Some(noted))) = told.next_if(|(it, _)| *it == event) {
                state = noted;
            }
            Moment {
                event,
                view: Box::new(self.rules.view(&state, Viewer::Public)),
            }
        });
        Ok(moments.collect())
    }
}
