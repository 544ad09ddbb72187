//! The parts that every call shares: the store, the games in memory, the clock and the settings.

use std::path::Path;
use std::sync::Arc;

use super::accounts::host_key::HostKey;
use super::accounts::rates::{LimitedAction, RateKey, Rates};
use super::admin::health::Health;
use super::clock::Clock;
use super::error::Result;
use super::keys::HmacKey;
use super::live::LiveGames;
use super::writer::Writer;
use crate::store::{Error as StoreError, Store, Time};

/// The name of the database within the data folder.
pub const DATABASE: &str = "chancery.db";

/// Cheap to clone, as each layer of each request does.
#[derive(Clone)]
pub struct Service {
    /// The data folder.
    pub(super) folder: Arc<Path>,
    pub(super) store: Store,
    pub(super) writer: Writer,
    pub(super) live: Arc<LiveGames>,
    pub(super) clock: Clock,
    pub(super) hmac_key: HmacKey,
    pub(super) rates: Rates,
    pub(super) host_key: Option<HostKey>,
    pub(super) sends_mail: bool,
    health: Arc<Health>,
}

impl Service {
    /// Opens the database in `folder`, creating and migrating it as needed.
    pub async fn open(folder: &Path, clock: Clock) -> std::result::Result<Self, StoreError> {
        let store = Store::open(&folder.join(DATABASE)).await?;
        let hmac_key = HmacKey::of(&store).await?;
        let writer = Writer::start(store.clone())?;
        Ok(Self {
            folder: folder.into(),
            store,
            writer,
            live: Arc::default(),
            clock,
            hmac_key,
            rates: Rates::default(),
            host_key: None,
            sends_mail: true,
            health: Arc::default(),
        })
    }

    /// Limits each action to so many in its period. A server gives [`LimitedAction::most`].
    pub fn with_rates(self, most: impl Fn(LimitedAction) -> u32) -> Self {
        Self {
            rates: Rates::new(most, &self.clock),
            ..self
        }
    }

    /// With a blank key, anyone may create a game.
    pub fn with_host_key(self, key: &str) -> Self {
        Self {
            host_key: HostKey::of(key),
            ..self
        }
    }

    /// For a server whose mail is only written to a folder.
    pub(crate) fn without_mail_server(self) -> Self {
        Self {
            sends_mail: false,
            ..self
        }
    }

    pub(crate) fn needs_host_key(&self) -> bool {
        self.host_key.is_some()
    }

    pub(crate) fn sends_mail(&self) -> bool {
        self.sends_mail
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// Counts the action, or says how long it must wait. A refusal is not counted.
    pub(crate) fn admit(&self, action: LimitedAction, key: impl Into<RateKey>) -> Result<()> {
        self.rates.admit(action, key)
    }

    /// Succeeds if an order would be stored now.
    pub async fn health(&self) -> Result<()> {
        Ok(self.health.check(&self.store, &self.writer).await?)
    }

    /// Closes the database for a command that is not the server, and so keeps no time.
    pub async fn leave(&self) {
        self.store.close().await;
    }

    pub(crate) async fn close(&self) {
        self.record_heartbeat()
            .await
            .unwrap_or_else(|error| error.log());
        self.store.close().await;
    }
}
