//! A consistent copy of the database, taken while it is in use, and putting one back.

use std::fs::{self, File, OpenOptions};
use std::path::{Path, PathBuf, absolute};

use rusqlite::{Connection, OpenFlags};

use super::integrity::confirm_sound;
use super::{Error, Result, Store, connect, off_thread, schema};

/// What SQLite adds to a database's name for the files that belong to it.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", ""];

/// Enough of a database or a backup to tell whether one can stand in for another.
pub struct Contents {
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

pub async fn contents(file: &Path) -> Result<Contents> {
    const SQL: &str = "SELECT (SELECT value FROM settings WHERE name = 'signet'),
        (SELECT count(*) FROM games),
        (SELECT coalesce(sum(seq), 0) FROM sqlite_sequence
         WHERE name IN ('players', 'events', 'messages')),
        (SELECT (page_count - freelist_count) * page_size
         FROM pragma_page_count, pragma_freelist_count, pragma_page_size),
        (SELECT value FROM settings WHERE name = 'storage_limits')";
    let file = absolute(file)?;
    off_thread(move || {
        let (identity, games, rows_ever, bytes, storage_limits) =
            inspect(&file)?.query_one(SQL, (), |row| row.try_into())?;
        Ok(Contents {
            identity,
            games,
            rows_ever,
            bytes: i64::unsigned_abs(bytes),
            storage_limits,
        })
    })
    .await
}

/// Holds up no write, and migrates nothing. A file that is already at `to` is replaced.
pub async fn back_up(file: &Path, to: &Path) -> Result<()> {
    let (file, to) = (absolute(file)?, absolute(to)?);
    off_thread(move || {
        let connection = inspect(&file)?;
        // Copying alone would pass over some kinds of damage.
        confirm_sound(&connection)?;
        copy(&connection, &to)
    })
    .await
}

/// Puts a sound backup in the place of `file`, and moves what was there to `aside`.
pub async fn restore(backup: &Path, file: &Path, aside: &Path) -> Result<()> {
    let (backup, file, aside) = (absolute(backup)?, absolute(file)?, absolute(aside)?);
    off_thread(move || {
        let (connection, incoming) = (inspect(&backup)?, file.with_extension("restored.db"));
        confirm_sound(&connection)?;
        copy(&connection, &incoming)?;
        drop(connection);
        // A log that was left behind would be played into the wrong database.
        for ending in COMPANIONS {
            if with_ending(&file, ending).try_exists()? {
                fs::rename(with_ending(&file, ending), with_ending(&aside, ending))?;
            }
        }
        rename_durably(&incoming, &file)
    })
    .await
}

impl Store {
    /// Has SQLite read every page and index.
    pub async fn confirm_sound(&self) -> Result<()> {
        let connection = self.readers.connect()?;
        off_thread(move || confirm_sound(&connection)).await
    }
}

fn inspect(file: &Path) -> Result<Connection> {
    // SQLite would not say that a file is missing. To open it here would drop this process's locks.
    let found = fs::metadata(file)?;
    // SQLite would delete the log of an empty file.
    if !found.is_file() || found.len() == 0 {
        return Err(Error::Foreign);
    }
    let connection = connect(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    match schema::version(&connection)? {
        0 => Err(Error::Foreign),
        _ => Ok(connection),
    }
}

pub(super) fn with_ending(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn rename_durably(from: &Path, to: &Path) -> Result<()> {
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
pub(super) fn copy(connection: &Connection, to: &Path) -> Result<()> {
    let partial = to.with_added_extension("partial");
    let file = create_private(&partial)?;
    let finish = || -> Result<()> {
        connection.execute("VACUUM INTO ?", (partial.to_string_lossy(),))?;
        file.sync_all()?;
        rename_durably(&partial, to)
    };
    finish().inspect_err(|_| fs::remove_file(&partial).unwrap_or_default())
}

/// Whoever can read a copy can foresee the dice.
fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}
