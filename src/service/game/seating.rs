//! Filling seats: as a game is created, by invitation, and after a move.

use serde::Serialize;

use super::bots::confirm_room_for_a_person;
use super::mentions::naming;
use super::notice::Notice;
use super::notices::{announce_and_notify, notify};
use super::pace::Pace;
use super::update::Update;
use crate::engine::bot::Style;
use crate::engine::{Chance, Prose, Seat};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::keys::draw_code;
use crate::service::limits;
use crate::store::{InvitationRecord, ModeratorRecord, PlayerId, RowChange, Status};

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
    pub pace: Pace,
}

/// Someone who uses an invitation, with their name and words as typed.
#[derive(Clone)]
pub struct Joiner {
    pub player: PlayerId,
    pub invitation: InvitationRecord,
    pub name: String,
    pub words: String,
    pub second_seat: bool,
    pub routine: bool,
}

const TAKEN: &str = "This invitation is already used. If you used it, sign in as you did then. If not, ask the \
     game's moderator for another.";
const SECOND_SEAT: &str =
    "You already have a seat in this game. Confirm that you want a second one.";

fn by_lot(random: &mut Chance, seats: impl Iterator<Item = Seat>) -> Result<Seat> {
    let drawn = random.pick(&Vec::from_iter(seats)).copied();
    drawn.ok_or_else(|| Error::refused("No seat is left to draw"))
}

/// The game starts at once if no seat is left.
pub fn set_up(update: &mut Update, new: &GameSetup) -> Result<()> {
    let moderator = ModeratorRecord {
        player: new.host,
        name: new.host_name.clone(),
    };
    update.write(RowChange::Moderator(moderator.clone()));
    update.loaded.moderators.push(moderator);
    update.loaded.timer.pace = new.pace.clone();
    update.loaded.timer.since = update.now;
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
        HostSeat::ByLot => Some(by_lot(&mut update.random, update.loaded.free_seats())?),
        HostSeat::Named(seat) => Some(update.loaded.seat_named(seat)?),
    };
    if let Some(seat) = seat {
        if !update.loaded.seats[seat.index()].is_free() {
            let name = &update.loaded.rules.seats()[seat.index()].name;
            return Err(Error::refused(format!(
                "{name} cannot be both your seat and a bot's"
            )));
        }
        seat_player(update, seat, new.host, &new.host_name);
        leave_routine(update, seat, new.routine)?;
    }
    if new.fill_with_bots {
        for seat in update.loaded.seats.iter_mut().filter(|seat| seat.is_free()) {
            seat.bot = Some(Style::Sensible);
        }
    }
    confirm_room_for_a_person(update)
}

pub fn join(update: &mut Update, arrival: &Joiner) -> Result<()> {
    let (player, mut invitation) = (arrival.player, arrival.invitation.clone());
    if invitation.used_by.is_some() {
        return Err(Error::Stale(TAKEN.to_owned()));
    }
    if !arrival.second_seat && !update.loaded.seats_of(player).is_empty() {
        return Err(Error::Stale(SECOND_SEAT.to_owned()));
    }
    update.loaded.unfinished()?;
    let name = limits::NAME.required_line(&arrival.name)?;
    let words = limits::WORDS.line(&arrival.words)?;
    let promised = &update.facts.invitations;
    let free = Vec::from_iter(update.loaded.free_seats());
    let open = free
        .into_iter()
        .filter(|&seat| promised.iter().all(|other| other.seat != Some(seat)));
    let seat = match invitation.seat {
        Some(seat) => seat,
        None => by_lot(&mut update.random, open)?,
    };
    (invitation.seat, invitation.used_by) = (Some(seat), Some(player));
    update.write(RowChange::Invitation(invitation));
    if update.loaded.game.is_none() {
        update.loaded.seats[seat.index()].words = words;
    }
    seat_player(update, seat, player, &name);
    leave_routine(update, seat, arrival.routine)?;
    start_if_full(update);
    Ok(())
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

/// With no seat, it is to one that will be drawn by lot.
pub fn invite(update: &mut Update, seat: Option<Seat>) {
    let nonce = draw_code(&mut update.random, 32);
    let invitation = InvitationRecord {
        hash: update.hmac_key.invitation_code(&nonce).hash(),
        game: update.loaded.id().clone(),
        nonce,
        seat,
        used_by: None,
    };
    update.write(RowChange::Invitation(invitation));
}

/// Someone who has left the table is no longer among those whom everything is told to.
pub fn tell_former_player(update: &mut Update, seat: Seat, news: &Prose) {
    if let Some(player) = update.loaded.seats[seat.index()].former_player
        && update.loaded.seats_of(player).is_empty()
        && !update.loaded.is_moderator(player)
    {
        notify(update, Some(player), None, Notice::Announcement, news);
    }
}

fn seat_player(update: &mut Update, seat: Seat, player: PlayerId, name: &str) {
    // The table should know of anyone who has more than one voice at it.
    let also = if !update.loaded.seats_of(player).is_empty() {
        ", who already has a seat,"
    } else if update.loaded.is_moderator(player) {
        ", the moderator,"
    } else {
        ""
    };
    let rest = prose![
        also,
        " takes the seat of ",
        update.loaded.mention(seat),
        "."
    ];
    let news = naming(update, player, ("", name, rest));
    if update.loaded.game.is_some() {
        tell_former_player(update, seat, &news);
        announce_and_notify(update, news);
    } else {
        update.announce(news);
    }
    update.write(RowChange::PlayerName(player, name.to_owned()));
    let now = update.now;
    let record = &mut update.loaded.seats[seat.index()];
    record.player = Some(player);
    record.name = name.to_owned();
    record.chosen_at = now;
    update.loaded.note_holdings(seat);
}

fn leave_routine(update: &mut Update, seat: Seat, wanted: bool) -> Result<()> {
    if wanted {
        if update.loaded.rules.edition().is_some() {
            return Err(Error::refused("This game has no standing orders"));
        }
        update.loaded.books[seat.index()].adopt_routine();
    }
    Ok(())
}

pub fn start_if_full(update: &mut Update) {
    if update.loaded.record.status == Status::Seating && update.loaded.free_seats().next().is_none()
    {
        update.start();
    }
}
