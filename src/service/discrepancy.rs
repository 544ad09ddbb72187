//! The ways in which a replay can disagree with a stored or exported game.

use crate::engine::{FileError, Refusal};

/// The first thing in a record that does not hold. Entries are counted from 1.
#[derive(Debug, thiserror::Error)]
pub enum Discrepancy {
    #[error("it has format {0}, which this version of Chancery does not know")]
    Format(u32),
    #[error("the game is not finished, so its secret and its orders are not in the file")]
    Unfinished,
    #[error("its rules cannot be loaded: {0}")]
    Rules(FileError),
    #[error("its seats are not those of its scenario")]
    Seats,
    #[error("the secret is not the one that was committed to")]
    Commitment,
    #[error("the journal does not begin with the start of the game")]
    NoStart,
    #[error("the hash chain breaks at entry {0}")]
    Chain(usize),
    #[error("entry {0} is against the rules: {1}")]
    Illegal(usize, Refusal),
    #[error("the dice of entry {0} do not follow from the seed")]
    Dice(usize),
    #[error("the reports show other dice than were rolled")]
    Reports,
    #[error("the orders lead to another result than the file gives")]
    Result,
    #[error("the journal leads to another position than is stored")]
    Snapshot,
    #[error("the checksum is wrong: a name, a post or a report has been changed")]
    Checksum,
}

impl Discrepancy {
    pub(in crate::service) fn unless(self, holds: bool) -> Result<(), Self> {
        holds.then_some(()).ok_or(self)
    }
}
