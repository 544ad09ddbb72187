//! A game's seats and rules, for templates that show a seat's name or shield, or link to a rule.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::drawing::shields;
use crate::engine::{About, Guide, Prose, Refusal, Rule, Seat, SeatInfo, Seats, Span};
use crate::paths;
use crate::service::{GameId, Overview};

#[derive(Clone, Copy)]
pub struct Roster<'a> {
    pub about: &'static About,
    pub guide: &'static Guide,
    pub seats: &'a [SeatInfo],
    /// `None` for a game that is yet to be hosted.
    pub game: Option<&'a GameId>,
    /// Whether the game's rules are in a box, so that ours are only a guide to the table.
    pub boxed: bool,
}

/// A seat's shield, or one for each of its powers. It is only a picture: a name must stand beside it.
#[derive(Template)]
#[template(path = "parts/arms.html")]
pub struct SeatShield<'a> {
    seat: Option<&'a SeatInfo>,
    /// The words that name it, which may single out one of its powers.
    words: &'a str,
}

#[derive(Template)]
#[template(path = "parts/rule.html")]
pub struct RuleLink {
    rules: String,
    number: &'static str,
    boxed: bool,
}

#[derive(Template)]
#[template(path = "parts/refusal.html")]
pub struct RefusalText<'a> {
    roster: Roster<'a>,
    refusal: Refusal,
}

/// Text in which each of the game's terms tells its meaning when it is pressed.
#[derive(Template)]
#[template(path = "parts/glossed.html")]
pub struct Glossed<'a> {
    pieces: Vec<(&'a str, Option<&'a str>)>,
}

impl HtmlSafe for SeatShield<'_> {}
impl HtmlSafe for RuleLink {}
impl HtmlSafe for Glossed<'_> {}
impl HtmlSafe for RefusalText<'_> {}

impl<'a> Roster<'a> {
    pub fn of(game: &'a Overview) -> Self {
        Self {
            about: game.about(),
            guide: game.rules().guide(),
            seats: game.seats(),
            game: Some(&game.id),
            boxed: game.edition().is_some(),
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

    /// Whether a list of the seats would gain anything by giving each one's aim.
    pub fn aims_differ(self) -> bool {
        self.seats.windows(2).any(|pair| pair[0].aim != pair[1].aim)
    }

    pub fn arms(self, seat: Seat) -> SeatShield<'a> {
        self.arms_beside(seat, self.name(seat))
    }

    pub fn arms_beside(self, seat: Seat, words: &'a str) -> SeatShield<'a> {
        let seat = self.info(seat);
        SeatShield { seat, words }
    }

    /// "the North, East and West", within a sentence.
    pub fn names(self, seats: Seats) -> Prose {
        let infos = Vec::from_iter(seats.iter().filter_map(|seat| self.info(seat)));
        // A seat of several powers may have an "and" of its own.
        let last = match infos.iter().any(|it| it.in_sentence.contains(" and ")) {
            true => "as well as",
            false => "and",
        };
        Prose::list(infos.into_iter().map(SeatInfo::mention), last)
    }

    /// "North, East and West", as a label.
    pub fn labels(self, seats: Seats) -> Prose {
        let named = |seat| Span::Seat(seat, self.name(seat).to_owned());
        Prose::list(seats.iter().map(named), "and")
    }

    /// The rules, with a way back to this game.
    pub fn rules_url(self) -> String {
        let from = self.game.map(|id| format!("?game={id}"));
        format!("/rules/{}{}", self.about.id, from.unwrap_or_default())
    }

    pub fn glossed(self, text: &'a str) -> Glossed<'a> {
        Glossed {
            pieces: self.guide.glossed(text),
        }
    }

    /// A power's primer or, in a game with none, the rules.
    pub fn how_to_play(self, seat: Seat) -> String {
        match self.game.filter(|_| !self.guide.primers.is_empty()) {
            Some(game) => format!("{}/primer?power={}", paths::game(game), self.id(seat)),
            None => self.rules_url(),
        }
    }

    pub fn rule(self, rule: &Rule) -> RuleLink {
        RuleLink {
            rules: self.rules_url(),
            number: rule.0,
            boxed: self.boxed,
        }
    }

    pub fn refusal(self, refusal: &Refusal) -> RefusalText<'a> {
        RefusalText {
            roster: self,
            refusal: refusal.clone(),
        }
    }
}
