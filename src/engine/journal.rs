//! The journal: everything that was ever done to a game, in order and hash-chained.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Digest, Roll, Seat, Secret, Value};

/// One act. Replaying a game's entries from its start gives its snapshot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "act", rename_all = "snake_case", deny_unknown_fields)]
pub enum Entry {
    /// The first entry of every journal.
    Start,
    Orders {
        seat: Seat,
        by: Author,
        text: String,
    },
    /// Undoes the seat's latest orders.
    TakeBack { seat: Seat },
    /// The seat's player leaves, with whatever they had sealed or offered.
    Vacate { seat: Seat },
    /// A moderator gives one of the orders that the rules keep for them.
    Host { text: String },
    /// A moderator adds to the game's rulebook.
    Ruling { text: String },
    /// A moderator sets one public figure.
    Correct { key: String, value: Value },
    /// A moderator takes the game back to where a report began. Its dice fall as before.
    Rewind { report: u32 },
    /// A moderator ends the game with no winner.
    Abandon,
    /// The game takes the corrections up to this version of its rules.
    Upgrade { rules_version: u32 },
    /// The server was restored from a backup, and goes on with the dice of a new secret.
    Restore { secret: Secret },
}

/// Who wrote a seat's orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Hand)]
pub enum Author {
    Player,
    Bot,
    /// The player, in advance.
    Standing,
    /// Nobody: the game was moved on without an answer.
    Default,
}

/// An entry in its place in the chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub entry: Entry,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    pub hash: Digest,
}

impl Link {
    pub fn after(previous: Digest, entry: Entry, rolls: Vec<Roll>) -> Self {
        let hash = Digest::of_json(&(previous, &entry, &rolls));
        Self { entry, rolls, hash }
    }
}
