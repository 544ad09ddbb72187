//! What is waiting to be sent, and what could not be.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::rows::record;
use super::{GameId, PlayerId, Result, Time, Tx};

/// Each has its own courier, so that a dead one holds up no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Mail,
    Forum,
}

/// A row of `outbox`.
#[derive(Clone, Debug)]
pub struct Parcel {
    /// Given by the store.
    pub seq: i64,
    pub channel: Channel,
    pub game: Option<GameId>,
    pub player: Option<PlayerId>,
    /// What to send, in a form that the channel's courier knows.
    pub contents: String,
    pub due_at: Time,
    pub attempts: u32,
}

/// A mail that has not gone yet, or never will.
#[derive(Clone, Debug)]
pub struct Undelivered {
    pub seq: i64,
    pub contents: String,
    /// `None` until it has been tried.
    pub cause: Option<String>,
    /// Whether the outbox has stopped trying.
    pub given_up: bool,
}

record! { Parcel { seq, channel, game, player, contents, due_at, attempts } }
record! { Undelivered { seq, contents, cause, given_up } }

impl Tx {
    pub fn add_parcel(&mut self, parcel: &Parcel) -> Result<()> {
        self.run(
            "INSERT INTO outbox (channel, game, player, contents, due_at) VALUES (?, ?, ?, ?, ?)",
            params![
                parcel.channel,
                parcel.game,
                parcel.player,
                parcel.contents,
                parcel.due_at
            ],
        )
    }

    /// Records a mail to no player that has come back.
    pub fn add_failed_mail(&mut self, game: &GameId, contents: &str, cause: &str) -> Result<()> {
        self.run(
            "INSERT INTO outbox (channel, game, contents, cause) VALUES ('mail', ?, ?, ?)",
            params![game, contents, cause],
        )
    }

    /// The oldest first.
    pub fn parcels_due(&mut self, channel: Channel, now: Time, limit: u32) -> Result<Vec<Parcel>> {
        self.all(
            "SELECT * FROM outbox WHERE channel = ? AND due_at <= ? ORDER BY due_at, seq LIMIT ?",
            params![channel, now, limit],
        )
    }

    pub fn remove_parcel(&mut self, seq: i64) -> Result<()> {
        self.run("DELETE FROM outbox WHERE seq = ?", params![seq])
    }

    /// Counts a failed attempt. With no `retry_at`, the parcel stays only as a record of it.
    pub fn fail_parcel(&mut self, seq: i64, cause: &str, retry_at: Option<Time>) -> Result<()> {
        self.run(
            "UPDATE outbox SET attempts = attempts + 1, cause = ?, due_at = ? WHERE seq = ?",
            params![cause, retry_at, seq],
        )
    }

    /// Forgets earlier failures to mail the player whom `parcel` has just reached. Those of
    /// invitations and of posts stay, since another's success says nothing of them.
    pub fn clear_failures(&mut self, parcel: &Parcel) -> Result<()> {
        self.run(
            "DELETE FROM outbox WHERE channel = 'mail' AND ?1 = 'mail' AND due_at IS NULL
                 AND player IS ?2 AND (?2 IS NOT NULL OR game IS NULL)",
            params![parcel.channel, parcel.player],
        )
    }

    /// A player's mail, the oldest first.
    pub fn undelivered_to(&mut self, player: PlayerId) -> Result<Vec<Undelivered>> {
        self.all(
            "SELECT seq, contents, cause, due_at IS NULL AS given_up FROM outbox
             WHERE player = ? AND channel = 'mail' ORDER BY seq",
            params![player],
        )
    }

    /// What a game's desk may know of a player's mail, or with no player, of its invitations.
    pub fn undelivered_in(
        &mut self,
        game: &GameId,
        player: Option<PlayerId>,
    ) -> Result<Vec<Undelivered>> {
        self.all(
            "SELECT seq, contents, cause, due_at IS NULL AS given_up FROM outbox
             WHERE game = ? AND player IS ? AND channel = 'mail' ORDER BY seq",
            params![game, player],
        )
    }
}
