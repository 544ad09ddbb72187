//! A game's seats and rules: what it takes to draw anything that names them.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::{About, Prose, Refusal, Rule, Seat, SeatInfo, Seats, Span};
use crate::office::Overview;

#[derive(Clone, Copy)]
pub struct Cast<'a> {
    pub about: &'static About,
    pub seats: &'a [SeatInfo],
}

/// A seat's shield. It is only a picture: a name must stand beside it.
#[derive(Template)]
#[template(path = "parts/arms.html")]
pub struct Arms<'a> {
    seat: Option<&'a SeatInfo>,
}

#[derive(Template)]
#[template(path = "parts/rule.html")]
pub struct RuleLink {
    game: &'static str,
    number: &'static str,
}

#[derive(Template)]
#[template(path = "parts/refusal.html")]
pub struct RefusalText<'a> {
    cast: Cast<'a>,
    refusal: Refusal,
}

impl HtmlSafe for Arms<'_> {}
impl HtmlSafe for RuleLink {}
impl HtmlSafe for RefusalText<'_> {}

impl<'a> Cast<'a> {
    pub fn of(game: &'a Overview) -> Self {
        Self {
            about: game.about(),
            seats: game.seats(),
        }
    }

    pub fn info(self, seat: Seat) -> Option<&'a SeatInfo> {
        self.seats.get(seat.index())
    }

    /// The seat that an address or a form names.
    pub fn find(self, id: &str) -> Option<Seat> {
        let found = self.seats.iter().find(|info| info.id == id);
        found.map(|info| info.seat)
    }

    pub fn id(self, seat: Seat) -> &'a str {
        self.info(seat).map_or("", |info| &info.id)
    }

    pub fn name(self, seat: Seat) -> &'a str {
        self.info(seat).map_or("", |info| &info.name)
    }

    pub fn arms(self, seat: Seat) -> Arms<'a> {
        let seat = self.info(seat);
        Arms { seat }
    }

    /// "North, East and West", each name marked as its seat's.
    pub fn names(self, seats: Seats) -> Prose {
        let named = |seat| Span::Seat(seat, self.name(seat).to_owned());
        Prose::list(seats.iter().map(named), "and")
    }

    pub fn rule(self, rule: &Rule) -> RuleLink {
        RuleLink {
            game: self.about.id,
            number: rule.0,
        }
    }

    pub fn refusal(self, refusal: &Refusal) -> RefusalText<'a> {
        RefusalText {
            cast: self,
            refusal: refusal.clone(),
        }
    }
}
