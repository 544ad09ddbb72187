//! A mail as HTML. Mail programs drop style sheets and SVG, so its styles are inline.

use askama::Template;

use super::blocks::{Block, MailBody};
use crate::engine::{Prose, Seat, SeatInfo, Span, Tone};
use crate::render::{diagram, letter};

/// The Content-ID of the map.
pub const MAP_ID: &str = "map@chancery.invalid";

// The site's colours by day.
const INK: &str = "#261e17";
const FADED: &str = "#625442";
const RUBRIC: &str = "#932018";
const RULE: &str = "#d5c7a7";
const TINT: &str = "#efe5cd";
const MONO: &str = "font-family:Menlo,Consolas,monospace;font-size:14px";

#[derive(Template)]
#[template(path = "mail/body.html")]
pub struct Html<'a> {
    pub body: &'a MailBody,
    pub has_map: bool,
}

#[derive(Template)]
#[template(path = "mail/prose.html")]
struct ProseHtml<'a> {
    prose: &'a Prose,
    seats: &'a [SeatInfo],
}

impl askama::filters::HtmlSafe for ProseHtml<'_> {}

impl Html<'_> {
    fn prose<'a>(&'a self, prose: &'a Prose) -> ProseHtml<'a> {
        let seats = &self.body.seats;
        ProseHtml { prose, seats }
    }
}

impl ProseHtml<'_> {
    fn colour(&self, seat: &Seat, words: &str) -> &str {
        let info = self.seats.get(seat.index());
        let arms = info.and_then(|info| info.arms(words).next());
        arms.map_or(INK, |arms| arms.colour)
    }
}
