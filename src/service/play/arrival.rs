//! The write path for a caller who comes to a game, and who may be new to the server.
//!
//! The player, the address and the seat are stored in one transaction.

use crate::engine::Seat;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::MOST_ATTEMPTS;
use crate::service::game::command::Command;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::notice::Notice;
use crate::service::live::detached;
use crate::service::messages::mail::token::MailToken;
use crate::service::writer::save;
use crate::store::{Changes, Error as StoreError, GameId, PlayerId, Sitter, Tx};

/// What someone gives on taking a seat, as typed.
#[derive(Clone, Default)]
pub struct JoinInput {
    pub name: String,
    /// Mixed into the seed, so that the server alone does not choose the dice.
    pub words: String,
    /// Set once the caller has been warned that they already have a seat in this game.
    pub second_seat: bool,
    /// Whether the seat begins with the standing order `routine`.
    pub routine: bool,
    /// It may be empty.
    pub email: String,
    /// The token of the mail that brought the invitation, if one did.
    pub mailed: Option<MailToken>,
}

impl JoinInput {
    pub(super) fn sitter(&self, player: PlayerId) -> Sitter {
        Sitter {
            player,
            name: self.name.clone(),
            words: self.words.clone(),
            routine: self.routine,
        }
    }
}

/// One way of coming to a game.
pub(super) trait Arrival: Send + Sync + 'static {
    const LIMIT: LimitedAction;

    fn input(&self) -> &JoinInput;

    fn step(
        &self,
        tx: &mut Tx,
        loaded: &LoadedGame,
        player: PlayerId,
    ) -> impl Future<Output = Result<Step>> + Send;
}

pub(super) enum Step {
    Decide(Box<Command>),
    /// The same request has been sent before, and led to this seat.
    Seated(Seat),
}

impl Service {
    /// Gives the id of the seat that was taken, if any was.
    pub(super) async fn receive(
        &self,
        caller: &Caller,
        game: &GameId,
        arrival: impl Arrival,
    ) -> Result<Option<String>> {
        let (service, caller, game) = (self.clone(), caller.clone(), game.clone());
        detached(Box::pin(async move {
            service.receive_locked(&caller, &game, &arrival).await
        }))
        .await
    }

    async fn receive_locked<A: Arrival>(
        &self,
        caller: &Caller,
        id: &GameId,
        arrival: &A,
    ) -> Result<Option<String>> {
        let (_lock, mut tx) = (self.live.lock(id.to_string()).await, self.store.read());
        for attempt in 0..MOST_ATTEMPTS {
            let loaded = self.current(id).await?;
            let player = caller.player_or_pending(&mut tx).await?;
            let slug = |seat: Seat| loaded.seats[seat.index()].slug.clone();
            let command = match arrival.step(&mut tx, &loaded, player).await? {
                Step::Decide(command) => command,
                Step::Seated(seat) => return Ok(Some(slug(seat))),
            };
            let decision = self.decide(&mut tx, &loaded, &command).await?;
            if attempt == 0 {
                self.admit(A::LIMIT, caller.network())?;
            }
            let (before, after) = (loaded.seats_of(player), decision.loaded.seats_of(player));
            let taken = after.iter().find(|&seat| !before.contains(seat));
            match self
                .commit_arrival((caller, player), arrival.input(), decision.changes)
                .await
            {
                Err(Error::Store(StoreError::Conflict)) => continue,
                outcome => outcome?,
            }
            self.finish_bots(self.current(id).await?).await;
            return Ok(taken.map(slug));
        }
        Err(StoreError::Conflict.into())
    }

    /// Stores what was decided for a caller who may be new here, with the address that they gave.
    async fn commit_arrival(
        &self,
        (caller, player): (&Caller, PlayerId),
        input: &JoinInput,
        mut changes: Changes<Notice>,
    ) -> Result<()> {
        let (mut tx, id) = (self.store.write().await?, changes.game.id.clone());
        // The address must not be taken for a game that has gone.
        StoreError::conflict_unless(tx.revision(&id).await? == Some(changes.game.revision))?;
        let player = caller.enrol(&mut tx, player, self.now()).await?;
        changes.assign_pending(player);
        let (who, proof) = ((player, caller.network()), input.mailed.as_ref());
        self.mailboxes()
            .take_address(&mut tx, who, &id, &input.email, proof)
            .await?;
        save(&mut tx, &[changes]).await?;
        Ok(tx.commit().await?)
    }
}
