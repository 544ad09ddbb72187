//! The database's format, and the migrations that lead to it.

use std::path::Path;

use sqlx::migrate::Migrator;
use sqlx::{AssertSqlSafe, Connection, Executor, SqliteConnection};

use super::error::{Error, Result};
use super::files::copy;

/// A database's version is the number of these that it has had. One that is released never changes.
static MIGRATOR: Migrator = sqlx::migrate!();

fn latest() -> u32 {
    MIGRATOR.iter().len() as u32
}

/// Leaves a database of a newer version untouched, and copies an older one before it changes it.
pub(super) async fn bring_up_to_date(connection: &mut SqliteConnection, file: &Path) -> Result<()> {
    let found = version(connection).await?;
    if (1..latest()).contains(&found) {
        let backup = file.with_extension(format!("version-{found}.db"));
        copy(connection, &backup).await?;
        tracing::info!(copy = %backup.display(), "the database is backed up, and will be migrated");
    }
    connection.execute("PRAGMA journal_mode = WAL").await?;
    if found < latest() {
        migrate(connection).await?;
    }
    Ok(())
}

/// All the steps commit together. Another process may have taken them first.
async fn migrate(connection: &mut SqliteConnection) -> Result<()> {
    let mut tx = connection.begin_with("BEGIN IMMEDIATE").await?;
    let found = version(&mut tx).await?;
    // The header is what every release goes by, so sqlx's own list is written anew from it.
    tx.execute("DROP TABLE IF EXISTS _sqlx_migrations").await?;
    MIGRATOR.skip(&mut *tx, Some(found.into())).await?;
    MIGRATOR.run(&mut *tx).await?;
    tx.execute(AssertSqlSafe(format!("PRAGMA user_version = {}", latest())))
        .await?;
    Ok(tx.commit().await?)
}

/// 0 for an empty file. Version 6 and those below may be kept in a table, and not in the header.
pub(super) async fn version(connection: &mut SqliteConnection) -> Result<u32> {
    let known = latest();
    match number(connection, "PRAGMA user_version").await? {
        0 => Ok(
            number(connection, "SELECT max(version) FROM _sqlx_migrations")
                .await
                .unwrap_or(0),
        ),
        found if found > known => Err(Error::Newer { found, known }),
        found => Ok(found),
    }
}

pub(super) async fn number(connection: &mut SqliteConnection, sql: &'static str) -> Result<u32> {
    Ok(sqlx::query_scalar(sql).fetch_one(connection).await?)
}
