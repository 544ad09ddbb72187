//! The way of every write to a game: load it under its lock, decide, and commit.
//!
//! A decision holds no lock on the database. If another process has changed the game meanwhile, the
//! commit finds a conflict, and the command is decided again.

use std::mem::replace;
use std::sync::Arc;

use super::accounts::caller::confirm_not_barred;
use super::accounts::rates::LimitedAction;
use super::context::Service;
use super::error::{Error, Result};
use super::facts::read_facts;
use super::game::command::{Command, Effort};
use super::game::decision::{Decision, decide};
use super::game::loaded::LoadedGame;
use super::game::update::Inputs;
use super::idempotency::KeyedRequest;
use super::keys::new_secret;
use super::live::{blocking, detached};
use super::messages::attachments::AttachedFile;

use super::storage::DiskUse;
use super::writer::save;
use crate::store::{Error as StoreError, GameId, HeldKey, Tx};

/// Each conflict means that another write got through, so this many are a fault.
pub const MOST_ATTEMPTS: u32 = 50;

pub struct GameRequest {
    pub game: GameId,
    pub command: Command,
    /// How to know a repeat.
    pub keyed: Option<KeyedRequest>,
    /// The caller's key, if the store has yet to be asked whether it is good.
    pub unchecked_key: Option<HeldKey>,
    /// The file of a message.
    pub file: Option<AttachedFile>,
}

pub struct Executed {
    pub loaded: Arc<LoadedGame>,
    /// The id of the message that was sent, now or by the request that this one repeats.
    pub outcome: String,
}

impl GameRequest {
    pub fn new(game: &GameId, command: Command, keyed: Option<KeyedRequest>) -> Self {
        Self {
            game: game.clone(),
            command,
            keyed,
            unchecked_key: None,
            file: None,
        }
    }
}

impl Service {
    pub(super) async fn load(&self, tx: &mut Tx, id: &GameId) -> Result<Arc<LoadedGame>> {
        self.live.load(&self.store, tx, id).await
    }

    /// The game as it is on the disk now.
    pub(super) async fn current(&self, id: &GameId) -> Result<Arc<LoadedGame>> {
        self.load(&mut self.store.read(), id).await
    }

    /// Returns once the command, and all that follows from it, is on the disk.
    pub(super) async fn execute(&self, request: GameRequest) -> Result<Executed> {
        let service = self.clone();
        detached(Box::pin(
            async move { service.execute_locked(&request).await },
        ))
        .await
    }

    async fn execute_locked(&self, request: &GameRequest) -> Result<Executed> {
        let (id, key) = (&request.game, request.unchecked_key);
        let _lock = self.live.lock(id.to_string()).await;
        let mut loaded = match self.live.cached(id) {
            Some(cached) => cached,
            None => self.current(id).await?,
        };
        for attempt in 0..MOST_ATTEMPTS {
            if let Some(keyed) = &request.keyed
                && let Some(outcome) = keyed.outcome(&mut self.store.read()).await.transpose()
            {
                self.confirm_key(key).await?;
                return Ok(Executed {
                    outcome: outcome?,
                    loaded: self.current(id).await?,
                });
            }
            if let (0, Some(writer)) = (attempt, request.command.writer(&loaded)) {
                self.confirm_room(&mut self.store.read(), DiskUse::Writing)
                    .await?;
                confirm_not_barred(&mut self.store.read(), writer).await?;
                self.admit(LimitedAction::Write, writer)?;
            }
            match self.attempt(&loaded, request).await {
                Ok(changed) => {
                    return Ok(Executed {
                        loaded: self.finish_bots(changed).await,
                        outcome: request.command.outcome().to_owned(),
                    });
                }
                Err(Error::Store(StoreError::Conflict)) => {
                    self.confirm_key(key).await?;
                    loaded = self.current(id).await?;
                }
                Err(failure @ Error::Store(_)) => {
                    self.live.evict(id);
                    return Err(failure);
                }
                // A refusal stands only if it was of the game as it is.
                Err(refusal) => {
                    self.confirm_key(key).await?;
                    let decided_on = replace(&mut loaded, self.current(id).await?);
                    if decided_on.record.revision == loaded.record.revision {
                        return Err(refusal);
                    }
                }
            }
        }
        Err(StoreError::Conflict.into())
    }

    async fn attempt(
        &self,
        loaded: &Arc<LoadedGame>,
        request: &GameRequest,
    ) -> Result<Arc<LoadedGame>> {
        let command = &request.command;
        let Decision {
            loaded,
            mut changes,
        } = self.decide(&mut self.store.read(), loaded, command).await?;
        changes.key = request.unchecked_key;
        if let Some(keyed) = &request.keyed {
            changes.idempotency_record = keyed.record(command.outcome(), changes.now)?;
        }
        match &request.file {
            None => self.writer.commit(changes).await?,
            // Whether there is room for a file is known only within its transaction.
            Some(file) => {
                let mut tx = self.store.write().await?;
                save(&mut tx, std::slice::from_ref(&changes)).await?;
                self.keep_file(&mut tx, &changes, file).await?;
                tx.commit().await?;
            }
        }
        Ok(self.live.keep(loaded))
    }

    /// Reads from `tx` what the command needs, and decides it on a thread that suits its length.
    pub(super) async fn decide(
        &self,
        tx: &mut Tx,
        loaded: &Arc<LoadedGame>,
        command: &Command,
    ) -> Result<Decision> {
        let facts = read_facts(tx, loaded, command, self.sends_mail).await?;
        let inputs = Inputs {
            now: self.now(),
            hmac_key: self.hmac_key.clone(),
            entropy: new_secret(),
            facts,
        };
        let effort = command.effort(loaded);
        if effort == Effort::Slight {
            return decide(loaded, command, &inputs);
        }
        let (loaded, command) = (Arc::clone(loaded), command.clone());
        let work = move || decide(&loaded, &command, &inputs);
        match effort {
            Effort::Long => self.live.run_long(work).await?,
            _ => blocking(work).await?,
        }
    }

    /// Lets bots play on, a commit for each step. The caller holds the game's lock, and its own write
    /// is on the disk, so a failure here is left for the game's clock to take up.
    pub(super) async fn finish_bots(&self, mut loaded: Arc<LoadedGame>) -> Arc<LoadedGame> {
        while loaded.timer.bots_due.is_some() {
            match self
                .attempt(
                    &loaded,
                    &GameRequest::new(loaded.id(), Command::RunBots, None),
                )
                .await
            {
                Ok(changed) => loaded = changed,
                Err(error) => {
                    error.log();
                    break;
                }
            }
        }
        loaded
    }
}
