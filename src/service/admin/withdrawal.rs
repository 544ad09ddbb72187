//! Keeping a sealed text that was withdrawn out of the export and, after an erasure, off the disk.

use crate::engine::{Blanks, Link};
use crate::service::error::{Error, Result};
use crate::service::game::loaded::LoadedGame;
use crate::service::handles::Purger;
use crate::service::live::LiveGames;
use crate::store::GameId;

/// Gives the journal back, with what is to be blanked in it. It may replay the whole game.
pub async fn find_withdrawn(
    loaded: &LoadedGame,
    live: &LiveGames,
    journal: Vec<Link>,
) -> Result<(Vec<Link>, Blanks)> {
    let (rules, version, seed) = (
        loaded.rules.clone(),
        loaded.record.rules_version,
        loaded.seed(),
    );
    let found = live.run_long(move || {
        let blanks = Blanks::find(rules.as_ref(), version, seed, &journal);
        (journal, blanks)
    });
    found.await
}

impl Purger<'_> {
    /// Looks for the texts before it takes the writer, since that needs a replay.
    pub(in crate::service) async fn erase_withdrawn(&self, id: &GameId) -> Result<()> {
        let mut tx = self.store.begin_read().await?;
        let loaded = self.live.load(self.store, &mut tx, id).await?;
        let journal = tx.journal(id).await.map_err(Error::reading(id))?;
        drop(tx);
        let (_, blanks) = find_withdrawn(&loaded, self.live, journal).await?;
        if blanks.is_empty() {
            return Ok(());
        }
        let mut tx = self.store.write().await?;
        let mut journal = tx.journal(id).await.map_err(Error::reading(id))?;
        let first = blanks.apply(&mut journal);
        for (seq, link) in (1..).zip(&journal).skip(first) {
            tx.replace_link(id, seq, link).await?;
        }
        if let Some(last) = journal.last() {
            tx.set_head(id, last.hash).await?;
        }
        Ok(tx.commit().await?)
    }
}
