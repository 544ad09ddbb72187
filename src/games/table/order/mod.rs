//! The orders of a table. `parse` reads a line with the names in a `Vocabulary`.
//!
//! It consults the pack, and never the position.

mod arguments;
mod counters;
mod dice;
mod parse;
mod remark;
mod sealed;
mod verb;
mod vocabulary;
mod volley;

use std::collections::BTreeSet;

use super::formula::Formula;
use super::layout::Move;
use super::run::Argument;
use super::text::Label;
use crate::engine::{Refusal, Seat, Seats};

pub use sealed::{counters_named, sealed_move};
pub use verb::Verb;
pub use vocabulary::Vocabulary;

/// The longest reason or topic.
pub const REMARK_CHARS: usize = 200;
/// The most characters, and the most lines, in one seat's sealed orders.
pub const FILING_CHARS: usize = 1500;
const FILING_LINES: usize = 100;

pub const MAX_SHOTS: usize = 12;

type Read<T> = Result<T, Refusal>;

pub enum Order {
    Vote(BTreeSet<String>),
    Done,
    Undone,
    Do(usize, Vec<Argument>),
    Roll(Throw),
    Show(u32),
    Edit(Edit),
    Draw {
        deck: usize,
        cards: u32,
    },
    Play(CardName),
    Discard(CardName),
    Pass(CardName, Seat),
    Seal(Seats, Option<String>),
    /// No lines are filed as "nothing".
    File(Option<u32>, Vec<String>),
    End,
    Continue,
    /// With no seat, to the only other.
    Over(Option<Seat>, Option<String>),
    Volley(Volley),
    Move(Move),
}

pub enum HostOrder {
    Next,
    Close(u32),
    Shuffle(usize),
    Edit(Edit),
    End(Seats),
}

/// One action, taken once for each shot.
pub struct Volley {
    pub action: usize,
    pub place: Option<String>,
    pub shots: Vec<Shot>,
}

#[derive(Clone)]
pub struct Shot {
    pub firer: String,
    pub target: String,
    /// All of the action's, the shared ones too.
    pub arguments: Vec<Argument>,
}

pub struct Throw {
    pub formula: Formula,
    /// As it was written.
    pub text: String,
    pub secret: bool,
    pub why: Option<String>,
}

/// A change to a value, made by hand.
pub struct Edit {
    pub tracker: usize,
    pub label: Option<Label>,
    pub amount: Amount,
    pub why: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Amount {
    To(i64),
    By(i64),
}

/// A card's name without its case and accents, and its deck if that was given.
pub struct CardName {
    pub name: String,
    pub deck: Option<usize>,
}
