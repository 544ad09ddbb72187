//! A moderator's requests.

use crate::engine::Seats;
use crate::service::accounts::access::Moderator;
use crate::service::admin::purge_targets::PurgeTargets;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::game::command::Command;
use crate::service::game::moderation::act::Act;
use crate::service::game::moderation::orders::host_entry;
use crate::service::game::moderation::stale::{Holders, check_fresh, stale_if};
use crate::service::game::overview::Overview;
use crate::service::idempotency::IdempotencyKey;
use crate::service::live::blocking;
use crate::store::Status;

impl Service {
    pub(crate) async fn moderate(
        &self,
        moderator: &Moderator,
        act: &Act,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Overview> {
        let keyed = idempotency_key.for_request(moderator.player(), &(moderator.game(), act))?;
        let mut act = act.clone();
        if let Act::Order {
            question: question @ None,
            ..
        } = &mut act
        {
            let loaded = self.current(moderator.game()).await?;
            *question = loaded.game.as_ref().map(|game| game.progress().question);
        }
        let request = GameRequest::new(moderator.game(), Command::Moderate(act), Some(keyed));
        Ok(moderator
            .visitor()
            .overview(&self.execute(request).await?.loaded))
    }

    /// Refuses a stale act before its moderator is asked to confirm it. Nothing is changed.
    pub(crate) async fn check_act(&self, moderator: &Moderator, act: &Act) -> Result<()> {
        check_fresh(&self.hmac_key, &*self.current(moderator.game()).await?, act)
    }

    /// Gives each awaited seat its default. `question` is the one that the moderator saw, so that
    /// two presses cannot skip two steps, and `awaited` are those whom they saw awaited.
    pub(crate) async fn advance(
        &self,
        moderator: &Moderator,
        question: u32,
        awaited: Option<&Holders>,
        idempotency_key: &IdempotencyKey,
    ) -> Result<Overview> {
        let keyed =
            idempotency_key.for_request(moderator.player(), &("advance", moderator.game()))?;
        let command = Command::Advance {
            question,
            awaited: awaited.cloned(),
        };
        let request = GameRequest::new(moderator.game(), command, Some(keyed));
        Ok(moderator
            .visitor()
            .overview(&self.execute(request).await?.loaded))
    }

    /// The winners, if the order would finish the game at `question`. Nothing is changed.
    pub(crate) async fn verdict_after(
        &self,
        moderator: &Moderator,
        text: &str,
        question: Option<u32>,
    ) -> Result<Option<Seats>> {
        let (entry, loaded) = (host_entry(text)?, self.current(moderator.game()).await?);
        blocking(move || {
            let game = loaded.game.as_deref();
            let mut trial = game
                .filter(|it| question.is_none_or(|seen| seen == it.progress().question))?
                .fork();
            trial.apply(&entry).ok()?;
            trial.progress().winners
        })
        .await
    }

    /// Removes the game with all its reports and letters, for good. `version` is that of the public
    /// view which the moderator saw.
    pub(crate) async fn delete(&self, moderator: &Moderator, version: Option<u32>) -> Result<()> {
        let mut tx = self.store.write().await?;
        let loaded = self.load(&mut tx, moderator.game()).await?;
        let changed = version.is_some_and(|seen| seen != loaded.record.version);
        stale_if(changed, "Something new has happened in the game")?;
        let others = loaded.seats.iter().any(|seat| {
            seat.player
                .is_some_and(|player| player != moderator.player())
        });
        if others && matches!(loaded.record.status, Status::Playing | Status::Paused) {
            return Err(Error::refused(
                "End the game first, so that its players are told",
            ));
        }
        tx.delete_game(moderator.game()).await?;
        self.purger()
            .commit_erasure(tx, &PurgeTargets::of_game(moderator.game()))
            .await
    }
}
