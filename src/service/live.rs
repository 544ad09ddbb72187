//! The games in memory, and a lock for each.
//!
//! The database has the last word: a cached game is used only while its revision is the stored one.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use tokio::sync::{OwnedMutexGuard, Semaphore};
use tokio::task::JoinHandle;

use super::error::{Error, Result};
use super::game::loaded::{LoadedGame, load_rules};
use crate::engine::{Digest, Ruleset};
use crate::store::{Error as StoreError, GameId, GameRecord, HeldKey, PlayerId, Store, Tx};

/// Roughly, in bytes.
const GAMES_WEIGHT: u64 = 16 << 20;
const USUAL_GAMES: usize = 512;
const KEYS: usize = 4096;
const RULESETS: usize = 64;

pub struct LiveGames {
    games: Cache<GameId, Arc<LoadedGame>, ByWeight>,
    /// Each with the length of its scenario. Most games share one.
    rules: Cache<Digest, (Arc<dyn Ruleset>, usize)>,
    /// Who held each key when it was last used to act.
    keys: Cache<Digest, PlayerId>,
    locks: Mutex<Locks>,
    /// Long runs leave a core for everything else.
    long_runs: Semaphore,
}

type Locks = HashMap<String, Arc<tokio::sync::Mutex<()>>>;

#[derive(Clone)]
struct ByWeight;

impl Weighter<GameId, Arc<LoadedGame>> for ByWeight {
    fn weight(&self, _: &GameId, loaded: &Arc<LoadedGame>) -> u64 {
        // A game keeps its rules alive, and they may be its own.
        (4096 + loaded.scenario_bytes + 3 * loaded.snapshot_bytes) as u64
    }
}

/// Dropping it lets the next writer of the game go on.
pub struct GameLock<'a> {
    live: &'a LiveGames,
    name: String,
    held: Option<OwnedMutexGuard<()>>,
}

impl Drop for GameLock<'_> {
    fn drop(&mut self) {
        self.held = None;
        let mut locks = self.live.locks();
        if locks
            .get(&self.name)
            .is_some_and(|lock| Arc::strong_count(lock) == 1)
        {
            locks.remove(&self.name);
        }
    }
}

impl Default for LiveGames {
    fn default() -> Self {
        Self {
            games: Cache::with_weighter(USUAL_GAMES, GAMES_WEIGHT, ByWeight),
            rules: Cache::new(RULESETS),
            keys: Cache::new(KEYS),
            locks: Mutex::default(),
            long_runs: Semaphore::new((cores() - 1).max(1)),
        }
    }
}

impl LiveGames {
    /// `name` is a game's id or, for a game that has none yet, the hash of its host's key.
    pub async fn lock(&self, name: String) -> GameLock<'_> {
        let mut lock = GameLock {
            live: self,
            name,
            held: None,
        };
        let shared = Arc::clone(self.locks().entry(lock.name.clone()).or_default());
        lock.held = Some(shared.lock_owned().await);
        lock
    }

    /// It may be out of date. A commit that is decided on it finds that out.
    pub fn cached(&self, id: &GameId) -> Option<Arc<LoadedGame>> {
        self.games.get(id)
    }

    pub fn cached_at(&self, id: &GameId, revision: Option<i64>) -> Option<Arc<LoadedGame>> {
        self.cached(id)
            .filter(|cached| Some(cached.record.revision) == revision)
    }

    /// Only for a game as it is on the disk.
    pub fn keep(&self, loaded: LoadedGame) -> Arc<LoadedGame> {
        let loaded = Arc::new(loaded);
        self.games.insert(loaded.id().clone(), Arc::clone(&loaded));
        loaded
    }

    pub fn evict(&self, id: &GameId) {
        self.games.remove(id);
    }

    /// It may be out of date too.
    pub fn held_key(&self, hash: Digest) -> Option<HeldKey> {
        let player = self.keys.get(&hash)?;
        Some(HeldKey { hash, player })
    }

    pub fn keep_key(&self, key: HeldKey) {
        self.keys.insert(key.hash, key.player);
    }

    pub fn evict_key(&self, hash: Digest) {
        self.keys.remove(&hash);
    }

    /// The game as `tx` sees it.
    pub async fn load(&self, store: &Store, tx: &mut Tx, id: &GameId) -> Result<Arc<LoadedGame>> {
        if let Some(cached) = self.cached(id) {
            if tx.revision(id).await? == Some(cached.record.revision) {
                return Ok(cached);
            }
            self.evict(id);
        }
        let loaded = match tx.is_consistent() {
            true => Box::pin(self.read(tx, id)).await?,
            false => Box::pin(self.read(&mut store.begin_read().await?, id)).await?,
        };
        Ok(if tx.is_writing() {
            Arc::new(loaded)
        } else {
            self.keep(loaded)
        })
    }

    /// Runs work that takes a core for long, when there is a core for it.
    pub async fn run_long<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        let _permit = self.long_runs.acquire().await;
        blocking(work).await
    }

    async fn read(&self, tx: &mut Tx, id: &GameId) -> Result<LoadedGame> {
        let unreadable = Error::reading(id);
        let record = tx
            .game(id)
            .await
            .map_err(unreadable)?
            .ok_or(Error::NotFound("game"))?;
        let (rules, scenario_bytes) = self.rules_of(tx, &record).await?;
        let mut loaded = LoadedGame::new(record, rules, scenario_bytes);
        loaded.timer = serde_json::from_str(&loaded.record.timer)
            .map_err(|_| Error::damaged(id, "its timer is unreadable"))?;
        let seats = tx.seats(id).await.map_err(unreadable)?;
        if !seats
            .iter()
            .map(|it| it.seat)
            .eq(loaded.seats.iter().map(|it| it.seat))
        {
            return Err(Error::damaged(
                id,
                "its seats are not those of its scenario",
            ));
        }
        loaded.seats = seats;
        loaded.moderators = tx.moderators(id).await?;
        loaded.pictures = tx.game_pictures(id).await?;
        if !loaded.open_seats().is_empty() {
            loaded.requests = tx.seat_requests(id).await?;
        }
        loaded.books = tx.books(id, loaded.seats.len()).await.map_err(unreadable)?;
        if let Some(snapshot) = tx.game_snapshot(id).await.map_err(unreadable)? {
            loaded.game = Some(loaded.restore(&snapshot)?);
            loaded.snapshot_bytes = snapshot.len();
        }
        Ok(loaded)
    }

    /// The rules and scenario that `game` was created with.
    async fn rules_of(&self, tx: &mut Tx, game: &GameRecord) -> Result<(Arc<dyn Ruleset>, usize)> {
        let key = Digest::of_json(&(&game.kind, game.rules_version, game.scenario, &game.options));
        if let Some(found) = self.rules.get(&key) {
            return Ok(found);
        }
        let (scenario, record) = (tx.scenario(game.scenario).await?, game.clone());
        let bytes = scenario.len();
        let rules = blocking(move || {
            load_rules(
                &record.kind,
                record.rules_version,
                &scenario,
                &record.options,
            )
        });
        let rules = rules
            .await?
            .map_err(|fault| Error::damaged(&game.id, fault))?;
        self.rules.insert(key, (Arc::clone(&rules), bytes));
        Ok((rules, bytes))
    }

    fn locks(&self) -> MutexGuard<'_, Locks> {
        self.locks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs work off the threads that answer requests, when one of a few others is free.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    // More would not be quicker, and each thread keeps a heap of its own.
    static THREADS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(2 * cores()));
    let _permit = THREADS.acquire().await;
    join(tokio::task::spawn_blocking(work)).await
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs a write to its end even if its caller goes away.
pub async fn detached<T: Send + 'static>(
    write: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    join(tokio::spawn(write)).await?
}

async fn join<T>(task: JoinHandle<T>) -> Result<T> {
    task.await.map_err(|ended| match ended.try_into_panic() {
        Ok(panic) => std::panic::resume_unwind(panic),
        Err(_) => StoreError::Abandoned.into(),
    })
}
