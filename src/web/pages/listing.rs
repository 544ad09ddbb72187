//! One game in a list of games.

use askama::Template;
use askama::filters::HtmlSafe;

use super::parts::{Roster, Zone};
use super::status::Waiting;
use crate::paths;
use crate::service::{Listing, Overview};

#[derive(Template)]
#[template(path = "parts/listing.html")]
pub struct GameLine<'a> {
    pub game: &'a Overview,
    pub zone: &'a Zone,
    /// What waits there for the reader, in a list of their own games.
    pub mine: Option<&'a Listing>,
}

impl HtmlSafe for GameLine<'_> {}

impl GameLine<'_> {
    fn roster(&self) -> Roster<'_> {
        Roster::of(self.game)
    }
}
