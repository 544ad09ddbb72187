//! The purge that follows an erasure's commit: of attachments, the mail folder, the journals and
//! the write-ahead log.
//!
//! The log cannot be truncated while a backup reads it, so the work is recorded with the erasure, and
//! is retried until it is done.

use std::mem::replace;
use std::time::Duration;

use super::mail_folder::sweep_mail;
use super::purge_targets::PurgeTargets;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::handles::Purger;
use crate::service::live::blocking;
use crate::store::{Error as StoreError, Tx};

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A reader that is answering a request is soon gone, so the one who erases waits for a few tries.
const TRIES: u32 = 4;
const BETWEEN_TRIES: Duration = Duration::from_millis(250);

const BYTES_AT_ONCE: u32 = 1 << 20;
/// SQLite's lock has no queue, so another process gets it only if it is left free for a while.
const BETWEEN_DELETIONS: Duration = Duration::from_millis(10);

impl Purger<'_> {
    /// Once this has succeeded the data is gone from every page. [`Self::is_done`] says whether
    /// it is gone from the disk.
    pub(in crate::service) async fn commit_erasure(
        &self,
        mut tx: Tx,
        targets: &PurgeTargets,
    ) -> Result<()> {
        tx.add_erasure(&serde_json::to_string(targets).expect("targets are plain data"))
            .await?;
        tx.commit().await?;
        for game in targets.deleted_games.iter().chain(&targets.games_left) {
            self.live.evict(game);
        }
        (self.purge_within(TRIES).await).unwrap_or_else(|error| error.log());
        Ok(())
    }

    /// Whether nothing that was erased is still in the data folder's database, log or mail.
    pub async fn is_done(&self) -> Result<bool> {
        Ok(self.store.read().erasures().await?.is_empty())
    }

    /// It grows with each erasure, so that a mail which was drafted before one can be drafted again.
    pub(crate) async fn erasures_ever(&self) -> Result<i64> {
        Ok(self.store.read().erasures_ever().await?)
    }

    /// Finishes, for ever, the erasures that this process or another could not.
    pub(crate) async fn run(&self) {
        let mut failing = false;
        loop {
            match self.purge().await {
                Ok(_) => failing = false,
                Err(error) if !replace(&mut failing, true) => error.log(),
                Err(_) => {}
            }
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    /// Tries four times a second.
    pub async fn purge_within(&self, tries: u32) -> Result<()> {
        for _ in 0..tries {
            if self.purge().await? {
                break;
            }
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
        Ok(())
    }

    /// Says whether all is done.
    async fn purge(&self) -> Result<bool> {
        let erasures = self.store.read().erasures().await?;
        let Some(&(last, _)) = erasures.last() else {
            return Ok(true);
        };
        self.delete_removed_files().await?;
        let unswept = erasures
            .iter()
            .filter_map(|(_, targets)| targets.as_deref());
        let unswept = Vec::from_iter(unswept.flat_map(serde_json::from_str::<PurgeTargets>));
        if !unswept.is_empty() {
            self.sweep(unswept).await?;
            // The targets are personal data too.
            let mut tx = self.store.write().await?;
            tx.forget_purge_targets(last).await?;
            tx.commit().await?;
        }
        if !self.store.truncate_log().await? {
            return Ok(false);
        }
        let mut tx = self.store.write().await?;
        tx.remove_erasures(last).await?;
        tx.commit().await?;
        Ok(true)
    }

    /// A few at a time, so that games' writes get in between.
    async fn delete_removed_files(&self) -> Result<()> {
        while let files = self.store.read().removed_files().await?
            && !files.is_empty()
        {
            let (mut tx, mut bytes) = (self.store.write().await?, 0);
            for (message, size) in files {
                tx.delete_removed_file(&message).await?;
                bytes += size;
                if bytes >= BYTES_AT_ONCE {
                    break;
                }
            }
            tx.commit().await?;
            self.store.checkpoint().await?;
            tokio::time::sleep(BETWEEN_DELETIONS).await;
        }
        Ok(())
    }

    async fn sweep(&self, targets: Vec<PurgeTargets>) -> Result<()> {
        for game in targets.iter().flat_map(|targets| &targets.games_left) {
            match unless_damaged(self.erase_withdrawn(game).await) {
                Ok(_) | Err(Error::NotFound(_)) => {}
                Err(other) => return Err(other),
            }
        }
        let data = self.folder.clone();
        let swept = blocking(move || sweep_mail(&data, &targets));
        let swept = swept.await?;
        Ok(swept.map_err(StoreError::from)?)
    }
}
