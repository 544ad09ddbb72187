//! The browsers that take Web Push.

use sqlx::FromRow;

use super::error::Result;
use super::ids::PlayerId;
use super::players::HeldKey;
use super::tx::{Tx, args};

/// A row of `push_subscriptions`. Whoever has it can push to that browser, so it has no `Debug`.
#[derive(Clone, FromRow)]
pub struct PushSubscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    pub site: String,
}

impl Tx {
    pub async fn push_subscriptions(&mut self, player: PlayerId) -> Result<Vec<PushSubscription>> {
        self.all(
            "SELECT * FROM push_subscriptions WHERE player = ? ORDER BY rowid",
            args![player],
        )
        .await
    }

    /// The player's oldest are dropped until they have no more than `most`.
    pub async fn put_push_subscription(
        &mut self,
        key: HeldKey,
        it: &PushSubscription,
        most: u32,
    ) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO push_subscriptions VALUES (?, ?, ?, ?, ?, ?)",
            args![
                it.endpoint,
                key.player,
                key.hash,
                it.p256dh,
                it.auth,
                it.site
            ],
        )
        .await?;
        self.run(
            "DELETE FROM push_subscriptions WHERE rowid IN
                (SELECT rowid FROM push_subscriptions WHERE player = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            args![key.player, most],
        )
        .await
    }

    /// With no endpoint, all of the player's.
    pub async fn remove_push_subscriptions(
        &mut self,
        player: PlayerId,
        endpoint: Option<&str>,
    ) -> Result<()> {
        self.run(
            "DELETE FROM push_subscriptions WHERE player = ?1 AND (?2 IS NULL OR endpoint = ?2)",
            args![player, endpoint],
        )
        .await
    }
}
