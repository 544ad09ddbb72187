//! The data folder, which several commands take.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::service::{self, Clock, DATABASE, Service, StoreError, backups};

pub const SQLITE_HEADER: &[u8] = b"SQLite format 3\0";
const LOCK: &str = "serving.lock";
const CURE: &str = "Nothing was changed. Put the latest backup in its place with `chancery restore \
    FILE`. To begin again with no games, move this folder and its backups away.";

#[derive(clap::Args)]
pub struct DataFolder {
    /// The folder that holds the database; `serve` creates it if need be
    #[arg(
        long = "data",
        env = "CHANCERY_DATA",
        value_name = "DIR",
        default_value = "chancery-data"
    )]
    pub folder: PathBuf,
}

impl DataFolder {
    pub fn create(&self) -> anyhow::Result<()> {
        create_private(&self.folder).with_context(|| self.unusable())
    }

    /// Keeps any other server out of the folder while the file is open. A crash releases it.
    pub fn lock(&self) -> anyhow::Result<File> {
        self.create()?;
        let file = File::create(self.folder.join(LOCK)).with_context(|| self.unusable())?;
        let locked = file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => anyhow!("another Chancery is serving it"),
            TryLockError::Error(error) => error.into(),
        });
        locked.map(|()| file).with_context(|| self.unusable())
    }

    /// Opens the database, which is created if need be.
    pub async fn open(&self) -> anyhow::Result<Service> {
        self.create()?;
        self.find_database(None, self.is_served()).await?;
        self.connect().await
    }

    /// The same for the server, which holds the lock and knows where the backups are.
    pub async fn open_to_serve(&self, backups: Option<&Path>) -> anyhow::Result<Service> {
        self.find_database(backups, false).await?;
        self.connect().await
    }

    async fn connect(&self) -> anyhow::Result<Service> {
        let service = Service::open(&self.folder, Clock::default()).await;
        service.map_err(|error| self.with_advice(error))
    }

    /// Opens a database that is there already.
    pub async fn open_existing(&self) -> anyhow::Result<Service> {
        self.confirm_database().await?;
        self.connect().await
    }

    /// Does one of the operator's tasks on a database that is there already, served or not.
    #[tokio::main(flavor = "current_thread")]
    pub async fn with_service<T>(
        &self,
        task: impl AsyncFnOnce(&Service) -> service::Result<T>,
    ) -> anyhow::Result<T> {
        let service = self.open_existing().await?;
        let outcome = task(&service).await;
        service.leave().await;
        outcome.map_err(|error| anyhow!(error.for_operator()))
    }

    pub async fn confirm_database(&self) -> anyhow::Result<()> {
        let file = self.folder.join(DATABASE);
        let found = self.find_database(None, self.is_served()).await?;
        ensure!(found, "there is no database at {}", file.display());
        Ok(())
    }

    async fn find_database(&self, backups: Option<&Path>, is_served: bool) -> anyhow::Result<bool> {
        backups::find_database(&self.folder, backups, is_served)
            .await
            .map_err(|it| self.with_advice(it))
    }

    fn is_served(&self) -> bool {
        let lock = File::open(self.folder.join(LOCK));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn with_advice(&self, error: StoreError) -> anyhow::Error {
        let error = match error {
            StoreError::Corrupt(_) | StoreError::Foreign | StoreError::Missing(_) => {
                anyhow!("{error}. {CURE}")
            }
            other => other.into(),
        };
        error.context(self.unusable())
    }

    pub fn owns(&self, file: &Path) -> bool {
        let names = ["", "-wal", "-shm"].map(|ending| format!("{DATABASE}{ending}"));
        let names = names.iter().map(String::as_str).chain([LOCK]);
        let mut own = names.flat_map(|name| self.folder.join(name).canonicalize());
        file.canonicalize()
            .is_ok_and(|file| own.any(|it| it == file))
    }

    fn unusable(&self) -> String {
        format!("cannot use the data folder {}", self.folder.display())
    }
}

/// Whoever can read the database can foresee the dice, so other users of the machine may not.
pub fn create_private(folder: &Path) -> std::io::Result<()> {
    if folder.is_file() {
        return Err(ErrorKind::NotADirectory.into());
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
