//! Whether a file is a whole database, found out without changing it.
//!
//! SQLite takes an empty file for a new database, and deletes the log beside it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, absolute};

use rusqlite::{Connection, OpenFlags};

use super::backup::with_ending;
use super::{Error, Result, connect, schema};

/// Every size of page is a multiple of it.
const SMALLEST_PAGE: u64 = 512;

/// Says whether there is a database, and refuses one that has lost part of itself.
///
/// After a crash it reads the whole file, since the log may hide what is missing. A running server
/// has done so already, which `is_served` tells.
pub fn find(file: &Path, is_served: bool) -> Result<bool> {
    let file = absolute(file)?;
    match length(&file)? {
        Some(length) if !is_served => has_tables(&file, length),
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

fn has_tables(file: &Path, length: u64) -> Result<bool> {
    let read = || {
        let connection = connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let number = |sql| connection.query_one(sql, (), |row| row.get::<_, u32>(0));
        let pages = u64::from(number("PRAGMA page_count")?);
        if length < pages * u64::from(number("PRAGMA page_size")?) {
            match size_of(&with_ending(file, "-wal"))? {
                Some(1..) => check(&connection, "PRAGMA quick_check(1)")?,
                _ => return Err(Error::Corrupt("its file is cut short".to_owned())),
            }
        }
        let tables = number("SELECT count(*) FROM sqlite_schema")?;
        match (schema::version(&connection)?, tables) {
            (0, 1..) => Err(Error::Foreign),
            (version, _) => Ok(version > 0),
        }
    };
    match read() {
        // A crash can leave a journal that only a writer may roll back.
        Err(Error::Sqlite(_)) => Ok(true),
        outcome => outcome,
    }
}

/// Has SQLite read every page and index.
pub(super) fn confirm_sound(connection: &Connection) -> Result<()> {
    check(connection, "PRAGMA integrity_check(1)")
}

fn check(connection: &Connection, sql: &str) -> Result<()> {
    let verdict: String = connection.query_one(sql, (), |row| row.get(0))?;
    (verdict == "ok")
        .then_some(())
        .ok_or(Error::Corrupt(verdict))
}
