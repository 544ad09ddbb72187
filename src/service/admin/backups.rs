//! Copies of the database (`docs/backups.md`).

mod restore;

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::service::clock::Clock;
use crate::service::context::DATABASE;
use crate::service::storage::{Disk, DiskUse, StorageLimits};
use crate::store;
use crate::store::{DatabaseSummary, Error, Result};

pub(crate) use restore::restore;

const DAILY_NAME: &str = "chancery-%Y-%m-%d.db";
/// So soon a new day is noticed, and a backup that failed is tried again.
const LOOK_EVERY: Duration = Duration::from_mins(10);

/// Says whether a data folder has a database. One that is cut short is refused, and so is the lack
/// of one where there are copies of it: in that folder, or in the one for `backups`.
pub(crate) async fn find_database(
    data: &Path,
    backups: Option<&Path>,
    is_served: bool,
) -> Result<bool> {
    if store::find(&data.join(DATABASE), is_served).await? {
        return Ok(true);
    }
    let entries = [data].into_iter().chain(backups).flat_map(fs::read_dir);
    let files = entries.flatten().flatten().map(|entry| entry.path());
    match files.filter(|file| is_copy(file)).max() {
        Some(copy) => Err(Error::Missing(format!(
            "there is a copy of it at {}",
            copy.display()
        ))),
        None => Ok(false),
    }
}

/// By the names that a daily backup, an upgrade and a restore give.
fn is_copy(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let starts = ["chancery-", "chancery.version-", "replaced-"];
    name.ends_with(".db") && starts.iter().any(|start| name.starts_with(start))
}

/// Copies the database of a data folder, even while it is served.
pub(crate) async fn back_up(data: &Path, to: &Path) -> Result<()> {
    let database = data.join(DATABASE);
    let contents = store::contents(&database).await?;
    if let Ok(earlier) = store::contents(to).await
        && let Some(loss) = lost_by_replacing(&earlier, &contents)
    {
        return Err(Error::Irreplaceable(loss));
    }
    let disk = Disk {
        folder: data.to_owned(),
        limits: StorageLimits::parse(contents.storage_limits.as_deref()),
        owed: 0,
    };
    let shares_disk = (std::path::absolute(to)?.parent()).is_some_and(|folder| disk.holds(folder));
    if shares_disk && !disk.has_room(DiskUse::Backup, contents.bytes) {
        return Err(Error::NoRoomForCopy);
    }
    store::back_up(&database, to).await
}

/// What would be gone if `new` took the place of `old`.
fn lost_by_replacing(old: &DatabaseSummary, new: &DatabaseSummary) -> Option<&'static str> {
    match (old.games, new.games) {
        (0, _) => None,
        (_, 0) => Some("games, and the database has none"),
        _ => (old.identity != new.identity).then_some("the games of another database"),
    }
}

/// One backup for each day, by UTC.
pub struct DailyBackups {
    pub data: PathBuf,
    pub folder: PathBuf,
    pub keep: NonZeroUsize,
    pub clock: Clock,
}

impl DailyBackups {
    pub async fn run(&self) {
        loop {
            if let Err(cause) = self.catch_up().await {
                tracing::error!(%cause, "the daily backup failed");
            }
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    pub fn today(&self) -> Date {
        self.clock
            .now()
            .timestamp()
            .to_zoned_datetime(TimeZone::UTC)
            .date()
    }

    /// The day of the latest that is in the folder.
    pub fn latest(&self) -> Option<Date> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries
            .filter_map(|it| Date::strptime(DAILY_NAME, it.file_name().as_encoded_bytes()).ok())
            .max()
    }

    /// Takes today's if it is missing or unreadable. Only then are the oldest removed.
    pub async fn catch_up(&self) -> Result<()> {
        let today = self.today();
        let file = self.folder.join(today.strftime(DAILY_NAME).to_string());
        if file.try_exists()? && !is_ruined(&store::contents(&file).await) {
            return Ok(());
        }
        back_up(&self.data, &file).await?;
        tracing::info!(file = %file.display(), "the database is backed up");
        self.remove_oldest(today, &store::contents(&file).await?)
            .await
    }

    /// Only backups that the latest can stand in for are counted or removed, so a database that was
    /// emptied, exchanged or set back pushes out none from before.
    async fn remove_oldest(&self, today: Date, latest: &DatabaseSummary) -> Result<()> {
        let mut earlier = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let day = Date::strptime(DAILY_NAME, entry.file_name().as_encoded_bytes());
            let day = day.ok().filter(|&day| day < today);
            earlier.extend(day.map(|day| (day, entry.path())));
        }
        earlier.sort();
        let mut kept = 1;
        for (_, file) in earlier.iter().rev() {
            let contents = store::contents(file).await;
            let is_superseded = contents.as_ref().is_ok_and(|old| {
                lost_by_replacing(old, latest).is_none() && old.rows_ever <= latest.rows_ever
            });
            if !is_superseded && !is_ruined(&contents) {
                let file = file.display();
                tracing::warn!(%file, "this backup is kept, since it may hold what the database has lost");
            } else if kept < self.keep.get() {
                kept += usize::from(is_superseded);
            } else {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }
}

fn is_ruined(backup: &Result<DatabaseSummary>) -> bool {
    matches!(backup, Err(Error::Foreign | Error::Corrupt(_)))
}
