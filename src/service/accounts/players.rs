//! A player's own settings, and signing in and out.

use jiff::tz::TimeZone;

use super::caller::Caller;
use crate::service::error::{Error, Result};
use crate::service::game::pace::zone_named;
use crate::service::handles::Accounts;
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::Key;
use crate::store::PlayerId;

impl Accounts<'_> {
    /// The name that the player gave last, to fill in forms with.
    pub(crate) async fn name_of(&self, player: PlayerId) -> Result<String> {
        Ok(self.store.read().player_name(player).await?)
    }

    /// The zone that the player reads times in, if they have named one.
    pub(crate) async fn zone_of(&self, player: PlayerId) -> Result<Option<TimeZone>> {
        let name = self.store.read().player_zone(player).await?;
        Ok(name.and_then(|name| TimeZone::get(&name).ok()))
    }

    pub async fn set_zone(&self, player: PlayerId, name: &str) -> Result<()> {
        let zone = zone_named(name)?;
        let mut tx = self.store.write().await?;
        tx.set_player_zone(player, zone.iana_name()).await?;
        Ok(tx.commit().await?)
    }

    /// The key of a new personal link. The one before stops working.
    ///
    /// A repeat of the request gives the same key again, or `None` if a newer one has replaced it.
    pub(crate) async fn personal_link(
        &self,
        caller: &Caller,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Option<Key>> {
        let player = caller.player().ok_or(Error::SignedOut)?;
        // The database holds only the hash of the caller's key, so it alone cannot give the link.
        let derive = |nonce: &str| {
            let subject = format!("{} {nonce}", caller.key().expose());
            self.hmac_key.sign("personal link", &subject)
        };
        let request = idempotency_key.for_request(player, &"personal link")?;
        let mut tx = self.store.write().await?;
        if let Some(nonce) = request.outcome(&mut tx).await? {
            let key = derive(&nonce);
            let works = tx.key_holder(key.hash()).await? == Some(player);
            tx.commit().await?;
            return Ok(works.then_some(key));
        }
        let nonce = Key::random();
        let key = derive(nonce.expose());
        tx.revoke_personal_key(player).await?;
        tx.add_key(player, key.hash(), true).await?;
        let idempotency_record = request.record(nonce.expose(), self.clock.now())?;
        tx.add_idempotency_records(&Vec::from_iter(&idempotency_record))
            .await?;
        tx.commit().await?;
        Ok(Some(key))
    }

    /// Exchanges the key in a link for one of this device's own.
    pub(crate) async fn sign_in(&self, link: &Key) -> Result<Key> {
        let key = Key::random();
        let mut tx = self.store.write().await?;
        let player = tx.key_holder(link.hash()).await?;
        tx.add_key(player.ok_or(Error::NotFound("link"))?, key.hash(), false)
            .await?;
        tx.commit().await?;
        Ok(key)
    }

    pub(crate) async fn sign_out(&self, caller: &Caller) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.revoke_key(caller.key().hash()).await?;
        Ok(tx.commit().await?)
    }
}
