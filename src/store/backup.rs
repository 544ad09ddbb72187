//! A consistent copy of the database, taken while it is in use, and putting one back.

use std::fs;
use std::path::{Path, absolute};

use sqlx::SqliteConnection;

use super::error::{Error, Result};
use super::files::{closing, copy, read_only, rename_durably, with_ending};
use super::integrity::confirm_sound;
use super::schema;

/// What SQLite adds to a database's name for the files that belong to it.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", ""];

/// Enough of a database or a backup to tell whether one can stand in for another.
pub struct DatabaseSummary {
    /// The server's secret, which a database keeps for life.
    pub identity: Option<String>,
    pub games: u32,
    /// How many players, events and messages there have ever been. Erasure does not lower it.
    pub rows_ever: i64,
    /// What a copy would take.
    pub bytes: u64,
    /// That setting, unread.
    pub storage_limits: Option<String>,
}

pub async fn contents(file: &Path) -> Result<DatabaseSummary> {
    const SQL: &str = "SELECT (SELECT value FROM settings WHERE name = 'signet'),
        (SELECT count(*) FROM games),
        (SELECT coalesce(sum(seq), 0) FROM sqlite_sequence
         WHERE name IN ('players', 'events', 'messages')),
        (SELECT (page_count - freelist_count) * page_size
         FROM pragma_page_count, pragma_freelist_count, pragma_page_size),
        (SELECT value FROM settings WHERE name = 'storage_limits')";
    let mut connection = inspect(&absolute(file)?).await?;
    let row = sqlx::query_as(SQL).fetch_one(&mut connection).await;
    let (identity, games, rows_ever, bytes, storage_limits) =
        closing(row.map_err(Error::from), connection).await?;
    Ok(DatabaseSummary {
        identity,
        games,
        rows_ever,
        bytes: i64::unsigned_abs(bytes),
        storage_limits,
    })
}

/// Holds up no write, and migrates nothing. A file that is already at `to` is replaced.
pub async fn back_up(file: &Path, to: &Path) -> Result<()> {
    let (to, mut connection) = (absolute(to)?, inspect(&absolute(file)?).await?);
    let copied = async {
        // Copying alone would pass over some kinds of damage.
        confirm_sound(&mut connection).await?;
        copy(&mut connection, &to).await
    };
    closing(copied.await, connection).await
}

/// Puts a sound backup in the place of `file`, and moves what was there to `aside`.
pub async fn restore(backup: &Path, file: &Path, aside: &Path) -> Result<()> {
    let (file, aside) = (absolute(file)?, absolute(aside)?);
    let incoming = file.with_extension("restored.db");
    back_up(backup, &incoming).await?;
    // A log that was left behind would be played into the wrong database.
    for ending in COMPANIONS {
        if with_ending(&file, ending).try_exists()? {
            fs::rename(with_ending(&file, ending), with_ending(&aside, ending))?;
        }
    }
    rename_durably(&incoming, &file)
}

async fn inspect(file: &Path) -> Result<SqliteConnection> {
    // SQLite would not say that a file is missing. To open it here would drop this process's locks.
    let found = fs::metadata(file)?;
    // SQLite would delete the log of an empty file.
    if !found.is_file() || found.len() == 0 {
        return Err(Error::Foreign);
    }
    let mut connection = read_only(file).await?;
    match schema::version(&mut connection).await {
        Ok(0) => closing(Err(Error::Foreign), connection).await,
        Ok(_) => Ok(connection),
        Err(error) => closing(Err(error), connection).await,
    }
}
