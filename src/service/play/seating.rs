//! Invitations, and taking a seat.

use crate::engine::{Seat, Seats};
use crate::service::accounts::access::Moderator;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::MOST_ATTEMPTS;
use crate::service::game::command::Command;
use crate::service::game::notice::Notice;
use crate::service::game::overview::{Overview, overview_for};
use crate::service::game::seating::Joiner;
use crate::service::keys::Key;
use crate::service::live::detached;
use crate::service::messages::mail::token::MailToken;
use crate::service::writer::save;
use crate::store::{Changes, Error as StoreError, GameId, InvitationRecord, PlayerId, Sitter, Tx};

/// An unused invitation, for the moderator to pass on.
pub struct Invitation {
    pub code: Key,
    /// `None` for a seat to be drawn by lot.
    pub seat: Option<Seat>,
}

/// What an invitation's page shows. Looking does not use it up.
pub struct InvitationView {
    /// The game as a stranger sees it.
    pub overview: Overview,
    pub seat: Option<Seat>,
    pub used: bool,
    pub used_by_caller: bool,
    /// The seats that the caller already holds in this game.
    pub held: Seats,
}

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

pub struct Joined {
    pub game: GameId,
    /// The seat's id.
    pub seat: String,
}

impl Service {
    pub async fn invitations(&self, moderator: &Moderator) -> Result<Vec<Invitation>> {
        let open = self.store.read().open_invitations(moderator.game()).await?;
        let open = open.iter().map(|invitation| Invitation {
            code: self.hmac_key.invitation_code(&invitation.nonce),
            seat: invitation.seat,
        });
        Ok(open.collect())
    }

    pub(crate) async fn invited(&self, caller: &Caller, code: &str) -> Result<InvitationView> {
        let mut tx = self.store.read();
        let invitation = find(&mut tx, code).await?;
        let loaded = self.load(&mut tx, &invitation.game).await?;
        Ok(InvitationView {
            overview: overview_for(&loaded, None),
            seat: invitation.seat,
            used: invitation.used_by.is_some(),
            used_by_caller: invitation.used_by.is_some() && invitation.used_by == caller.player(),
            held: caller
                .player()
                .map_or(Seats::NONE, |player| loaded.seats_of(player)),
        })
    }

    /// Uses up the invitation and seats the caller. Play starts when the last seat is taken.
    pub async fn join(&self, caller: &Caller, code: &str, joining: &JoinInput) -> Result<Joined> {
        let (service, caller, code, joining) = (
            self.clone(),
            caller.clone(),
            code.to_owned(),
            joining.clone(),
        );
        detached(Box::pin(async move {
            service.seat_caller(&caller, &code, &joining).await
        }))
        .await
    }

    /// Stores what was decided for a caller who may be new here, with the address that they gave.
    pub(super) async fn commit_arrival(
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

    async fn seat_caller(
        &self,
        caller: &Caller,
        code: &str,
        joining: &JoinInput,
    ) -> Result<Joined> {
        let mut tx = self.store.read();
        let id = find(&mut tx, code).await?.game;
        let _lock = self.live.lock(id.to_string()).await;
        for attempt in 0..MOST_ATTEMPTS {
            let loaded = self.current(&id).await?;
            let (invitation, player) = (
                find(&mut tx, code).await?,
                caller.player_or_pending(&mut tx).await?,
            );
            let joined = |seat: Seat| Joined {
                game: id.clone(),
                seat: loaded.seats[seat.index()].slug.clone(),
            };
            // The same press, sent twice.
            if let Some(seat) = invitation.seat
                && invitation.used_by == Some(player)
                && loaded.seats_of(player).contains(seat)
            {
                return Ok(joined(seat));
            }
            let command = Command::Join(Joiner {
                sitter: joining.sitter(player),
                invitation,
                second_seat: joining.second_seat,
            });
            let decision = self.decide(&mut tx, &loaded, &command).await?;
            if attempt == 0 {
                self.admit(LimitedAction::Join, caller.network())?;
            }
            let taken = decision
                .loaded
                .seats_of(player)
                .iter()
                .find(|&seat| !loaded.seats_of(player).contains(seat));
            let seat = taken.ok_or(Error::NotFound("seat"))?;
            match self
                .commit_arrival((caller, player), joining, decision.changes)
                .await
            {
                Err(Error::Store(StoreError::Conflict)) => continue,
                outcome => outcome?,
            }
            self.finish_bots(self.current(&id).await?).await;
            return Ok(joined(seat));
        }
        Err(StoreError::Conflict.into())
    }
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

async fn find(tx: &mut Tx, code: &str) -> Result<InvitationRecord> {
    let unknown = || Error::NotFound("invitation");
    let code = Key::parse(code).ok_or_else(unknown)?;
    tx.invitation(code.hash()).await?.ok_or_else(unknown)
}
