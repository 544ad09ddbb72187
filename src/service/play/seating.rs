//! Invitations, and taking a seat.

use super::arrival::{Arrival, JoinInput, Step};
use crate::engine::{Seat, Seats};
use crate::service::accounts::access::Moderator;
use crate::service::accounts::caller::Caller;
use crate::service::accounts::rates::LimitedAction;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::game::command::Command;
use crate::service::game::loaded::LoadedGame;
use crate::service::game::overview::{Overview, overview_for};
use crate::service::game::seating::Joiner;
use crate::service::keys::Key;
use crate::store::{GameId, InvitationRecord, PlayerId, Tx};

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
        let game = find(&mut self.store.read(), code).await?.game;
        let invited = Invited {
            code: code.to_owned(),
            input: joining.clone(),
        };
        let seat = self.receive(caller, &game, invited).await?;
        Ok(Joined {
            game,
            seat: seat.ok_or(Error::NotFound("seat"))?,
        })
    }
}

struct Invited {
    code: String,
    input: JoinInput,
}

impl Arrival for Invited {
    const LIMIT: LimitedAction = LimitedAction::Join;

    fn input(&self) -> &JoinInput {
        &self.input
    }

    async fn step(&self, tx: &mut Tx, loaded: &LoadedGame, player: PlayerId) -> Result<Step> {
        let invitation = find(tx, &self.code).await?;
        if let Some(seat) = invitation.seat
            && invitation.used_by == Some(player)
            && loaded.seats_of(player).contains(seat)
        {
            return Ok(Step::Seated(seat));
        }
        Ok(Step::Decide(Box::new(Command::Join(Joiner {
            sitter: self.input.sitter(player),
            invitation,
            second_seat: self.input.second_seat,
        }))))
    }
}

async fn find(tx: &mut Tx, code: &str) -> Result<InvitationRecord> {
    let unknown = || Error::NotFound("invitation");
    let code = Key::parse(code).ok_or_else(unknown)?;
    tx.invitation(code.hash()).await?.ok_or_else(unknown)
}
