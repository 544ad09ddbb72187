//! Filling seats: as a game is created, by invitation, and after a move.

use serde::Serialize;

use super::bots::confirm_room_for_a_person;
use super::closing::set_closing;
use super::pace::Pace;
use super::seats::{by_lot, invite, sit, start_if_full, unpromised};
use super::update::Update;
use crate::engine::bot::Style;
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::limits;
use crate::store::{
    InvitationRecord, Joining, ModeratorRecord, PlayerId, RowChange, Sitter, Status,
};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub enum HostSeat {
    /// The host only moderates.
    #[default]
    None,
    ByLot,
    Named(String),
}

/// A new game's settings, checked.
#[derive(Clone)]
pub struct GameSetup {
    pub host: PlayerId,
    pub host_name: String,
    pub host_seat: HostSeat,
    /// Whether the host's seat begins with the standing order `routine`.
    pub routine: bool,
    pub bots: Vec<(String, Style)>,
    pub fill_with_bots: bool,
    pub random_seats: bool,
    pub joining: Joining,
    pub pace: Pace,
}

/// Someone who uses an invitation.
#[derive(Clone)]
pub struct Joiner {
    /// As typed.
    pub sitter: Sitter,
    pub invitation: InvitationRecord,
    pub second_seat: bool,
}

const TAKEN: &str = "This invitation is already used. If you used it, sign in as you did then. If not, ask the \
     game's moderator for another.";
const SECOND_SEAT: &str =
    "You already have a seat in this game. Confirm that you want a second one.";

/// The game starts at once if no seat is left.
pub fn set_up(update: &mut Update, new: &GameSetup) -> Result<()> {
    let moderator = ModeratorRecord {
        player: new.host,
        // A host who plays would be known by the first seat to be taken.
        name: if update.loaded.record.anonymous {
            String::new()
        } else {
            new.host_name.clone()
        },
    };
    update.write(RowChange::Moderator(moderator.clone()));
    update.loaded.moderators.push(moderator);
    update.loaded.timer.pace = new.pace.clone();
    update.loaded.timer.since = update.now;
    update.loaded.record.joining = new.joining;
    set_closing(update, new.joining != Joining::Invitation);
    fill_seats(update, new)?;
    for seat in Vec::from_iter(update.loaded.free_seats()) {
        invite(update, (!new.random_seats).then_some(seat));
    }
    start_if_full(update);
    Ok(())
}

fn fill_seats(update: &mut Update, new: &GameSetup) -> Result<()> {
    for (seat, style) in &new.bots {
        let seat = update.loaded.seat_named(seat)?;
        update.loaded.seats[seat.index()].bot = Some(*style);
    }
    let seat = match &new.host_seat {
        HostSeat::None => None,
        HostSeat::ByLot => Some(by_lot(
            &mut update.random,
            update.loaded.free_seats().collect(),
        )?),
        HostSeat::Named(seat) => Some(update.loaded.seat_named(seat)?),
    };
    if let Some(seat) = seat {
        if !update.loaded.seats[seat.index()].is_free() {
            let name = &update.loaded.rules.seats()[seat.index()].name;
            return Err(Error::refused(format!(
                "{name} cannot be both your seat and a bot's"
            )));
        }
        let host = Sitter {
            player: new.host,
            name: new.host_name.clone(),
            words: String::new(),
            routine: new.routine,
        };
        sit(update, seat, &host)?;
    }
    if new.fill_with_bots {
        for seat in update.loaded.seats.iter_mut().filter(|seat| seat.is_free()) {
            seat.bot = Some(Style::Sensible);
        }
    }
    confirm_room_for_a_person(update)
}

pub fn join(update: &mut Update, arrival: &Joiner) -> Result<()> {
    let (player, mut invitation) = (arrival.sitter.player, arrival.invitation.clone());
    if invitation.used_by.is_some() {
        return Err(Error::Stale(TAKEN.to_owned()));
    }
    if !arrival.second_seat && !update.loaded.seats_of(player).is_empty() {
        return Err(Error::Stale(SECOND_SEAT.to_owned()));
    }
    update.loaded.unfinished()?;
    let sitter = checked(&arrival.sitter)?;
    let seat = match (invitation.seat, unpromised(update)) {
        (Some(seat), _) => seat,
        (None, seats) => by_lot(&mut update.random, seats)?,
    };
    if update.loaded.seats[seat.index()].player.is_some() {
        return Err(Error::Stale(TAKEN.to_owned()));
    }
    (invitation.seat, invitation.used_by) = (Some(seat), Some(player));
    update.write(RowChange::Invitation(invitation));
    sit(update, seat, &sitter)?;
    start_if_full(update);
    Ok(())
}

/// With its name and its words tidied, if they are within their limits.
pub fn checked(typed: &Sitter) -> Result<Sitter> {
    Ok(Sitter {
        name: limits::NAME.required_line(&typed.name)?,
        words: limits::WORDS.line(&typed.words)?,
        ..*typed
    })
}

/// After an import, which brings nobody's key.
pub fn reopen_seats(update: &mut Update, abandoned: bool) {
    (update.loaded.timer.since, update.loaded.timer.abandoned) = (update.now, abandoned);
    if update.loaded.record.status != Status::Finished {
        update.announce(prose![
            "The game is moved, and its players take their seats anew."
        ]);
        for seat in Vec::from_iter(update.loaded.free_seats()) {
            invite(update, Some(seat));
        }
    }
}
