//! Invitations, and taking a seat.

use super::docket::Docket;
use super::dossier::Dossier;
use super::mail::MailToken;
use super::{Caller, Deed, Error, GameId, Key, Moderator, Office, Overview, PlayerId, Result};
use super::{Seated, Status, limits, random_code};

use crate::engine::{Seat, Seats, Secret};
use crate::prose;
use crate::store::{InvitationRecord, Tx};

/// An unused invitation, for the moderator to pass on.
pub struct Invitation {
    pub code: Key,
    /// `None` for a seat to be drawn by lot.
    pub seat: Option<Seat>,
}

/// What an invitation's page shows. Looking does not use it up.
pub struct Invited {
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
pub struct Joining {
    pub name: String,
    /// Mixed into the seed, so that the server alone does not choose the dice.
    pub words: String,
    /// Set once the caller has been warned that they already have a seat in this game.
    pub second_seat: bool,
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

impl Office {
    pub async fn invitations(&self, moderator: &Moderator) -> Result<Vec<Invitation>> {
        let open = self
            .store
            .read()
            .await?
            .open_invitations(moderator.game())?;
        let open = open.iter().map(|invitation| Invitation {
            code: self.invitation_code(&invitation.nonce),
            seat: invitation.seat,
        });
        Ok(open.collect())
    }

    pub async fn invited(&self, caller: &Caller, code: &str) -> Result<Invited> {
        let mut tx = self.store.read().await?;
        let invitation = find(&mut tx, code)?;
        let dossier = self.dossier(&mut tx, &invitation.game)?;
        Ok(Invited {
            overview: dossier.overview_for(None),
            seat: invitation.seat,
            used: invitation.used_by.is_some(),
            used_by_caller: invitation.used_by.is_some() && invitation.used_by == caller.player(),
            held: caller
                .player()
                .map_or(Seats::NONE, |player| dossier.seats_of(player)),
        })
    }

    /// Uses up the invitation and seats the caller. Play starts when the last seat is taken.
    pub async fn join(&self, caller: &Caller, code: &str, joining: &Joining) -> Result<Joined> {
        let mut tx = self.store.write().await?;
        let mut invitation = find(&mut tx, code)?;
        let player = caller.enrol(&mut tx, self.now())?;
        let mut docket = self.docket_in(tx, &invitation.game)?;
        match (invitation.used_by, invitation.seat) {
            (None, _) => {}
            // The same press, sent twice.
            (Some(user), Some(seat))
                if user == player && docket.seats_of(player).contains(seat) =>
            {
                return Ok(docket.unchanged().await?.joined(seat));
            }
            (Some(_), _) => return Err(Error::Stale(TAKEN.to_owned())),
        }
        if !joining.second_seat && !docket.seats_of(player).is_empty() {
            return Err(Error::Stale(SECOND_SEAT.to_owned()));
        }
        docket.unfinished()?;
        let name = limits::NAME.required_line(&joining.name)?;
        let words = limits::WORDS.line(&joining.words)?;
        self.admit(Deed::Join, caller.network())?;

        let promised = docket.tx.open_invitations(&invitation.game)?;
        let open = docket
            .free_seats()
            .filter(|&seat| promised.iter().all(|other| other.seat != Some(seat)));
        let seat = invitation.seat.map_or_else(|| by_lot(open), Ok)?;
        (invitation.seat, invitation.used_by) = (Some(seat), Some(player));
        docket.tx.put_invitation(&invitation)?;
        if docket.game.is_none() {
            docket.seats[seat.index()].words = words;
        }
        let (who, proof) = ((player, caller.network()), joining.mailed.as_ref());
        self.take_address(&mut docket.tx, who, &invitation.game, &joining.email, proof)?;
        docket.seat_player(seat, player, &name)?;
        docket.start_if_full();
        Ok(docket.commit().await?.joined(seat))
    }

    /// Makes this the seat that its player is shown, of several that they hold.
    pub async fn choose_seat(&self, seated: &Seated) -> Result<()> {
        let mut docket = self.seated_docket(seated).await?;
        docket.seats[seated.seat().index()].chosen_at = self.now();
        docket.commit().await.map(drop)
    }

    pub(super) fn invite(&self, docket: &mut Docket, seat: Option<Seat>) -> Result<Key> {
        let nonce = random_code(32);
        let code = self.invitation_code(&nonce);
        let invitation = InvitationRecord {
            hash: code.hash(),
            game: docket.id().clone(),
            nonce,
            seat,
            used_by: None,
        };
        docket.tx.put_invitation(&invitation)?;
        Ok(code)
    }

    pub(super) fn invitation_code(&self, nonce: &str) -> Key {
        self.signet.sign("invitation", nonce)
    }
}

const TAKEN: &str = "This invitation is already used. If you used it, sign in as you did then. If not, ask the \
     game's moderator for another.";
const SECOND_SEAT: &str =
    "You already have a seat in this game. Confirm that you want a second one.";

fn find(tx: &mut Tx, code: &str) -> Result<InvitationRecord> {
    let unknown = || Error::NotFound("invitation");
    let code = Key::parse(code).ok_or_else(unknown)?;
    tx.invitation(code.hash())?.ok_or_else(unknown)
}

pub(super) fn by_lot(seats: impl Iterator<Item = Seat>) -> Result<Seat> {
    let seats: Vec<Seat> = seats.collect();
    let mut chance = Secret(random_code(32)).seed([]).stream("seat");
    chance
        .pick(&seats)
        .copied()
        .ok_or_else(|| Error::refused("No seat is left to draw"))
}

impl Dossier {
    pub fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.seats
            .iter()
            .filter(|seat| seat.is_free())
            .map(|seat| seat.seat)
    }

    pub fn seats_of(&self, player: PlayerId) -> Seats {
        let held = self.seats.iter().filter(|seat| seat.player == Some(player));
        held.map(|seat| seat.seat).collect()
    }

    fn joined(&self, seat: Seat) -> Joined {
        Joined {
            game: self.id().clone(),
            seat: self.seats[seat.index()].slug.clone(),
        }
    }
}

impl Docket {
    pub(super) fn seat_player(&mut self, seat: Seat, player: PlayerId, name: &str) -> Result<()> {
        // The table should know of anyone who has more than one voice at it.
        let also = if !self.seats_of(player).is_empty() {
            ", who already has a seat,"
        } else if self.is_moderator(player) {
            ", the moderator,"
        } else {
            ""
        };
        let rest = prose![also, " takes the seat of ", self.mention(seat), "."];
        let news = self.naming(player, ("", name, rest))?;
        if self.game.is_some() {
            self.tell_former_player(seat, &news);
            self.proclaim(news);
        } else {
            self.announce(news);
        }
        self.tx.name_player(player, name)?;
        let now = self.now;
        let record = &mut self.seats[seat.index()];
        record.player = Some(player);
        record.name = name.to_owned();
        record.chosen_at = now;
        Ok(())
    }

    pub(super) fn start_if_full(&mut self) {
        if self.record.status == Status::Seating && self.free_seats().next().is_none() {
            self.start();
        }
    }
}
