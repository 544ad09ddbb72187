//! The refereed table for boxed games: its formulas, its packs and its secrets.
//!
//! The shipped packs' sums are in `tests/cases/table/`.

mod formulas;
mod packs;
mod play;
mod shipped;
mod work;

use std::sync::Arc;

use chancery::engine::{Applied, Entry, FileError, FileText, Options, Ruleset, Seat};
use chancery::games;

use crate::properties::table::{Order, Table};

pub const EVERYTHING: &str = include_str!("everything.toml");

const NORTH: Seat = Seat(0);
const SOUTH: Seat = Seat(1);
const EAST: Seat = Seat(2);

fn load(pack: &str, options: &str) -> Result<Arc<dyn Ruleset>, FileError> {
    let options: Options = serde_json::from_str(options).unwrap();
    games::find("table")?.load(&FileText::decode(pack.as_bytes())?, &options)
}

/// A pack of two seats, with `rest` from its fourth line on.
fn pack(rest: &str) -> String {
    format!("format = 1\nid = \"test\"\nseats = [\"north\", \"south\"]\n{rest}")
}

impl Table {
    fn of(pack: &str) -> Self {
        Self::new(&load(pack, "{}").unwrap(), 1812)
    }

    #[track_caller]
    fn send(&mut self, seat: Seat, text: &str) -> Applied {
        self.give(&Order::new(seat, text))
    }

    /// The refusal of an order, which must have changed nothing.
    #[track_caller]
    fn refusal(&mut self, seat: Seat, text: &str) -> String {
        let before = self.game.snapshot();
        let refusal = self.try_to(&Order::new(seat, text)).unwrap_err();
        assert_eq!(self.game.snapshot(), before);
        refusal.to_string()
    }

    #[track_caller]
    fn host(&mut self, text: &str) -> Applied {
        let text = text.to_owned();
        self.game.apply(&Entry::Host { text }).unwrap()
    }

    /// A key of the position as `reader` sees it, or "unseen".
    fn key(&self, reader: Option<Seat>, key: &str) -> String {
        let position = self.game.view(reader).position();
        position
            .get(key)
            .map_or("unseen".to_owned(), ToString::to_string)
    }
}

/// What `reader` is told, an event a line.
fn told(applied: &Applied, reader: Option<Seat>) -> String {
    let events = applied
        .events
        .iter()
        .filter(|it| it.audience.includes(reader));
    events
        .map(|it| it.prose.to_string())
        .collect::<Vec<_>>()
        .join("\n")
}
