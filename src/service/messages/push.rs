//! Browsers' subscriptions to Web Push, and the notices that wait to go to them.

use super::mail::queue::delay;
use super::resolved_notice::{NoticeReader, ResolvedNotice};
use crate::engine::Digest;
use crate::service::accounts::caller::Caller;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::notice::{Notice, StoredNotice};
use crate::service::handles::Push;
use crate::store::{Channel, HeldKey, OutboxItem, PlayerId, PushSubscription};

/// A player's next one takes the place of their oldest.
const MOST_BROWSERS: u32 = 10;

/// Reports are left to mail and feeds.
pub fn push_for(stored: &StoredNotice) -> Option<OutboxItem> {
    let is_pressing = !matches!(stored.notice, Notice::Report { .. } | Notice::Deal);
    is_pressing.then(|| OutboxItem {
        seq: 0,
        channel: Channel::Push,
        game: Some(stored.game.clone()),
        player: stored.player,
        contents: stored.id.clone(),
        due_at: stored.at + delay(stored),
        attempts: 0,
    })
}

impl Push<'_> {
    /// What this server's VAPID key is made from. It lasts as long as the database.
    pub fn key_material(&self) -> Digest {
        self.hmac_key.sign("push", "vapid").hash()
    }

    /// The caller has checked that its address may be posted to.
    pub async fn subscribe(&self, caller: &Caller, subscription: &PushSubscription) -> Result<()> {
        let key = HeldKey {
            hash: caller.key().hash(),
            player: caller.player().ok_or(Error::SignedOut)?,
        };
        let mut tx = self.store.write().await?;
        tx.put_push_subscription(key, subscription, MOST_BROWSERS)
            .await?;
        Ok(tx.commit().await?)
    }

    /// With no endpoint, in all of the player's browsers.
    pub async fn unsubscribe(&self, player: PlayerId, endpoint: Option<&str>) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.remove_push_subscriptions(player, endpoint).await?;
        Ok(tx.commit().await?)
    }

    pub async fn subscriptions(&self, player: PlayerId) -> Result<Vec<PushSubscription>> {
        Ok(self.store.read().push_subscriptions(player).await?)
    }

    /// `None` if it is no longer true.
    pub async fn notice(&self, item: &OutboxItem) -> Result<Option<ResolvedNotice>> {
        let mut tx = self.store.begin_read().await?;
        let Some(game) = &item.game else {
            return Ok(None);
        };
        let Some(stored) = tx.notice(game, item.player, &item.contents).await? else {
            return Ok(None);
        };
        match unless_damaged(self.live.load(self.store, &mut tx, game).await)? {
            Some(loaded) => NoticeReader::new(loaded).resolve(&mut tx, stored).await,
            None => Ok(None),
        }
    }
}
