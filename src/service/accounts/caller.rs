//! Who is calling: the key that a request shows, and the player who holds it.

use super::network::Network;
use crate::engine::Digest;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::keys::Key;
use crate::store::{Error as StoreError, PlayerId, Time, Tx};

/// The bearer of a key. A new key becomes a player's when its bearer first hosts or joins a game.
#[derive(Clone)]
pub struct Caller {
    key: Key,
    player: Option<PlayerId>,
    network: Network,
}

/// What a request shows to say who is calling.
#[derive(Clone)]
pub enum Credentials {
    None,
    /// A browser's key, which may be nobody's yet.
    Cookie(Key),
    /// A program's key, which must be a player's.
    Token(Key),
}

impl Credentials {
    fn key(&self) -> Option<&Key> {
        match self {
            Self::None => None,
            Self::Cookie(key) | Self::Token(key) => Some(key),
        }
    }

    pub(super) fn key_hash(&self) -> Option<Digest> {
        self.key().map(Key::hash)
    }

    pub(super) fn admit(&self, player: Option<PlayerId>) -> Result<()> {
        match (self, player) {
            (Self::Token(_), None) => Err(Error::SignedOut),
            _ => Ok(()),
        }
    }
}

pub(in crate::service) async fn confirm_not_barred(tx: &mut Tx, player: PlayerId) -> Result<()> {
    match tx.is_barred(player).await? {
        true => Err(Error::Closed(
            "This server’s operator has barred you from its games.",
        )),
        false => Ok(()),
    }
}

impl Service {
    pub async fn identify(&self, key: Key) -> Result<Caller> {
        let player = self.store.read().key_holder(key.hash()).await?;
        Ok(Caller {
            key,
            player,
            network: Network::default(),
        })
    }

    pub(crate) async fn authenticate(&self, credentials: &Credentials) -> Result<Caller> {
        let caller = match credentials.key() {
            Some(key) => self.identify(key.clone()).await?,
            None => Caller::stranger(),
        };
        credentials.admit(caller.player)?;
        Ok(caller)
    }
}

impl Caller {
    /// Someone who has never been here, with a new key.
    pub fn stranger() -> Self {
        Self {
            key: Key::random(),
            player: None,
            network: Network::default(),
        }
    }

    pub fn calling_from(self, network: Network) -> Self {
        Self { network, ..self }
    }

    pub fn network(&self) -> Network {
        self.network
    }

    pub fn key(&self) -> &Key {
        &self.key
    }

    pub fn player(&self) -> Option<PlayerId> {
        self.player
    }

    /// The player to decide a write for, before that write has added a newcomer.
    pub(in crate::service) async fn player_or_pending(&self, tx: &mut Tx) -> Result<PlayerId> {
        Ok(tx
            .key_holder(self.key.hash())
            .await?
            .unwrap_or(PlayerId::PENDING))
    }

    /// The caller's player, who is added if need be. It is a conflict if that is not `expected`, and
    /// refused if they are barred.
    pub(in crate::service) async fn enrol(
        &self,
        tx: &mut Tx,
        expected: PlayerId,
        now: Time,
    ) -> Result<PlayerId> {
        StoreError::conflict_unless(self.player_or_pending(tx).await? == expected)?;
        if expected != PlayerId::PENDING {
            confirm_not_barred(tx, expected).await?;
            return Ok(expected);
        }
        let player = tx.add_player(now).await?;
        tx.add_key(player, self.key.hash(), false).await?;
        Ok(player)
    }
}
