//! One game in a list of games.

use askama::Template;
use askama::filters::HtmlSafe;

use super::parts::{Roster, Zone};
use super::status::Waiting;
use crate::engine::list;
use crate::paths;
use crate::service::{Listing, Overview, SeatStatus, Status};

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
    /// The people in it, but for the reader.
    fn players(&self) -> String {
        let others = self
            .game
            .seat_statuses
            .iter()
            .filter(|it| Some(it.info.seat) != self.game.seat);
        let is_hidden = self.game.anonymous && self.game.status != Status::Finished;
        list(
            others.filter_map(SeatStatus::player).filter(|_| !is_hidden),
            "and",
        )
    }

    fn roster(&self) -> Roster<'_> {
        Roster::of(self.game)
    }
}
