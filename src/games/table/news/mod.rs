//! What happened at a table, as facts. [`narrate`] and [`working`] put it into words.
//! They read the pack for names, and decide nothing.

mod counters;
mod narrate;
mod working;

use std::collections::BTreeSet;

use super::layout::{Made, Placed};
use super::order::Shot;
use super::run::{Argument, Change, Line, Stop};
use super::state::{Card, Round};
use crate::engine::{Prose, Seat, Seats};

pub use counters::described;
pub use working::slot_title;

pub enum News {
    VoteOpened,
    Voted(Seat, BTreeSet<String>),
    Deadlock(String),
    Counted {
        option: String,
        votes: usize,
    },

    PhaseBegan {
        turn: u32,
        phase: usize,
    },
    Reminder(String),
    MoreReminders(usize),
    Done(Seat),
    Undone(Seat),
    PhaseCutShort,
    Over {
        from: Seat,
        to: Seats,
        why: Option<String>,
    },
    Moved {
        seat: Seat,
        made: Made,
        why: Option<String>,
    },
    /// For the seat that has just moved them.
    TheseFaceDown(Vec<Placed>),
    MoveLapsed(Seat),
    HadFaceDown(Seat, Vec<Placed>),
    /// With the arguments of any one shot, for those that all share.
    Volley {
        seat: Seat,
        action: usize,
        place: Option<String>,
        shared: Vec<Argument>,
    },

    Did(Seat, Act),
    DidInSecret {
        seat: Seat,
        number: u32,
        is_roll: bool,
    },
    Line(Line),
    Void {
        stop: Stop,
        dice: Vec<u32>,
    },
    Edited {
        change: Change,
        why: Option<String>,
    },
    ChangedInSecret {
        seat: Seat,
        number: u32,
    },
    Shown {
        seat: Seat,
        number: u32,
        turn: u32,
    },
    /// One line of a secret or of sealed orders, now open.
    Retold(Prose),

    Drew {
        seat: Seat,
        deck: usize,
        cards: u32,
    },
    DrewThese(Vec<Card>),
    LaidDown {
        seat: Seat,
        card: Card,
        played: bool,
    },
    Passed {
        from: Seat,
        to: Seat,
        deck: usize,
    },
    PassedThis {
        from: Seat,
        to: Seat,
        card: Card,
    },
    Reshuffled {
        deck: usize,
        cards: u32,
    },

    RoundOpened(Seat, Round),
    Filed(Seat, u32),
    Rewrote(u32),
    RoundCutShort(u32),
    RoundRevealed(Round),
    OrdersOf {
        seat: Seat,
        any: bool,
    },

    WouldEnd(Seat),
    PlaysOn(Seat),
    EndedByAgreement,
    EndedByHost,
    EndedByTime,
    Won(Seats),
    SecretsOpened,
    Held(Seat, Vec<Card>),
}

pub enum Act {
    Action(usize, Vec<Argument>),
    Shot(usize, Shot),
    /// The dice as written, and what they are for.
    Roll(String, Option<String>),
}
