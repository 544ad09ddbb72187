//! Disk space: a quota for files, and a reserve that only orders may use (`docs/limits.md`).

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::context::{DATABASE, Service};
use super::error::{Error, Result};
use super::limits::{ATTACHMENT, Size};
use crate::store;
use crate::store::Tx;

const MIB: u64 = 1024 * 1024;
/// The limits are kept in the database, so that `receive`, `import` and `backup` obey the server's.
const SETTING: &str = "storage_limits";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StorageLimits {
    /// For all the files that messages carry.
    pub files_mib: u32,
    /// Without it, the reserve suits the size of the disk.
    pub reserve_mib: Option<u32>,
}

impl Default for StorageLimits {
    fn default() -> Self {
        Self {
            files_mib: 2048,
            reserve_mib: None,
        }
    }
}

impl StorageLimits {
    pub(in crate::service) fn parse(setting: Option<&str>) -> Self {
        let stored = setting.and_then(|json| serde_json::from_str(json).ok());
        stored.unwrap_or_default()
    }

    pub(in crate::service) async fn read(tx: &mut Tx) -> store::Result<Self> {
        Ok(Self::parse(tx.setting(SETTING).await?.as_deref()))
    }

    pub(in crate::service) fn files(self) -> u64 {
        u64::from(self.files_mib) * MIB
    }

    /// What one player can have of the quota, and one network can add in a day.
    pub(in crate::service) fn share(self) -> u64 {
        (self.files() / 10).max(ATTACHMENT.0 as u64)
    }

    fn reserve(self, whole_disk: u64) -> u64 {
        let set = self.reserve_mib.map(|mib| u64::from(mib) * MIB);
        set.unwrap_or((whole_disk / 10).min(512 * MIB))
    }
}

/// What wants room. Orders never ask.
#[derive(Clone, Copy, Debug)]
pub enum DiskUse {
    File,
    /// A file that is still arriving, and is not kept.
    Upload,
    Game,
    Library,
    Writing,
    Backup,
}

impl DiskUse {
    /// How many reserves it must leave free. So files are the first to be refused.
    fn reserves(self) -> u64 {
        if matches!(self, Self::File) { 2 } else { 1 }
    }

    pub(in crate::service) fn refusal(self) -> Error {
        let what = match self {
            Self::File | Self::Upload => "files",
            Self::Game => "new games",
            Self::Library => "changes to libraries",
            Self::Writing => "posts, letters or notes",
            Self::Backup => "backups",
        };
        Error::NoRoom(format!(
            "The server’s disk is nearly full, so it takes no {what} for now. Orders are still \
             taken. Tell its operator."
        ))
    }
}

/// The disk that holds the data folder.
pub struct Disk {
    pub folder: PathBuf,
    pub limits: StorageLimits,
    /// What is in the database's log, and will need room again in its file.
    pub owed: u64,
}

impl Disk {
    pub fn has_room(&self, need: DiskUse, bytes: u64) -> bool {
        // A disk that cannot be measured still refuses what does not fit.
        let Ok(space) = fs4::statvfs(&self.folder) else {
            return true;
        };
        let reserve = self.limits.reserve(space.total_space());
        space.available_space() >= self.owed + bytes + need.reserves() * reserve
    }

    pub fn confirm_room(&self, need: DiskUse, bytes: usize) -> Result<()> {
        let has_room = self.has_room(need, bytes as u64);
        has_room.then_some(()).ok_or_else(|| need.refusal())
    }

    #[cfg(unix)]
    pub fn holds(&self, folder: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;
        let device = |folder: &Path| folder.metadata().ok().map(|it| it.dev());
        device(&self.folder) == device(folder)
    }

    #[cfg(not(unix))]
    pub fn holds(&self, folder: &Path) -> bool {
        let (ours, theirs) = (self.folder.canonicalize(), folder.canonicalize());
        let drive = |path: &Path| path.iter().next().map(ToOwned::to_owned);
        ours.ok().map(|it| drive(&it)) == theirs.ok().map(|it| drive(&it))
    }
}

impl Service {
    /// Writes only a change, so that a server can start on a full disk.
    pub async fn set_storage_limits(&self, limits: StorageLimits) -> Result<()> {
        let mut tx = self.store.write().await?;
        if StorageLimits::read(&mut tx).await? != limits {
            let json = serde_json::to_string(&limits).expect("limits are plain data");
            tx.put_setting(SETTING, &json).await?;
        }
        Ok(tx.commit().await?)
    }

    pub(in crate::service) async fn disk(&self, tx: &mut Tx) -> Result<Disk> {
        let in_file = self.folder.join(DATABASE).metadata();
        Ok(Disk {
            folder: self.folder.to_path_buf(),
            limits: StorageLimits::read(tx).await?,
            owed: (tx.database_size().await?).saturating_sub(in_file.map_or(0, |file| file.len())),
        })
    }

    /// Refuses a write that would eat into the reserve. What `tx` has written so far is counted.
    pub(in crate::service) async fn confirm_room(&self, tx: &mut Tx, need: DiskUse) -> Result<()> {
        self.disk(tx).await?.confirm_room(need, 0)
    }
}

/// For a sentence.
pub fn size(bytes: u64) -> Size {
    Size(bytes.try_into().unwrap_or(usize::MAX))
}
