//! What happens to a game: seats, orders, letters, deadlines and moderation. It knows nothing of HTTP.
//!
//! Every use is a method of [`Office`]. Who may call one is in its signature: a [`Visitor`], a
//! [`Seated`] player or a [`Moderator`]. Each write goes through one [`docket::Docket`], and so
//! through one transaction.

mod access;
mod attachments;
mod audit;
mod backlog;
pub mod backups;
mod bots;
mod bulletins;
mod clock;
mod deadlines;
mod docket;
mod dossier;
mod erasure;
mod error;
mod expiry;
mod export;
mod feeds;
mod forums;
mod game_clock;
mod host_key;
mod hosting;
mod import;
mod keys;
mod letters;
pub mod limits;
mod listings;
pub mod mail;
mod mail_folder;
mod moderation;
mod network;
mod notices;
mod orders;
mod outbox;
mod overview;
mod pace;
mod pauses;
mod people;
mod play;
mod rates;
mod receipts;
mod replay;
mod reports;
mod rulebook;
mod seating;
mod shelf;
mod stamp;
mod standing;
mod storage;
mod timer;
mod verify;
mod wiping;
mod withdrawal;

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use access::{Caller, Moderator, Seated, Visitor};
pub use attachments::{Enclosure, Upload};
pub use backlog::{Backlog, PostState, Unposted};
pub use bulletins::{Bulletin, Matter};
pub use clock::Clock;
pub use error::{Error, Result};
pub use export::Export;
pub use feeds::News;
pub use forums::{Connection, Errand, Forum, Load};
pub use hosting::{HostSeat, NewGame, read_scenario};
pub use import::Imported;
pub use keys::{Key, random_code};
pub use letters::{Cursor, Letter, Page};
pub use listings::{Listing, Paged};
pub use mail_folder::MAIL_FOLDER;
pub use moderation::{Act, Attendance, Desk, Holders, NO_HOLDER};
pub use network::Network;
pub use notices::{Filed, Notice};
pub use orders::Orders;
pub use outbox::Delivery;
pub use overview::{Chair, Occupant, Overview};
pub use pace::{Day, Pace, Schedule, WhenLate, in_words, zone_named};
pub use play::{Play, Posed};
pub use rates::Deed;
pub use receipts::Once;
pub use replay::Discrepancy;
pub use reports::{NewsItem, ReportEntry};
pub use rulebook::Found;
pub use seating::{Invitation, Invited, Joined, Joining};
pub use stamp::Stamp;
pub use storage::StorageLimits;
pub use timer::{Pause, PauseCause, Timer};
pub use verify::Verified;

use crate::store::{self, Store, Tx};
pub use crate::store::{
    Attachment, Channel, Conversation, Error as StoreError, FileKind, GameId, GameSummary, Message,
    Parcel, PlayerId, Status, Time,
};
use host_key::HostKey;
use keys::Signet;
use rates::Rates;
use shelf::Shelf;

/// The name of the database within the data folder.
pub const DATABASE: &str = "chancery.db";

/// Cheap to clone, as each layer of each request does.
#[derive(Clone)]
pub struct Office(Arc<Fittings>);

impl Deref for Office {
    type Target = Fittings;

    fn deref(&self) -> &Fittings {
        &self.0
    }
}

#[derive(Clone)]
pub struct Fittings {
    /// The data folder.
    folder: PathBuf,
    store: Store,
    clock: Clock,
    signet: Signet,
    rates: Rates,
    host_key: Option<HostKey>,
    sends_mail: bool,
    shelf: Arc<Shelf>,
}

impl Office {
    /// Opens the database in `folder`, creating and migrating it as needed.
    pub async fn open(folder: &Path, clock: Clock) -> std::result::Result<Self, StoreError> {
        let store = Store::open(&folder.join(DATABASE)).await?;
        let signet = Signet::of(&store).await?;
        Ok(Self(Arc::new(Fittings {
            folder: folder.to_owned(),
            store,
            clock,
            signet,
            rates: Rates::default(),
            host_key: None,
            sends_mail: true,
            shelf: Arc::default(),
        })))
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    /// Succeeds if an order would be stored now.
    pub async fn health(&self) -> Result<()> {
        Ok(self.store.health().await?)
    }

    /// A write that a page can be shown without, as when the disk is full.
    async fn jot(&self, note: impl FnOnce(&mut Tx) -> store::Result<()>) {
        let write = async {
            let mut tx = self.store.write().await?;
            note(&mut tx)?;
            tx.commit().await
        };
        write.await.unwrap_or_else(|error| Error::from(error).log());
    }

    /// Closes the database for a command that is not the server, and so keeps no time.
    pub async fn leave(&self) {
        self.store.close().await;
    }

    pub async fn close(&self) {
        self.note_alive().await.unwrap_or_else(|error| error.log());
        self.store.close().await;
    }
}
