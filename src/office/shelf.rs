//! What has been parsed already: scenarios, which most games share, and the games that took the
//! latest orders.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quick_cache::{sync, unsync};

use super::dossier::Dossier;
use super::{Error, GameId, Result};
use crate::engine::{Digest, Fault, FileText, Game, Options, Ruleset};
use crate::games;
use crate::store::{GameRecord, Tx};

/// Of each kind, so that neither uploads nor games can fill the memory.
const CAPACITY: usize = 64;
const LARGEST_SNAPSHOT: usize = 128 * 1024;

/// Each with the snapshot that it stands for.
type Games = unsync::Cache<GameId, (String, Box<dyn Game>)>;

pub(super) struct Shelf {
    rules: sync::Cache<Digest, Arc<dyn Ruleset>>,
    games: Mutex<Games>,
}

impl Default for Shelf {
    fn default() -> Self {
        Self {
            rules: sync::Cache::new(CAPACITY),
            games: Mutex::new(Games::new(CAPACITY)),
        }
    }
}

impl Shelf {
    /// The rules and scenario that `game` was created with.
    pub fn rules_of(&self, game: &GameRecord, tx: &mut Tx) -> Result<Arc<dyn Ruleset>> {
        let key = Digest::of_json(&(&game.kind, game.rules_version, game.scenario, &game.options));
        if let Some(rules) = self.rules.get(&key) {
            return Ok(rules);
        }
        let scenario = tx.scenario(game.scenario)?;
        let rules = load(&game.kind, game.rules_version, &scenario, &game.options)
            .map_err(|fault| Error::damaged(&game.id, fault))?;
        self.rules.insert(key, Arc::clone(&rules));
        Ok(rules)
    }

    pub fn put_game(&self, Dossier { record, game, .. }: Dossier) {
        let snapshot = record.snapshot.filter(|it| it.len() <= LARGEST_SNAPSHOT);
        if let Some(parsed) = snapshot.zip(game) {
            self.games().insert(record.id, parsed);
        }
    }

    /// The database has the last word: the game is given only if its snapshot is the one stored.
    pub fn take_game(&self, stored: &GameRecord) -> Option<Box<dyn Game>> {
        let (_, (snapshot, game)) = self.games().remove(&stored.id)?;
        (stored.snapshot == Some(snapshot)).then_some(game)
    }

    fn games(&self) -> MutexGuard<'_, Games> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The rules that a stored or exported game names.
pub(super) fn load(
    kind: &str,
    version: u32,
    scenario: &str,
    options: &Options,
) -> std::result::Result<Arc<dyn Ruleset>, Fault> {
    let kind = games::find(kind)?;
    let (name, known) = (kind.about.name, kind.about.version());
    if !(1..=known).contains(&version) {
        return Err(Fault::new(format!(
            "it needs version {version} of the rules of {name}, and this program has version {known}"
        )));
    }
    kind.load(&FileText::stored(scenario)?, options)
}
