//! Checks that a file is a whole database, without changing it.
//!
//! SQLite takes an empty file for a new database, and deletes the log beside it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, absolute};

use sqlx::SqliteConnection;

use super::error::{Error, Result};
use super::files::{closing, read_only, with_ending};
use super::schema;
use super::schema::number;

/// Every size of page is a multiple of it.
const SMALLEST_PAGE: u64 = 512;

/// Says whether there is a database, and refuses one that has lost part of itself.
///
/// After a crash it reads the whole file, since the log may hide what is missing. A running server
/// has done so already, which `is_served` tells.
pub async fn find(file: &Path, is_served: bool) -> Result<bool> {
    let file = absolute(file)?;
    match length(&file)? {
        Some(length) if !is_served => has_tables(&file, length).await,
        length => Ok(length.is_some()),
    }
}

/// `None` if neither the file nor its log is there.
pub(super) fn length(file: &Path) -> Result<Option<u64>> {
    match (size_of(file)?, size_of(&with_ending(file, "-wal"))?) {
        (None, Some(1..)) => Err(Error::Missing("its log is still there".to_owned())),
        (Some(length @ ..SMALLEST_PAGE), _) => Err(Error::Corrupt(format!(
            "its file is cut short, to {length} bytes"
        ))),
        (length, _) => Ok(length),
    }
}

fn size_of(file: &Path) -> Result<Option<u64>> {
    match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => Ok(Some(found?.len())),
    }
}

async fn has_tables(file: &Path, length: u64) -> Result<bool> {
    let read = async {
        let mut connection = read_only(file).await?;
        closing(examine(&mut connection, file, length).await, connection).await
    };
    match read.await {
        // A crash can leave a journal that only a writer may roll back.
        Err(Error::Sqlite(_)) => Ok(true),
        outcome => outcome,
    }
}

async fn examine(connection: &mut SqliteConnection, file: &Path, length: u64) -> Result<bool> {
    let pages = u64::from(number(connection, "PRAGMA page_count").await?);
    if length < pages * u64::from(number(connection, "PRAGMA page_size").await?) {
        match size_of(&with_ending(file, "-wal"))? {
            Some(1..) => check(connection, "PRAGMA quick_check(1)").await?,
            _ => return Err(Error::Corrupt("its file is cut short".to_owned())),
        }
    }
    let tables = number(connection, "SELECT count(*) FROM sqlite_schema").await?;
    match (schema::version(connection).await?, tables) {
        (0, 1..) => Err(Error::Foreign),
        (version, _) => Ok(version > 0),
    }
}

/// Has SQLite read every page and index.
pub(super) async fn confirm_sound(connection: &mut SqliteConnection) -> Result<()> {
    check(connection, "PRAGMA integrity_check(1)").await
}

async fn check(connection: &mut SqliteConnection, sql: &'static str) -> Result<()> {
    let verdict: String = sqlx::query_scalar(sql).fetch_one(connection).await?;
    (verdict == "ok")
        .then_some(())
        .ok_or(Error::Corrupt(verdict))
}
