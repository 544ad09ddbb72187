//! What all pages of one game share: the visitor's view of it, its tabs and its URLs.

use super::parts::{Roster, Zone};
use super::status::Waiting;
use crate::engine::{Audience, Deals, Refusal, Seat, Seats};
use crate::paths;
use crate::service::{Conversation, Overview, Result, Service, Status, Time, Visitor};

pub struct GameFrame {
    pub visitor: Visitor,
    pub game: Overview,
    pub conversations: Vec<Conversation>,
    pub zone: Zone,
    pub now: Time,
    /// Where this page can be asked for again.
    pub address: String,
    section: Section,
}

#[derive(PartialEq, Eq)]
pub enum Section {
    Game,
    /// One of the game's pages of tables, by its id.
    Tables(String),
    Forecast,
    History,
    Primer,
    Deal,
    Standing,
    Letters,
    Reports,
    Rulebook,
    Players,
    Leave,
    Desk,
}

pub struct Tab {
    pub label: &'static str,
    pub url: String,
    pub current: bool,
    /// How many things wait there for the visitor.
    pub count: usize,
}

impl Section {
    fn path(&self) -> String {
        let path = match self {
            Self::Game => "",
            Self::Tables(id) => return format!("/tables/{id}"),
            Self::Forecast => "/forecast",
            Self::History => "/history",
            Self::Primer => "/primer",
            Self::Deal => "/deal",
            Self::Standing => "/standing",
            Self::Letters => "/letters",
            Self::Reports => "/reports",
            Self::Rulebook => "/rulebook",
            Self::Players => "/players",
            Self::Leave => "/leave",
            Self::Desk => "/desk",
        };
        path.to_owned()
    }
}

impl GameFrame {
    pub async fn load(service: &Service, visitor: Visitor, section: Section) -> Result<Self> {
        Ok(Self {
            game: service.overview(&visitor).await?,
            conversations: service.messages().conversations(&visitor).await?,
            zone: Zone::from(visitor.zone()),
            now: service.now(),
            address: paths::game(visitor.game()) + &section.path(),
            visitor,
            section,
        })
    }

    pub fn roster(&self) -> Roster<'_> {
        Roster::of(&self.game)
    }

    /// An address within the game.
    pub fn url(&self, rest: &str) -> String {
        paths::game(&self.game.id) + rest
    }

    /// Where a form is sent. It names its seat, in case another tab has switched to another.
    pub fn action(&self, rest: &str) -> String {
        match self.game.seat {
            Some(seat) if self.visitor.seats().len() > 1 => self.action_as(seat, rest),
            _ => self.url(rest),
        }
    }

    pub fn action_as(&self, seat: Seat, rest: &str) -> String {
        format!("{}?as={}", self.url(rest), self.roster().id(seat))
    }

    pub fn poll(&self) -> String {
        self.url("/version")
    }

    /// What the script files a draft under: no other game or seat shares it.
    pub fn draft_name(&self, form: &str) -> String {
        let seat = self.game.seat.map_or("", |seat| self.roster().id(seat));
        format!("{}/{seat}/{form}", self.game.id)
    }

    pub fn is_home(&self) -> bool {
        self.section == Section::Game
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        self.game.is_turn_of(seat)
    }

    /// Whether the visitor has a seat, and an order from it would be heard.
    pub fn can_order(&self) -> bool {
        let seat = self.game.seat;
        seat.is_some_and(|seat| self.game.takes_orders_from(seat))
    }

    /// Why a seat in a game that is under way can give no order now.
    pub fn why_no_orders(&self) -> Option<Refusal> {
        let reason = match self.game.status {
            _ if self.can_order() => return None,
            Status::Seating | Status::Finished => return None,
            Status::Paused => "The game is paused",
            Status::Playing => "A bot plays your seat until the moderator hands it back",
        };
        Some(Refusal::new(reason))
    }

    pub fn waiting(&self) -> Waiting<'_> {
        Waiting::in_full(&self.game, &self.zone)
    }

    /// Whether the page says for itself where the game stands, or is not about the present.
    pub fn has_own_status(&self) -> bool {
        matches!(
            self.section,
            Section::Game | Section::Desk | Section::History | Section::Primer
        )
    }

    pub fn seeks_stand_in(&self) -> bool {
        self.game
            .seat
            .is_some_and(|seat| self.game.seat_statuses[seat.index()].advertised)
    }

    pub fn my_turn(&self) -> bool {
        self.game.seat.is_some_and(|seat| self.awaits(seat))
    }

    pub fn other_seats(&self) -> Vec<Seat> {
        let held = self.visitor.seats().iter();
        let is_played = |seat| self.game.sandbox.is_none() || self.game.people().contains(seat);
        held.filter(|&seat| Some(seat) != self.game.seat && is_played(seat))
            .collect()
    }

    /// In a new sandbox, bots wait for its owner's first move.
    pub fn waits_for_bots(&self) -> bool {
        self.game
            .awaiting()
            .iter()
            .all(|seat| !self.game.people().contains(seat))
    }

    /// Whether the game can have a sandbox.
    pub fn can_be_copied(&self) -> bool {
        self.game.play.is_some() && self.game.edition().is_none()
    }

    /// The visitor's correspondents in a conversation.
    pub fn others_in(&self, audience: Audience) -> Seats {
        match (audience, self.game.seat) {
            (Audience::Only(seats), Some(me)) => seats.without(me),
            _ => Seats::NONE,
        }
    }

    /// A conversation's address, with any more fields for its query.
    pub fn conversation_url(&self, audience: Audience, more: &[(&str, &str)]) -> String {
        let to = self
            .others_in(audience)
            .iter()
            .map(|seat| self.roster().id(seat));
        paths::conversation(&self.game.id, to, more)
    }

    pub fn deals(&self) -> Option<&dyn Deals> {
        self.game.play.as_ref()?.view.deals()
    }

    pub fn can_deal(&self) -> bool {
        self.can_order() && self.deals().is_some_and(|deals| deals.open().is_ok())
    }

    pub fn can_leave_orders(&self) -> bool {
        let play = self.game.play.as_ref();
        play.is_some_and(|play| play.winners.is_none() && play.view.standing().is_some())
    }

    pub fn unread(&self, audience: Audience) -> u32 {
        let mut all = self.conversations.iter();
        let found = all.find(|found| found.audience == audience);
        found.map_or(0, |found| found.unread)
    }

    pub fn tabs(&self) -> Vec<Tab> {
        let tab = |label, section: Section, count| Tab {
            label,
            url: self.url(&section.path()),
            current: section == self.section,
            count,
        };
        let asked = usize::from(self.my_turn()) + self.game.offers_awaiting();
        let unread = self.conversations.iter().map(|it| it.unread as usize).sum();
        let mut tabs = vec![tab(
            "Game",
            Section::Game,
            if self.is_home() { 0 } else { asked },
        )];
        let table_pages = self
            .game
            .play
            .iter()
            .flat_map(|play| play.view.table_pages());
        tabs.extend(table_pages.map(|&(id, title)| tab(title, Section::Tables(id.to_owned()), 0)));

        if self.can_leave_orders() || self.section == Section::Standing {
            tabs.push(tab("Standing orders", Section::Standing, 0));
        }
        let deals = self.game.seat.is_some() && self.game.edition().is_none();
        let mut letters = tab(
            match (deals, &self.game.sandbox) {
                (_, Some(_)) => "Deals",
                (true, None) => "Letters and deals",
                (false, None) => "Letters",
            },
            Section::Letters,
            unread,
        );
        letters.current |= self.section == Section::Deal;
        tabs.push(letters);
        tabs.push(tab("Reports", Section::Reports, 0));
        if self.game.play.is_some() {
            tabs.push(tab("History", Section::History, 0));
        }
        let has_rulebook = self.game.edition().is_some();
        if has_rulebook {
            tabs.push(tab("Rulebook", Section::Rulebook, 0));
        }
        tabs.push(Tab {
            label: if has_rulebook { "Guide" } else { "Rules" },
            url: self.roster().rules_url(),
            current: false,
            count: 0,
        });
        if self.visitor.is_moderator() {
            tabs.push(tab("Desk", Section::Desk, 0));
        }
        tabs
    }
}
