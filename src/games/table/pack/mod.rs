//! A pack, once it is known to be sound. `docs/packs.md` describes the file.
//!
//! [`file`] is the TOML as written, and [`load`] turns that into the types here or names an error.

mod action;
mod calendar;
mod file;
mod load;
mod phrases;
mod pieces;
mod seats;
pub mod shipped;

use std::ops::Range;
use std::sync::LazyLock;

use super::formula::Formula;
use crate::engine::editor::Editor;
use crate::engine::{ArticleKind, Edition, FileText, Seat, SeatInfo, Seats};

pub use action::{
    Action, Input, InputKind, Limit, Lookup, Piece, Requirement, Row, Sentence, Step, titled,
};
pub use calendar::Calendar;
pub use pieces::{Counter, CounterFace, CounterId, CounterKind, CounterSet, GameBoard, in_orders};
pub use seats::MAX_SEATS;

pub struct Pack {
    pub id: String,
    pub edition: Edition,
    pub seats: Vec<SeatInfo>,
    pub host_names_seats: bool,
    pub calendar: Option<Calendar>,
    pub last_turn: Option<u32>,
    /// There is at least one.
    pub phases: Vec<Phase>,
    pub rules: Vec<Entry>,
    pub trackers: Vec<Tracker>,
    pub decks: Vec<Deck>,
    pub actions: Vec<Action>,
    /// Without one, counters go to whatever places the players name.
    pub board: Option<GameBoard>,
    pub counters: CounterSet,
}

pub struct Phase {
    pub id: String,
    pub title: String,
    /// The title of the phases in a row with which it makes one wait.
    pub gather: Option<String>,
    pub seats: Seats,
    pub when: Option<Formula>,
    pub start: Vec<StartStep>,
    /// Whether its `start` can roll a die.
    pub rolls: bool,
    pub reminders: Vec<Reminder>,
}

/// A step that runs as a phase begins.
pub struct StartStep {
    pub step: Step,
    /// Whether it needs an actor, and so runs once for each of the phase's seats.
    pub for_each_seat: bool,
}

pub struct Reminder {
    pub when: Option<Formula>,
    pub text: String,
}

/// An entry of the rulebook.
pub struct Entry {
    pub id: String,
    pub kind: ArticleKind,
    pub title: String,
    pub text: String,
    pub reference: String,
    pub when: Option<Formula>,
    pub requires: Vec<String>,
    pub excludes: Vec<String>,
}

pub struct Tracker {
    pub id: String,
    pub title: String,
    pub scope: Scope,
    pub start: Option<Formula>,
    pub min: i64,
    pub max: i64,
    pub secret: bool,
    /// What its labels are, such as "Area", if it has a value for each.
    pub keyed: Option<String>,
    pub when: Option<Formula>,
    /// It is the pack's own bookkeeping, which players are not shown.
    pub hidden: bool,
    /// The seats for which a seat tracker is shown.
    pub seats: Seats,
    /// Words for 0, 1 and so on.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    #[default]
    Global,
    Seat,
}

pub struct Deck {
    pub id: String,
    pub title: String,
    /// Each name, and how many cards have it.
    pub faces: Vec<(String, u32)>,
}

pub fn editor() -> &'static Editor {
    static EDITOR: LazyLock<Editor> =
        LazyLock::new(|| Editor::built_in(include_str!("../../../../data/editors/table.toml")));
    &EDITOR
}

impl Pack {
    pub fn everyone(&self) -> Seats {
        self.seats.iter().map(|info| info.seat).collect()
    }

    pub fn info(&self, seat: Seat) -> &SeatInfo {
        &self.seats[seat.index()]
    }

    pub fn seat(&self, id: &str) -> Option<Seat> {
        let found = self.seats.iter().find(|info| same_id(&info.id, id));
        found.map(|info| info.seat)
    }

    /// A word of an input's list as players read it: a seat's id stands for its name.
    pub fn spelt_out<'a>(&'a self, word: &'a str) -> &'a str {
        self.seat(word).map_or(word, |seat| &self.info(seat).name)
    }

    pub fn options(&self) -> impl Iterator<Item = &Entry> + Clone {
        (self.rules.iter()).filter(|entry| entry.kind == ArticleKind::Option)
    }

    pub fn option(&self, id: &str) -> Option<&Entry> {
        self.options().find(|option| same_id(&option.id, id))
    }

    /// The titles of some options, in the pack's order.
    pub fn option_titles<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> Vec<&str> {
        let ids: Vec<_> = ids.into_iter().collect();
        let chosen = self.options().filter(|option| ids.contains(&&option.id));
        chosen.map(|option| option.title.as_str()).collect()
    }

    /// A tracker and its place among them.
    pub fn tracker(&self, id: &str) -> Option<(usize, &Tracker)> {
        self.trackers.iter().enumerate().find(|(_, it)| it.id == id)
    }

    /// The votes that turn an option on: over half of all seats.
    pub fn majority(&self) -> usize {
        self.seats.len() / 2 + 1
    }

    /// "Turn 3, Supply"
    pub fn phase_title(&self, turn: u32, phase: usize) -> String {
        match &self.phases[..] {
            [_] => self.turn_title(turn),
            phases => format!("{}, {}", self.turn_title(turn), phases[phase].wait_title()),
        }
    }

    /// The place of a phase, and of those after it that are gathered with it.
    pub fn gathered_from(&self, phase: usize) -> Range<usize> {
        let gather = &self.phases[phase].gather;
        let more = self.phases[phase + 1..]
            .iter()
            .take_while(|it| gather.is_some() && it.gather == *gather);
        phase..phase + 1 + more.count()
    }

    /// "Turn 3", or "March 1805 (turn 3)".
    pub fn turn_title(&self, turn: u32) -> String {
        match &self.calendar {
            Some(calendar) => format!("{} (turn {turn})", calendar.date(turn)),
            None => format!("Turn {turn}"),
        }
    }
}

impl Phase {
    /// That of the wait which it is, or is part of.
    pub fn wait_title(&self) -> &str {
        self.gather.as_deref().unwrap_or(&self.title)
    }
}

impl Tracker {
    pub fn is_of_seats(&self) -> bool {
        self.scope == Scope::Seat
    }

    /// The seat of a seat tracker that only one seat has. Its id alone then names that value.
    pub fn sole_seat(&self) -> Option<Seat> {
        let sole = self.is_of_seats() && self.seats.len() == 1;
        self.seats.iter().next().filter(|_| sole)
    }

    /// Whose values it has: each seat's, or nobody's.
    pub fn holders(&self, seats: Seats) -> Vec<Option<Seat>> {
        match self.scope {
            Scope::Global => vec![None],
            Scope::Seat => seats.iter().map(Some).collect(),
        }
    }

    /// A value as players read it.
    pub fn shown(&self, value: i64) -> String {
        let name = usize::try_from(value)
            .ok()
            .and_then(|at| self.names.get(at));
        name.cloned().unwrap_or_else(|| value.to_string())
    }
}

/// Whether a file has a pack's keys, and names no game.
pub fn is_pack(text: &FileText) -> bool {
    let keys = text.parse::<toml::Table>().unwrap_or_default();
    !keys.contains_key("game")
        && ["format", "seats"]
            .iter()
            .any(|key| keys.contains_key(*key))
}

/// After `@` a hyphen would be a minus, so an underscore may stand for it.
fn same_id(a: &str, b: &str) -> bool {
    let plain = |c| if c == '-' { '_' } else { c };
    a.chars().map(plain).eq(b.chars().map(plain))
}
