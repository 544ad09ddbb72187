//! `chancery backup` and `chancery restore`, and the settings for daily backups.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::data::{DataFolder, SQLITE_HEADER, create_private};
use super::{Exit, complain, read_up_to, say};
use crate::service::backups::{self, DailyBackups};
use crate::service::{Clock, Error, StoreError};

#[derive(clap::Args)]
pub struct Args {
    /// The backup
    file: PathBuf,
    #[command(flatten)]
    data: DataFolder,
}

#[derive(clap::Args)]
#[group(id = "daily")]
#[command(next_help_heading = "Backups")]
pub struct DailyBackupArgs {
    /// A folder to back the database up to each day
    #[arg(long, env = "CHANCERY_BACKUPS", value_name = "DIR")]
    backups: Option<PathBuf>,
    /// How many daily backups to keep
    #[arg(long, env = "CHANCERY_KEEP_BACKUPS", value_name = "N")]
    #[arg(default_value = "14", value_parser = at_least_one)]
    keep_backups: NonZeroUsize,
}

impl DailyBackupArgs {
    pub fn daily(&self, data: &DataFolder) -> anyhow::Result<Option<DailyBackups>> {
        let Some(folder) = self.backups.clone() else {
            return Ok(None);
        };
        let unusable = || format!("cannot keep backups in {}", folder.display());
        create_private(&folder).with_context(unusable)?;
        Ok(Some(DailyBackups {
            data: data.folder.clone(),
            folder,
            keep: self.keep_backups,
            clock: Clock::default(),
        }))
    }
}

#[tokio::main(flavor = "current_thread")]
pub async fn back_up(Args { file, data }: &Args) -> anyhow::Result<Exit> {
    let shown = file.display();
    data.confirm_database().await?;
    ensure!(!file.is_dir(), "{shown} is a folder: name a file in it");
    ensure!(!data.owns(file), "{shown} is one of the server's own files");
    ensure!(
        may_replace(file),
        "{shown} is there already, and is no backup"
    );
    let copied = backups::back_up(&data.folder, file).await;
    copied.with_context(|| format!("cannot back up {} to {shown}", data.folder.display()))?;
    say(format!("Backed up to {shown}."))?;
    Ok(Exit::Success)
}

#[tokio::main(flavor = "current_thread")]
pub async fn restore(Args { file, data }: &Args) -> anyhow::Result<Exit> {
    let (shown, _lock) = (file.display(), data.lock()?);
    let restored = backups::restore(file, &data.folder).await;
    if let Err(error) = &restored
        && is_unusable(file, error)
    {
        complain(file, error.for_operator());
        return Ok(Exit::Unreadable);
    }
    let restored = restored.map_err(|error| anyhow!(error.for_operator()));
    let old = restored.with_context(|| format!("cannot restore {shown}"))?;
    say(format!("Restored {shown} to {}.", data.folder.display()))?;
    say("Each game in play is told of it, and goes on with new dice.")?;
    if let Some(old) = old {
        say(format!(
            "The database that was there is now {}.",
            old.display()
        ))?;
    }
    Ok(Exit::Success)
}

/// Whether the backup is why a restore failed, and not the data folder.
fn is_unusable(backup: &Path, error: &Error) -> bool {
    match error {
        Error::Store(StoreError::Foreign | StoreError::Corrupt(_) | StoreError::Newer { .. }) => {
            true
        }
        _ => read_up_to(backup, 1).is_err(),
    }
}

/// An empty file may be replaced too, since `mktemp` makes one.
fn may_replace(file: &Path) -> bool {
    let head = read_up_to(file, SQLITE_HEADER.len()).unwrap_or_default();
    head.is_empty() || head.starts_with(SQLITE_HEADER)
}

fn at_least_one(typed: &str) -> Result<NonZeroUsize, &'static str> {
    typed
        .parse()
        .map_err(|_| "it must be a whole number, from 1")
}
