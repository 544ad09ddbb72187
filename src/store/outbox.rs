//! What is waiting to be sent, and what could not be.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args, bind};

/// Each has its own worker, so that a dead one holds up no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Mail,
    Forum,
    Push,
}

/// A row of `outbox`.
#[derive(Clone, Debug, FromRow)]
pub struct OutboxItem {
    /// Given by the store.
    pub seq: i64,
    pub channel: Channel,
    pub game: Option<GameId>,
    pub player: Option<PlayerId>,
    /// What to send, in a form that the channel's worker knows.
    pub contents: String,
    pub due_at: Time,
    pub attempts: u32,
}

/// A mail that has not gone yet, or never will.
#[derive(Clone, Debug, FromRow)]
pub struct Undelivered {
    pub seq: i64,
    pub contents: String,
    /// `None` until it has been tried.
    pub cause: Option<String>,
    /// Whether the outbox has stopped trying.
    pub given_up: bool,
}

impl Tx {
    pub async fn add_outbox_items(&mut self, rows: &[OutboxItem]) -> Result<()> {
        let sql = "INSERT INTO outbox (channel, game, player, contents, due_at) {rows}";
        let written = self.run_rows(
            sql,
            rows,
            |row, it| bind![row; it.channel, it.game, it.player, it.contents, it.due_at],
        );
        written.await.map(drop)
    }

    /// Records a mail to no player that has come back.
    pub async fn add_failed_mail(
        &mut self,
        game: &GameId,
        contents: &str,
        cause: &str,
    ) -> Result<()> {
        self.run(
            "INSERT INTO outbox (channel, game, contents, cause) VALUES ('mail', ?, ?, ?)",
            args![game, contents, cause],
        )
        .await
    }

    /// The oldest first.
    pub async fn outbox_items_due(
        &mut self,
        channel: Channel,
        now: Time,
        limit: u32,
    ) -> Result<Vec<OutboxItem>> {
        self.all(
            "SELECT * FROM outbox WHERE channel = ? AND due_at <= ? ORDER BY due_at, seq LIMIT ?",
            args![channel, now, limit],
        )
        .await
    }

    pub async fn remove_outbox_item(&mut self, seq: i64) -> Result<()> {
        self.run("DELETE FROM outbox WHERE seq = ?", args![seq])
            .await
    }

    /// Counts a failed attempt. With no `retry_at`, the outbox item stays only as a record of it.
    pub async fn fail_outbox_item(
        &mut self,
        seq: i64,
        cause: &str,
        retry_at: Option<Time>,
    ) -> Result<()> {
        self.run(
            "UPDATE outbox SET attempts = attempts + 1, cause = ?, due_at = ? WHERE seq = ?",
            args![cause, retry_at, seq],
        )
        .await
    }

    /// Forgets earlier failures to reach the player whom `outbox_item` has now got to. Those of
    /// invitations and of posts stay, since another's success says nothing of them.
    pub async fn clear_failures(&mut self, outbox_item: &OutboxItem) -> Result<()> {
        self.run(
            "DELETE FROM outbox WHERE channel = ?1 AND ?1 <> 'forum' AND due_at IS NULL
                 AND player IS ?2 AND (?2 IS NOT NULL OR game IS NULL)",
            args![outbox_item.channel, outbox_item.player],
        )
        .await
    }

    /// Why the latest item that still waits, or was given up, has not gone.
    pub async fn latest_failure(&mut self, channel: Channel) -> Result<Option<String>> {
        self.optional_value("SELECT cause FROM outbox WHERE channel = ? AND cause IS NOT NULL ORDER BY seq DESC LIMIT 1", args![channel]).await
    }

    /// A player's mail, the oldest first.
    pub async fn undelivered_to(&mut self, player: PlayerId) -> Result<Vec<Undelivered>> {
        self.all(
            "SELECT seq, contents, cause, due_at IS NULL AS given_up FROM outbox
             WHERE player = ? AND channel = 'mail' ORDER BY seq",
            args![player],
        )
        .await
    }

    /// What a game's desk may know of a player's mail, or with no player, of its invitations.
    pub async fn undelivered_in(
        &mut self,
        game: &GameId,
        player: Option<PlayerId>,
    ) -> Result<Vec<Undelivered>> {
        self.all(
            "SELECT seq, contents, cause, due_at IS NULL AS given_up FROM outbox
             WHERE game = ? AND player IS ? AND channel = 'mail' ORDER BY seq",
            args![game, player],
        )
        .await
    }
}
