//! Notices, as they were filed.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::types::Json;

use super::{GameId, PlayerId, Result, Time, Tx};
use crate::engine::Seat;

/// A row of `notices`. What kinds of notice there are is the office's business.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct NoticeRecord<N> {
    /// Random, and never changed.
    pub id: String,
    pub game: GameId,
    pub player: Option<PlayerId>,
    /// The seat that the player held, if any.
    pub seat: Option<Seat>,
    #[sqlx(json)]
    pub notice: N,
    /// One or two sentences of plain text.
    pub summary: String,
    /// The game's deadline at the time.
    pub due: Option<Time>,
    pub at: Time,
}

impl Tx {
    pub async fn add_notice<N: Serialize + Sync>(&mut self, filed: &NoticeRecord<N>) -> Result<()> {
        sqlx::query(
            "INSERT INTO notices (id, game, player, seat, notice, summary, due, at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(&filed.id)
        .bind(&filed.game)
        .bind(filed.player)
        .bind(filed.seat)
        .bind(Json(&filed.notice))
        .bind(&filed.summary)
        .bind(filed.due)
        .bind(filed.at)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    pub async fn notice<N>(&mut self, id: &str) -> Result<Option<NoticeRecord<N>>>
    where
        N: DeserializeOwned + Send + Unpin + 'static,
    {
        sqlx::query_as("SELECT * FROM notices WHERE id = ?")
            .bind(id)
            .fetch_optional(&mut *self.0)
            .await
    }

    /// Forgets what was addressed to a seat, when its player leaves it.
    pub async fn drop_notices(&mut self, game: &GameId, seat: Seat) -> Result<()> {
        sqlx::query("DELETE FROM notices WHERE game = ? AND seat = ?")
            .bind(game)
            .bind(seat)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }
}
