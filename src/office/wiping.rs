//! What follows an erasure's commit: clearing the mail folder, the journals and the database's log.
//!
//! The log cannot be emptied while a backup reads it, so the work is recorded with the erasure, and
//! is taken up again until it is done.

use std::mem::replace;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::error::unless_damaged;
use super::{Error, GameId, Office, Result, StoreError, mail_folder};
use crate::store::Tx;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// A reader that is answering a request is soon gone, so the one who erases waits for a few tries.
const TRIES: u32 = 4;
const BETWEEN_TRIES: Duration = Duration::from_millis(250);

/// How to know what was erased, where it is found outside the tables.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Traces {
    pub deleted_games: Vec<GameId>,
    pub addresses: Vec<String>,
    /// The games that go on without a player, and the names that the player had.
    pub games_left: Vec<GameId>,
    pub names: Vec<String>,
}

impl Traces {
    pub fn of_game(game: &GameId) -> Self {
        Self {
            deleted_games: vec![game.clone()],
            ..Self::default()
        }
    }

    /// For a mail. The posts of a moderator with no name cannot be told apart, so all of that game's match.
    pub fn are_in(&self, to: &str, text: &str) -> bool {
        let is_about = |games: &[GameId]| games.iter().any(|game| text.contains(&game.0));
        (self.addresses.iter()).any(|address| address.eq_ignore_ascii_case(to))
            || is_about(&self.deleted_games)
            || (is_about(&self.games_left) && self.names.iter().any(|name| text.contains(name)))
    }
}

impl Office {
    /// Once this has succeeded the data is gone from every page. [`Office::is_wiped`] says whether
    /// it is gone from the disk.
    pub(super) async fn commit_erasure(&self, mut tx: Tx, traces: &Traces) -> Result<()> {
        tx.add_erasure(&serde_json::to_string(traces).expect("traces are plain data"))?;
        tx.commit().await?;
        (self.wipe_within(TRIES).await).unwrap_or_else(|error| error.log());
        Ok(())
    }

    /// Whether nothing that was erased is still in the data folder's database, log or mail.
    pub async fn is_wiped(&self) -> Result<bool> {
        Ok(self.store.read().await?.erasures()?.is_empty())
    }

    /// It grows with each erasure, so that a mail which was drafted before one can be drafted again.
    pub async fn erasures_ever(&self) -> Result<i64> {
        Ok(self.store.read().await?.erasures_ever()?)
    }

    /// Finishes, for ever, the erasures that this process or another could not.
    pub async fn keep_wiping(self) {
        let mut failing = false;
        loop {
            match self.wipe().await {
                Ok(_) => failing = false,
                Err(error) if !replace(&mut failing, true) => error.log(),
                Err(_) => {}
            }
            tokio::time::sleep(LOOK_EVERY).await;
        }
    }

    /// Tries four times a second.
    pub async fn wipe_within(&self, tries: u32) -> Result<()> {
        for _ in 0..tries {
            if self.wipe().await? {
                break;
            }
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
        Ok(())
    }

    /// Says whether all is done.
    async fn wipe(&self) -> Result<bool> {
        let erasures = self.store.read().await?.erasures()?;
        let Some(&(last, _)) = erasures.last() else {
            return Ok(true);
        };
        let unswept = erasures.iter().filter_map(|(_, traces)| traces.as_deref());
        let unswept = Vec::from_iter(unswept.flat_map(serde_json::from_str::<Traces>));
        if !unswept.is_empty() {
            self.sweep(unswept).await?;
            // The traces are personal data too.
            let mut tx = self.store.write().await?;
            tx.forget_traces(last)?;
            tx.commit().await?;
        }
        if !self.store.scrub().await? {
            return Ok(false);
        }
        let mut tx = self.store.write().await?;
        tx.remove_erasures(last)?;
        tx.commit().await?;
        Ok(true)
    }

    async fn sweep(&self, traces: Vec<Traces>) -> Result<()> {
        for game in traces.iter().flat_map(|traces| &traces.games_left) {
            match unless_damaged(self.erase_withdrawn(game).await) {
                Ok(_) | Err(Error::NotFound(_)) => {}
                Err(other) => return Err(other),
            }
        }
        let data = self.folder.clone();
        let swept = tokio::task::spawn_blocking(move || mail_folder::sweep(&data, &traces));
        let swept = swept.await.map_err(|_| StoreError::Abandoned)?;
        Ok(swept.map_err(StoreError::from)?)
    }
}
