//! The open database: a pool of readers, and a pool of the one connection that writes.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use sqlx::{ConnectOptions, SqlitePool};

use super::error::{Error, Result};
use super::files::{closing, options, read_only, sync_folder_of};
use super::schema::number;
use super::tx::{Access, Tx, args};
use super::{integrity, schema};

/// Each has a thread.
const READERS: u32 = 8;
/// In KiB, as SQLite has it. Each commit empties the readers' caches, so they gain little by more.
const READER_CACHE: &str = "-512";
const WRITER_CACHE: &str = "-8192";
/// A wait for a connection is ended by its caller, or noticed by the health check.
const ACQUIRE_TIMEOUT: Duration = Duration::from_hours(1);
/// How long a checkpoint waits for readers, while every write waits for it.
const CHECKPOINT_WAIT: Duration = Duration::from_millis(25);

/// One SQLite file.
#[derive(Clone)]
pub struct Store {
    file: Arc<Path>,
    readers: SqlitePool,
    writer: SqlitePool,
}

impl Store {
    /// Opens the file, creating and migrating it as needed.
    pub async fn open(file: &Path) -> Result<Self> {
        // SQLite would read a relative path that begins with `file:` as a URI.
        let file = std::path::absolute(file)?;
        if integrity::length(&file)?.is_none() {
            create(&file).await?;
        }
        // In a log of 32 MB the same pages are written many times over, and are copied back once.
        let writing = options(&file)
            .pragma("wal_autocheckpoint", "8000")
            .pragma("cache_size", WRITER_CACHE)
            .pragma("temp_store", "MEMORY");
        let reading = options(&file).read_only(true);
        let store = Self {
            writer: pool(1, writing),
            readers: pool(READERS, reading.pragma("cache_size", READER_CACHE)),
            file: file.into(),
        };
        let migrated = async {
            schema::bring_up_to_date(&mut *store.writer.acquire().await?, &store.file).await
        };
        if let Err(error) = migrated.await {
            store.close().await;
            return Err(error);
        }
        Ok(store)
    }

    /// For queries that need not agree with each other. They never wait for a write.
    pub fn read(&self) -> Tx {
        Tx(Access::Pool(self.readers.clone()))
    }

    /// The same for a few queries in a row, which then share a connection and its cache.
    pub async fn hold_reader(&self) -> Result<Tx> {
        Ok(Tx(Access::Connection(self.readers.acquire().await?)))
    }

    /// For queries that must see the database at one moment.
    pub async fn begin_read(&self) -> Result<Tx> {
        Ok(Tx(Access::Read(self.readers.begin().await?)))
    }

    /// Waits for the write lock, so that what it reads cannot change before it commits.
    pub async fn write(&self) -> Result<Tx> {
        Ok(Tx(Access::Write(
            self.writer.begin_with("BEGIN IMMEDIATE").await?,
        )))
    }

    /// Fails if the file is gone or cannot be read. SQLite alone would go on from its cache.
    pub async fn confirm_readable(&self) -> Result<()> {
        integrity::length(&self.file)?;
        self.read()
            .run("SELECT count(*) FROM settings", args![])
            .await
    }

    /// Has SQLite read every page and index.
    pub async fn confirm_sound(&self) -> Result<()> {
        let mut connection = read_only(&self.file).await?;
        closing(integrity::confirm_sound(&mut connection).await, connection).await
    }

    /// Copies what it can of the write-ahead log into the file, while writes go on.
    pub async fn checkpoint(&self) -> Result<()> {
        let mut connection = options(&self.file).connect().await?;
        let folded = number(&mut connection, "PRAGMA wal_checkpoint(PASSIVE)").await;
        closing(folded, connection).await.map(drop)
    }

    /// Empties the write-ahead log, which still holds what has just been erased. It says no, and holds
    /// up nobody, while a backup or another long reader needs the log.
    pub async fn truncate_log(&self) -> Result<bool> {
        self.checkpoint().await?;
        // On a connection of its own, so that the writer's patience is never left changed.
        let mut connection = options(&self.file)
            .busy_timeout(CHECKPOINT_WAIT)
            .connect()
            .await?;
        let emptied = async {
            let _writes_wait = self.writer.acquire().await?;
            // SQLite says that it is busy in its answer, and not by an error.
            Ok(number(&mut connection, "PRAGMA wal_checkpoint(TRUNCATE)").await? == 0)
        };
        closing(emptied.await, connection).await
    }

    /// Waits for work in hand. The writer goes last, and so folds the write-ahead log into the file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

fn pool(size: u32, connecting: SqliteConnectOptions) -> SqlitePool {
    SqlitePoolOptions::new()
        .max_connections(size)
        .test_before_acquire(false)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .acquire_slow_threshold(ACQUIRE_TIMEOUT)
        .idle_timeout(None)
        .max_lifetime(None)
        .connect_lazy_with(connecting)
}

/// A database gets its name only when it is whole, so an empty one is never a first start that died.
async fn create(file: &Path) -> Result<()> {
    let folder = file.parent().ok_or(Error::Foreign)?;
    let new = tempfile::NamedTempFile::with_prefix_in(".new-", folder)?.into_temp_path();
    let mut connection = options(&new).connect().await?;
    let filled = async {
        schema::bring_up_to_date(&mut connection, &new).await?;
        // Unlike closing, this says so if the log cannot be folded into the file.
        number(&mut connection, "PRAGMA wal_checkpoint(TRUNCATE)").await
    };
    closing(filled.await, connection).await?;
    match new.persist_noclobber(file) {
        // Another process was first.
        Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => Ok(()),
        Err(failed) => Err(failed.error.into()),
        Ok(()) => sync_folder_of(file),
    }
}
