//! The summary that stands at the top of a seat's page until its next order.

use askama::Template;
use askama::filters::HtmlSafe;

use super::frame::GameFrame;
use crate::engine::{Prose, count};
use crate::service::CatchUp;

#[derive(Template)]
#[template(path = "game/catch_up.html")]
pub struct CatchUpNotice<'a> {
    frame: &'a GameFrame,
    catch_up: CatchUp,
    pub lines: Vec<Prose>,
}

impl HtmlSafe for CatchUpNotice<'_> {}

impl<'a> CatchUpNotice<'a> {
    pub fn new(frame: &'a GameFrame, catch_up: CatchUp) -> Self {
        Self {
            frame,
            lines: catch_up.lines(),
            catch_up,
        }
    }

    /// What waits besides the question, each with where it is.
    fn waiting(&self) -> Vec<(String, String)> {
        let open = self
            .frame
            .deals()
            .zip(self.frame.game.seat)
            .map(|(deals, seat)| deals.unanswered(seat));
        let first = open.iter().flatten().next().map_or("", |(code, _)| code);
        let offers = (
            self.frame.game.offers_awaiting() as u32,
            "offer",
            format!("#offer-{first}"),
        );
        let unread = (
            self.frame.conversations.iter().map(|it| it.unread).sum(),
            "unread message",
            self.frame.url("/letters"),
        );
        let waiting = [offers, unread]
            .into_iter()
            .filter(|(number, ..)| *number > 0);
        waiting
            .map(|(number, noun, url)| (count(number, noun), url))
            .collect()
    }
}
