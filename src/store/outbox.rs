//! What is waiting to be sent, and what could not be.

use super::{GameId, PlayerId, Result, Time, Tx};

/// Each has its own courier, so that a dead one holds up no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "snake_case")]
pub enum Channel {
    Mail,
    Forum,
}

/// A row of `outbox`.
#[derive(Clone, Debug, sqlx::FromRow)]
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

/// The latest failure to reach one player, or a game's forum. It says nothing of what was sent.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Undelivered {
    pub channel: Channel,
    pub player: Option<PlayerId>,
    pub cause: String,
    /// Whether the outbox has stopped trying.
    pub given_up: bool,
}

impl Tx {
    pub async fn add_parcel(&mut self, parcel: &Parcel) -> Result<()> {
        sqlx::query(
            "INSERT INTO outbox (channel, game, player, contents, due_at) VALUES (?, ?, ?, ?, ?)",
        )
        .bind(parcel.channel)
        .bind(&parcel.game)
        .bind(parcel.player)
        .bind(&parcel.contents)
        .bind(parcel.due_at)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// The oldest first.
    pub async fn parcels_due(
        &mut self,
        channel: Channel,
        now: Time,
        limit: u32,
    ) -> Result<Vec<Parcel>> {
        sqlx::query_as(
            "SELECT * FROM outbox WHERE channel = ? AND due_at <= ? ORDER BY due_at, seq LIMIT ?",
        )
        .bind(channel)
        .bind(now)
        .bind(limit)
        .fetch_all(&mut *self.0)
        .await
    }

    pub async fn remove_parcel(&mut self, seq: i64) -> Result<()> {
        sqlx::query("DELETE FROM outbox WHERE seq = ?")
            .bind(seq)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }

    /// Counts a failed attempt. With no `retry_at`, the parcel stays only as a record of it.
    pub async fn fail_parcel(
        &mut self,
        seq: i64,
        cause: &str,
        retry_at: Option<Time>,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE outbox SET attempts = attempts + 1, cause = ?, due_at = ? WHERE seq = ?",
        )
        .bind(cause)
        .bind(retry_at)
        .bind(seq)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// Forgets earlier failures on the way that `parcel` has just gone.
    pub async fn clear_failures(&mut self, parcel: &Parcel) -> Result<()> {
        sqlx::query(
            "DELETE FROM outbox
             WHERE channel = ?1 AND due_at IS NULL AND player IS ?2 AND (?2 IS NOT NULL OR game IS ?3)",
        )
        .bind(parcel.channel)
        .bind(parcel.player)
        .bind(&parcel.game)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    pub async fn undelivered(&mut self, game: &GameId) -> Result<Vec<Undelivered>> {
        sqlx::query_as(
            "SELECT channel, player, cause, due_at IS NULL AS given_up, max(seq) FROM outbox
             WHERE game = ? AND cause IS NOT NULL GROUP BY channel, player",
        )
        .bind(game)
        .fetch_all(&mut *self.0)
        .await
    }
}
