//! A seated player who is about to give a command.
//!
//! A write trusts what is in memory, and its commit checks that. So a program that is playing is known
//! by the key that it last used, with no query, and the commit checks the key with the game's revision.

use super::access::{Seated, Visitor};
use super::caller::Credentials;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::store::{GameId, HeldKey};

/// It can act, but not read: the key may have been revoked.
pub struct Actor {
    pub(in crate::service) seated: Seated,
    pub(in crate::service) unchecked_key: Option<HeldKey>,
}

impl From<&Seated> for Actor {
    fn from(seated: &Seated) -> Self {
        Self {
            seated: seated.clone(),
            unchecked_key: None,
        }
    }
}

impl Service {
    pub(crate) async fn arrive_to_act(
        &self,
        game: &GameId,
        credentials: &Credentials,
        seat: Option<&str>,
    ) -> Result<Actor> {
        let hash = credentials.key_hash();
        let known = hash.and_then(|hash| self.live.held_key(hash));
        if let Some((key, loaded)) = known.zip(self.live.cached(game))
            && let Ok(seated) =
                Visitor::of(&loaded, Some(key.player), seat).and_then(Visitor::seated)
        {
            let unchecked_key = Some(key);
            return Ok(Actor {
                seated,
                unchecked_key,
            });
        }
        let seated = self.arrive(game, credentials, seat).await?.seated()?;
        if let Some(hash) = hash {
            let player = seated.player();
            self.live.keep_key(HeldKey { hash, player });
        }
        Ok(Actor {
            seated,
            unchecked_key: None,
        })
    }

    /// For a request that no commit has checked, before it is told anything.
    pub(in crate::service) async fn confirm_key(&self, key: Option<HeldKey>) -> Result<()> {
        if let Some(key) = key
            && self.store.read().key_holder(key.hash).await? != Some(key.player)
        {
            self.live.evict_key(key.hash);
            return Err(Error::SignedOut);
        }
        Ok(())
    }
}
