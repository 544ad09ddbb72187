//! The fingerprints of incoming mails that have been handled.

use super::error::Result;
use super::ids::PlayerId;
use super::time::Time;
use super::tx::{Tx, args};
use crate::engine::Digest;

impl Tx {
    pub async fn is_received(&mut self, fingerprint: Digest) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM received_mail WHERE fingerprint = ?)",
            args![fingerprint],
        )
        .await
    }

    /// How many of a player's mails gave orders, and how many did not.
    pub async fn received_since(&mut self, player: PlayerId, since: Time) -> Result<(u32, u32)> {
        self.one(
            "SELECT count(*) FILTER (WHERE gave_orders), count(*) FILTER (WHERE NOT gave_orders)
             FROM received_mail WHERE player = ? AND at > ?",
            args![player, since],
        )
        .await
    }

    pub async fn has_received_any(&mut self) -> Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM received_mail)", args![])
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
        self.change(
            "INSERT OR IGNORE INTO received_mail (fingerprint, player, gave_orders, at)
             VALUES (?, ?, ?, ?)",
            args![fingerprint, player, gave_orders, now],
        )
        .await
    }
}
