//! A list of events as HTML, styled by their tone.

use askama::Template;
use askama::filters::HtmlSafe;

use super::Roster;
use super::diagram::DiagramSvg;
use crate::engine::{Audience, Event, Tone};

#[derive(Template)]
#[template(path = "parts/events.html")]
pub struct Events<'a> {
    roster: Roster<'a>,
    events: &'a [Event],
}

impl HtmlSafe for Events<'_> {}

impl<'a> Roster<'a> {
    pub fn events(self, events: &'a [Event]) -> Events<'a> {
        Events {
            roster: self,
            events,
        }
    }
}

impl Events<'_> {
    /// Each run of list items together, and every other event alone.
    fn blocks(&self) -> impl Iterator<Item = &[Event]> {
        let both_items = |a: &Event, b: &Event| a.tone == Tone::Item && b.tone == Tone::Item;
        self.events.chunk_by(both_items)
    }
}
