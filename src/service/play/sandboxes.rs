//! Making a sandbox, and removing those that have expired.

use std::sync::Arc;

use super::history::StepAddress;
use crate::engine::{Checkpoint, Game};
use crate::service::accounts::access::Visitor;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::command::Command;
use crate::service::game::decision::Decision;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::sandbox::{SANDBOX_LIFE, SandboxSetup};
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::{ID_CHARS, Key, first_revision, new_secret, random_code};
use crate::service::live::detached;
use crate::service::storage::DiskUse;
use crate::service::writer::save;
use crate::store::{GameId, GameRecord, PlayerId, Time};

/// A player's next one takes the place of their oldest.
pub const MOST_SANDBOXES: u32 = 5;

#[derive(Clone)]
pub struct NewSandbox {
    /// With none, it copies the game as it stands.
    pub at: Option<StepAddress>,
    /// Whether it gets a key of its own, which opens nothing else, in place of the caller's.
    pub own_key: bool,
    pub idempotency_key: IdempotencyKey,
}

impl Service {
    /// `visitor` is the caller, in the game that is to be copied.
    pub(crate) async fn make_sandbox(
        &self,
        caller: &Caller,
        visitor: &Visitor,
        new: NewSandbox,
    ) -> Result<GameId> {
        let (service, caller, visitor) = (self.clone(), caller.clone(), visitor.clone());
        detached(Box::pin(async move {
            service.copy(&caller, &visitor, &new).await
        }))
        .await
    }

    /// The key of a sandbox that has one of its own.
    pub(crate) fn sandbox_key(&self, sandbox: &GameId) -> Key {
        self.hmac_key.sign("sandbox", &sandbox.0)
    }

    pub(super) async fn remove_expired_sandboxes(&self) -> Result<()> {
        for id in self
            .store
            .read()
            .sandboxes_made_before(self.now() + -SANDBOX_LIFE)
            .await?
        {
            let mut tx = self.store.write().await?;
            tx.delete_game(&id).await?;
            tx.commit().await?;
            self.live.evict(&id);
        }
        Ok(())
    }

    async fn copy(&self, caller: &Caller, visitor: &Visitor, new: &NewSandbox) -> Result<GameId> {
        // So that a double click waits for its first, and finds that one's idempotency record.
        let _lock = self.live.lock(caller.key().hash().to_string()).await;
        let mut tx = self.store.read();
        let maker = caller.player_or_pending(&mut tx).await?;
        let request = ("sandbox", visitor.game(), visitor.seat(), new.at);
        let keyed = new.idempotency_key.for_request(maker, &request)?;
        if let Some(earlier) = keyed.outcome(&mut tx).await? {
            return Ok(GameId(earlier));
        }
        if self.needs_host_key() && !visitor.takes_part() {
            return Err(Error::Forbidden(
                "On this server, only a game’s players and moderators can make a sandbox of it.",
            ));
        }
        self.admit(LimitedAction::Sandbox, caller.network())?;

        let origin = self.current(visitor.game()).await?;
        let reader = visitor.overview(&origin).seat;
        let setup = SandboxSetup {
            owner: PlayerId::PENDING,
            reader,
            position: self.position(&origin, new.at).await?,
            was_anothers: new.at.is_some()
                && reader.is_some_and(|seat| origin.seats[seat.index()].closed_event > 0),
        };
        let (now, empty) = (self.now(), Arc::new(empty_copy(&origin, self.now())));
        let id = empty.id();
        let Decision {
            loaded,
            mut changes,
        } = self
            .decide(&mut tx, &empty, &Command::SetUpSandbox(setup))
            .await?;
        changes.seats = loaded.seats;
        let opening = changes.snapshot.clone().map(|snapshot| Checkpoint {
            report: 1,
            entries: 1,
            snapshot,
        });

        let mut tx = self.store.write().await?;
        tx.revision(visitor.game())
            .await?
            .ok_or(Error::NotFound("game"))?;
        let maker = caller.enrol(&mut tx, maker, now).await?;
        let mut owner = maker;
        if new.own_key {
            owner = tx.add_player(now).await?;
            tx.add_key(owner, self.sandbox_key(id).hash(), false)
                .await?;
        }
        changes.assign_pending(owner);
        changes.idempotency_record = new
            .idempotency_key
            .for_request(maker, &request)?
            .record(&id.0, now)?;
        tx.add_game(&empty.record, None).await?;
        if visitor.takes_part() {
            tx.copy_pictures(visitor.game(), id).await?;
        }
        self.confirm_room(&mut tx, DiskUse::Game).await?;
        save(&mut tx, &[changes]).await?;
        tx.add_checkpoints(id, opening.as_slice()).await?;
        tx.note_maker(id, maker, MOST_SANDBOXES).await?;
        tx.commit().await?;
        Ok(id.clone())
    }

    async fn position(
        &self,
        origin: &Arc<LoadedGame>,
        at: Option<StepAddress>,
    ) -> Result<Arc<dyn Game>> {
        let latest = origin.game.as_ref().map_or(0, |game| game.report());
        let address = match (at, origin.unfinished()) {
            (Some(address), _) => address,
            // A game that is over is copied at its last question.
            (None, Err(_)) if origin.rules.edition().is_none() => StepAddress {
                report: latest,
                step: None,
            },
            (None, _) => return Ok(origin.under_way()?.fork().into()),
        };
        Ok(self.reports().find_step(origin, address).await?.0.game)
    }
}

/// The same rules and title, with dice of its own.
fn empty_copy(origin: &LoadedGame, now: Time) -> LoadedGame {
    let from = &origin.record;
    let (id, options) = (GameId(random_code(ID_CHARS)), from.options.clone());
    let record = GameRecord {
        title: from.title.clone(),
        chances: from.chances,
        origin: Some(from.origin.as_ref().unwrap_or(&from.id).clone()),
        revision: first_revision(),
        ..GameRecord::new(
            id,
            &from.kind,
            from.rules_version,
            from.scenario,
            options,
            new_secret(),
            now,
        )
    };
    LoadedGame::new(record, Arc::clone(&origin.rules), origin.scenario_bytes)
}
