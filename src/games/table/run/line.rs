//! The working of a run, as players are shown it.

use super::Change;
use crate::games::table::formula::Worked;

/// One line of the working.
#[derive(Clone, Debug)]
pub enum Line {
    Result {
        label: String,
        worked: Worked,
    },
    /// It has no working if that is a secret.
    Change(Change, Option<Worked>),
    /// Dice that no other line shows.
    Dice(Vec<u32>),
    Lookup {
        key: Worked,
        verdict: Verdict,
    },
    GaveUp,
    Says(String),
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Row(String),
    /// The row may come up only once, and has.
    Repeat(String),
    Reroll(String),
    NoRow,
    /// The action has a key and no rows.
    Bare,
}
