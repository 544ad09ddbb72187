//! Keeping a sealed text that was withdrawn out of the export and, after an erasure, off the disk.

use super::dossier::Dossier;
use super::{Error, GameId, Office, Result, StoreError};
use crate::engine::{Blanks, Link};

impl Dossier {
    /// Gives the journal back, with what is to be blanked in it. It may replay the whole game.
    pub(super) async fn find_withdrawn(&self, journal: Vec<Link>) -> Result<(Vec<Link>, Blanks)> {
        let (rules, version, seed) = (self.rules.clone(), self.record.rules_version, self.seed());
        let found = tokio::task::spawn_blocking(move || {
            let blanks = Blanks::find(rules.as_ref(), version, seed, &journal);
            (journal, blanks)
        });
        Ok(found.await.map_err(|_| StoreError::Abandoned)?)
    }
}

impl Office {
    /// Looks for the texts before it takes the writer, since that needs a replay.
    pub(super) async fn erase_withdrawn(&self, id: &GameId) -> Result<()> {
        let mut tx = self.store.read().await?;
        let dossier = self.dossier(&mut tx, id)?;
        let journal = tx.journal(id).map_err(Error::reading(id))?;
        drop(tx);
        let (_, blanks) = dossier.find_withdrawn(journal).await?;
        if blanks.is_empty() {
            return Ok(());
        }
        let mut tx = self.store.write().await?;
        let mut journal = tx.journal(id).map_err(Error::reading(id))?;
        let first = blanks.apply(&mut journal);
        for (seq, link) in (1..).zip(&journal).skip(first) {
            tx.replace_link(id, seq, link)?;
        }
        if let Some(last) = journal.last() {
            tx.set_head(id, last.hash)?;
        }
        Ok(tx.commit().await?)
    }
}
