//! Signing in on another device, and out.

use super::{Caller, Error, Key, Office, PlayerId, Result};

impl Office {
    /// The name that the player gave last, to fill in forms with.
    pub async fn name_of(&self, player: PlayerId) -> Result<String> {
        Ok(self.store.read().await?.player_name(player).await?)
    }

    /// The key of a new personal link. The one before stops working.
    pub async fn personal_link(&self, player: PlayerId) -> Result<Key> {
        let key = Key::random();
        let mut tx = self.store.write().await?;
        tx.revoke_personal_key(player).await?;
        tx.add_key(player, key.hash(), true).await?;
        tx.commit().await?;
        Ok(key)
    }

    /// Exchanges the key in a link for one of this device's own.
    pub async fn sign_in(&self, link: &Key) -> Result<Key> {
        let key = Key::random();
        let mut tx = self.store.write().await?;
        let player = tx.key_holder(link.hash()).await?;
        tx.add_key(player.ok_or(Error::NotFound("link"))?, key.hash(), false)
            .await?;
        tx.commit().await?;
        Ok(key)
    }

    pub async fn sign_out(&self, caller: &Caller) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.revoke_key(caller.key().hash()).await?;
        Ok(tx.commit().await?)
    }
}
