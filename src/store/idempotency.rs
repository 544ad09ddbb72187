//! The outcomes of requests that had an idempotency key.

use super::error::{Error, Result};
use super::ids::PlayerId;
use super::time::Time;
use super::tx::{Tx, args, bind};
use crate::engine::Digest;

/// A row of `idempotency`.
pub struct IdempotencyRecord {
    pub player: PlayerId,
    pub key: Digest,
    pub fingerprint: Digest,
    pub outcome: String,
    pub at: Time,
}

impl Tx {
    /// The fingerprint and the outcome of the request that used `key`.
    pub async fn idempotency_record(
        &mut self,
        player: PlayerId,
        key: Digest,
    ) -> Result<Option<(Digest, String)>> {
        self.optional(
            "SELECT fingerprint, outcome FROM receipts WHERE player = ? AND key = ?",
            args![player, key],
        )
        .await
    }

    /// It is a conflict if another request has used one of the keys meanwhile.
    pub async fn add_idempotency_records(&mut self, rows: &[&IdempotencyRecord]) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO receipts (player, key, fingerprint, outcome, at) {rows}";
        let written = self.run_rows(
            sql,
            rows,
            |row, it| bind![row; it.player, it.key, it.fingerprint, it.outcome, it.at],
        );
        Error::conflict_unless(written.await? == rows.len())
    }
}
