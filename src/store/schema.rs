//! The database's format, and the migrations that lead to it.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use super::{Error, Result, backup};

/// A database's version is the number of these that it has had. One that is released never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_games.sql"),
    include_str!("../../migrations/0002_mail.sql"),
    include_str!("../../migrations/0003_inbox.sql"),
    include_str!("../../migrations/0004_feeds.sql"),
    include_str!("../../migrations/0005_standing.sql"),
    include_str!("../../migrations/0006_attachments.sql"),
    include_str!("../../migrations/0007_erasure.sql"),
    include_str!("../../migrations/0008_fewer_pages.sql"),
    include_str!("../../migrations/0009_sent_mail.sql"),
    include_str!("../../migrations/0010_public_events.sql"),
    include_str!("../../migrations/0011_erasures.sql"),
    include_str!("../../migrations/0012_undelivered.sql"),
];
const LATEST: u32 = MIGRATIONS.len() as u32;

/// Leaves a database of a newer version untouched, and copies an older one before it changes it.
pub(super) fn bring_up_to_date(connection: &mut Connection, file: &Path) -> Result<()> {
    let found = version(connection)?;
    if (1..LATEST).contains(&found) {
        let copy = file.with_extension(format!("version-{found}.db"));
        backup::copy(connection, &copy)?;
        tracing::info!(copy = %copy.display(), "the database is backed up, and will be migrated");
    }
    // In a log of 32 MB the same pages are written many times over, and are copied back once.
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 8000; PRAGMA temp_store = MEMORY",
    )?;
    if found < LATEST {
        migrate(connection)?;
    }
    Ok(())
}

/// All the steps commit together. Another process may have taken them first.
fn migrate(connection: &mut Connection) -> Result<()> {
    let tx = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (number, migration) in (1..).zip(MIGRATIONS).skip(version(&tx)? as usize) {
        tx.execute_batch(migration)?;
        tx.execute_batch(&format!("PRAGMA user_version = {number}"))?;
    }
    Ok(tx.commit()?)
}

/// 0 for an empty file. Version 6 and those below may be kept in a table, and not in the header.
pub(super) fn version(connection: &Connection) -> Result<u32> {
    let number = |sql| connection.query_one(sql, (), |row| row.get(0));
    match number("PRAGMA user_version")? {
        0 => Ok(number("SELECT max(version) FROM _sqlx_migrations").unwrap_or(0)),
        found if found > LATEST => Err(Error::Newer {
            found,
            known: LATEST,
        }),
        found => Ok(found),
    }
}
