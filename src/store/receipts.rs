//! What requests with an idempotency key came to.

use super::{PlayerId, Result, Time, Tx};
use crate::engine::Digest;

impl Tx {
    /// The fingerprint and the outcome of the request that used `key`.
    pub async fn receipt(
        &mut self,
        player: PlayerId,
        key: Digest,
    ) -> Result<Option<(Digest, String)>> {
        sqlx::query_as("SELECT fingerprint, outcome FROM receipts WHERE player = ? AND key = ?")
            .bind(player)
            .bind(key)
            .fetch_optional(&mut *self.0)
            .await
    }

    pub async fn add_receipt(
        &mut self,
        player: PlayerId,
        key: Digest,
        (fingerprint, outcome): (Digest, &str),
        now: Time,
    ) -> Result<()> {
        sqlx::query(
            "INSERT INTO receipts (player, key, fingerprint, outcome, at) VALUES (?, ?, ?, ?, ?)",
        )
        .bind(player)
        .bind(key)
        .bind(fingerprint)
        .bind(outcome)
        .bind(now)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }
}
