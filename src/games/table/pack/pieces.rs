//! A pack's board and its counters.

use serde::{Deserialize, Serialize};

use super::phrases::Phrases;
use crate::engine::board::Board;
use crate::engine::drawing::Point;
use crate::engine::{Digest, Seat};
use crate::games::table::text::{self, Label};

pub struct GameBoard {
    pub sheet: Board,
    /// One for each of the sheet's named places.
    pub names: Vec<Label>,
    pub by_name: Phrases<usize>,
}

#[derive(Default)]
pub struct CounterSet {
    pub kinds: Vec<CounterKind>,
    pub all: Vec<Counter>,
    /// The counters that each name could mean, in their order.
    pub by_name: Phrases<Vec<CounterId>>,
}

/// What the copies of one counter share.
pub struct CounterKind {
    /// With none it is a marker, which any seat can place.
    pub side: Option<Seat>,
    pub label: String,
    /// Its label, with its side and its figures if other counters make those necessary.
    pub name: String,
    pub front: CounterFace,
    pub back: Option<CounterFace>,
    pub start: Option<Label>,
}

pub struct CounterFace {
    pub figures: String,
    pub picture: Option<Digest>,
}

pub struct Counter {
    pub kind: usize,
    /// Which copy it is, if there are several.
    pub number: Option<u32>,
    /// No other has it.
    pub name: String,
}

/// A place in [`CounterSet::all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct CounterId(pub u16);

impl GameBoard {
    /// A named place or a cell: its name as it is written, and its point.
    pub fn find(&self, name: &str) -> Option<(Label, Point)> {
        if let Some(&index) = self.by_name.get(name) {
            return Some((self.names[index].clone(), self.sheet.places[index]));
        }
        let (name, at) = self.sheet.grid.as_ref()?.find(name)?;
        Some((Label::new(&name).ok()?, at))
    }
}

impl CounterSet {
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = CounterId> + use<> {
        (0..self.all.len() as u16).map(CounterId)
    }

    pub fn get(&self, id: CounterId) -> &Counter {
        &self.all[usize::from(id.0)]
    }

    pub fn kind(&self, id: CounterId) -> &CounterKind {
        &self.kinds[self.get(id).kind]
    }
}

impl CounterKind {
    pub fn face(&self, flipped: bool) -> &CounterFace {
        self.back
            .as_ref()
            .filter(|_| flipped)
            .unwrap_or(&self.front)
    }
}

/// A name without the signs that would mean something in an order.
pub fn in_orders(name: &str) -> String {
    text::words(name).join(" ")
}
