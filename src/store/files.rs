//! Connecting to a database's file, and copying and renaming it so that a crash leaves no half.

use std::fs;
use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::{SqliteConnectOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, Executor, SqliteConnection};

use super::error::{Error, Result};

/// How long a write waits for another process, such as `chancery receive`.
pub(super) const BUSY_TIMEOUT: Duration = Duration::from_secs(10);
/// More than there are statements, so that none is compiled twice.
const STATEMENTS: usize = 512;
/// So much of a copy is written before it is synced.
const SYNC_BYTES: u64 = 2 << 20;
/// In SQLite's instructions, of which a few copy a row. One row can hold a file.
const STEPS_BETWEEN_LOOKS: i32 = 8;

pub(super) fn options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(file)
        .busy_timeout(BUSY_TIMEOUT)
        .statement_cache_capacity(STATEMENTS)
        .synchronous(SqliteSynchronous::Full)
        .foreign_keys(true)
        .pragma("secure_delete", "ON")
        .disable_statement_logging()
}

pub(super) async fn read_only(file: &Path) -> Result<SqliteConnection> {
    Ok(options(file).read_only(true).connect().await?)
}

/// Passes on what was done with a connection once that is closed. Dropping one does not wait.
pub(super) async fn closing<T>(outcome: Result<T>, connection: SqliteConnection) -> Result<T> {
    let closed = connection.close().await;
    outcome.and_then(|value| Ok(closed.map(|()| value)?))
}

pub(super) fn with_ending(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub(super) fn rename_durably(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)?;
    sync_folder_of(to)
}

pub(super) fn sync_folder_of(file: &Path) -> Result<()> {
    #[cfg(unix)]
    if let Some(folder) = file.parent() {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// The copy gets its name only when it is whole and on the disk.
pub(super) async fn copy(connection: &mut SqliteConnection, to: &Path) -> Result<()> {
    let (partial, to) = (to.with_added_extension("partial"), to.to_owned());
    let file = create_private(&partial)?;
    sync_as_it_grows(connection, file.try_clone()?).await?;
    let vacuum = sqlx::query("VACUUM INTO ?").bind(partial.to_string_lossy().into_owned());
    let written = connection.execute(vacuum).await;
    connection.lock_handle().await?.remove_progress_handler();
    let finished = tokio::task::spawn_blocking(move || {
        let finish = || -> Result<()> {
            written?;
            file.sync_all()?;
            rename_durably(&partial, &to)
        };
        finish().inspect_err(|_| fs::remove_file(&partial).unwrap_or_default())
    });
    finished.await.unwrap_or(Err(Error::Abandoned))
}

/// One sync of a whole copy would keep the disk from every commit for as long as it took.
async fn sync_as_it_grows(connection: &mut SqliteConnection, copy: File) -> Result<()> {
    let mut synced = 0;
    let sync = move || {
        let length = copy.metadata().map_or(0, |file| file.len());
        if length < synced + SYNC_BYTES {
            return true;
        }
        synced = length;
        // The system reports a failed write only once, so it must end the copying.
        copy.sync_data().is_ok()
    };
    let mut handle = connection.lock_handle().await?;
    handle.set_progress_handler(STEPS_BETWEEN_LOOKS, sync);
    Ok(())
}

/// Whoever can read a copy can foresee the dice.
fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
