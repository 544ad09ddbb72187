//! One game in a list of games.

use askama::Template;
use askama::filters::HtmlSafe;

use super::parts::{self, Cast};
use super::status;
use crate::engine::Prose;
use crate::office::{Listing, Overview};
use crate::prose;
use crate::web::paths;

#[derive(Template)]
#[template(path = "parts/listing.html")]
pub struct GameLine<'a> {
    pub game: &'a Overview,
    /// What waits there for the reader, in a list of their own games.
    pub mine: Option<&'a Listing>,
}

impl HtmlSafe for GameLine<'_> {}

impl GameLine<'_> {
    fn cast(&self) -> Cast<'_> {
        Cast::of(self.game)
    }

    fn state(&self) -> Prose {
        let Some(play) = &self.game.play else {
            let chairs = &self.game.chairs;
            let taken = chairs.iter().filter(|it| it.occupant.is_some()).count();
            return prose![taken, " of ", chairs.len(), " seats taken"];
        };
        match play.winners {
            Some(winners) => status::outcome(self.cast(), winners).into(),
            None => prose![
                play.view.phase().title,
                ", waiting for ",
                self.cast().names(play.awaiting)
            ],
        }
    }
}
