//! Mail that has been dealt with.

use super::{PlayerId, Result, Time, Tx};
use crate::engine::Digest;

impl Tx {
    pub async fn is_received(&mut self, fingerprint: Digest) -> Result<bool> {
        sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM received_mail WHERE fingerprint = ?)")
            .bind(fingerprint)
            .fetch_one(&mut *self.0)
            .await
    }

    /// How many of a player's mails gave orders, and how many did not.
    pub async fn received_since(&mut self, player: PlayerId, since: Time) -> Result<(u32, u32)> {
        sqlx::query_as(
            "SELECT count(*) FILTER (WHERE gave_orders), count(*) FILTER (WHERE NOT gave_orders)
             FROM received_mail WHERE player = ? AND at > ?",
        )
        .bind(player)
        .bind(since)
        .fetch_one(&mut *self.0)
        .await
    }

    /// Says whether it is new.
    pub async fn add_received(
        &mut self,
        fingerprint: Digest,
        player: PlayerId,
        gave_orders: bool,
        now: Time,
    ) -> Result<bool> {
        sqlx::query(
            "INSERT OR IGNORE INTO received_mail (fingerprint, player, gave_orders, at)
             VALUES (?, ?, ?, ?)",
        )
        .bind(fingerprint)
        .bind(player)
        .bind(gave_orders)
        .bind(now)
        .execute(&mut *self.0)
        .await
        .map(|done| done.rows_affected() > 0)
    }
}
