//! All SQL. It stores the engine's values and knows no rules; only the office calls it.
//!
//! Every query is a method of [`Tx`], in the file for its table. Queries run on the caller's
//! thread, since they take microseconds. What waits for the disk has a thread of its own.

mod attachments;
mod backup;
mod columns;
mod erasure;
mod error;
mod events;
mod feeds;
mod forums;
mod games;
mod health;
mod integrity;
mod invitations;
mod journal;
mod lane;
mod mailboxes;
mod mailings;
mod messages;
mod notices;
mod outbox;
mod players;
mod readers;
mod receipts;
mod received;
mod rows;
mod schema;
mod seats;
mod settings;
mod standing;
mod time;
mod tx;
mod wiping;
mod writer;

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

pub use attachments::{Attachment, FileKind};
pub use backup::{Contents, back_up, contents, restore};
pub use error::Error;
pub use events::{ReportRecord, StoredEvent};
pub use forums::{ForumParcel, ForumRecord};
pub use games::{GameId, GameRecord, GameSummary, Status};
use health::Health;
pub use integrity::find;
pub use invitations::InvitationRecord;
use lane::Lane;
pub use mailboxes::{Bounces, Mailbox, Preference};
pub use mailings::{Addressee, MailMark, TokenRecord};
pub use messages::{Conversation, Direction, Message, Reader};
pub use notices::NoticeRecord;
pub use outbox::{Channel, Parcel, Undelivered};
pub use players::{Habits, PlayerId};
use readers::Readers;
pub use seats::{ModeratorRecord, Roles, SeatRecord};
pub use time::Time;
pub use tx::Tx;
use writer::Writer;

pub type Result<T> = std::result::Result<T, Error>;

/// How long a write waits for another process, such as `chancery receive`.
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// More than there are queries, so that none is compiled twice.
const STATEMENTS: usize = 160;

/// One SQLite file, with one connection that writes and a few that read.
#[derive(Clone)]
pub struct Store {
    writer: Writer,
    lane: Arc<Lane>,
    readers: Arc<Readers>,
    health: Arc<Health>,
}

impl Store {
    /// Opens the file, creating and migrating it as needed.
    pub async fn open(file: &Path) -> Result<Self> {
        // SQLite would read a relative path that begins with `file:` as a URI.
        let file = std::path::absolute(file)?;
        off_thread(move || {
            if integrity::length(&file)?.is_none() {
                create(&file)?;
            }
            let mut connection = connect(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            schema::bring_up_to_date(&mut connection, &file)?;
            Ok(Self {
                writer: Writer::new(connection),
                lane: Arc::new(Lane::open()?),
                readers: Arc::new(Readers::new(file)),
                health: Arc::default(),
            })
        })
        .await
    }

    /// A consistent view of what is on the disk, which never waits for a write.
    pub async fn read(&self) -> Result<Tx> {
        self.readers.lend().await.map(Tx::Reading)
    }

    /// Waits its turn, so that what it reads cannot change before it commits.
    ///
    /// It also sees the writes that will share its commit. So a caller who means to report success
    /// must commit, even with nothing to write.
    pub async fn write(&self) -> Result<Tx> {
        self.writer.turn().await.map(Tx::Writing)
    }

    /// Runs a task that writes on the thread that is kept for them, even if the caller goes away.
    pub async fn in_lane<T: Send + 'static>(
        &self,
        write: impl Future<Output = T> + Send + 'static,
    ) -> Result<T> {
        self.lane.run(write).await
    }

    /// Empties the write-ahead log, which still holds what has just been erased. It says no, and holds
    /// up nobody, while a backup or another long reader needs the log.
    pub async fn scrub(&self) -> Result<bool> {
        self.writer.checkpoint().await
    }

    /// Waits for work in hand, and folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// A database gets its name only when it is whole, so an empty one is never a first start that died.
fn create(file: &Path) -> Result<()> {
    let folder = file.parent().ok_or(Error::Foreign)?;
    let new = tempfile::NamedTempFile::with_prefix_in(".new-", folder)?.into_temp_path();
    let mut connection = connect(&new, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    schema::bring_up_to_date(&mut connection, &new)?;
    // Unlike closing, this says so if the log cannot be folded into the file.
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    drop(connection);
    match new.persist_noclobber(file) {
        // Another process was first.
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(()),
        Err(failed) => Err(failed.error.into()),
        Ok(()) => backup::sync_folder_of(file),
    }
}

fn connect(file: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = Connection::open_with_flags(file, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(STATEMENTS);
    // Or a query with `LIMIT ?` would be compiled again each time.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON",
    )?;
    Ok(connection)
}

/// Runs work that waits for the disk. It is carried through even if the caller goes away.
async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or(Err(Error::Abandoned))
}
