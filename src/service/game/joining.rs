//! Strangers who come for a seat: they take one, or ask a moderator for it.

use std::mem::take;

use super::loaded::LoadedGame;
use super::names::look_alike;
use super::notice::Notice;
use super::notices::{notify, notify_moderators};
use super::seating::checked;
use super::seats::{by_lot, invitation_to, sit, start_if_full, unpromised};
use super::update::{Facts, Update};
use crate::engine::{Audience, Prose, Seats};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::keys::{ID_CHARS, draw_code};
use crate::service::limits;
use crate::store::{Joining, PlayerId, Record, RowChange, SeatRequest, Sitter};

/// A record of fewer deadlines says too little.
pub const FEWEST_DEADLINES: u32 = 10;
/// In one game: those that wait, and with those that were turned down.
const MOST_REQUESTS: (usize, usize) = (20, 100);

/// As typed.
#[derive(Clone)]
pub struct Applicant {
    pub sitter: Sitter,
    /// Seats by name. With none, any will do.
    pub wishes: Vec<String>,
    /// For the moderator, where one must ask.
    pub note: String,
}

pub fn apply(update: &mut Update, applicant: &Applicant) -> Result<()> {
    let loaded = &update.loaded;
    let wishes = applicant
        .wishes
        .iter()
        .map(|name| loaded.seat_named(name))
        .collect::<Result<Seats>>()?;
    let sitter = checked(&applicant.sitter)?;
    if loaded.joining() == Joining::Invitation
        && loaded.free_seats().next().is_some()
        && loaded.unfinished().is_ok()
    {
        return Err(Error::Closed("This game is by invitation only."));
    }
    confirm_welcome(update, &sitter, wishes)?;
    confirm_reliable(&update.loaded, update.facts, sitter.player)?;
    match update.loaded.joining() == Joining::Open || update.loaded.is_moderator(sitter.player) {
        true => take_seat(update, &sitter, wishes),
        false => ask(update, sitter, wishes, &applicant.note),
    }
}

/// The percentage of deadlines that were kept, if there have been enough to tell.
pub fn reliability(record: Record) -> Option<u32> {
    let (kept, all) = (
        u64::from(record.kept),
        u64::from(record.kept) + u64::from(record.missed),
    );
    (all >= FEWEST_DEADLINES.into()).then(|| (100 * kept / all) as u32)
}

pub fn confirm_reliable(loaded: &LoadedGame, facts: &Facts, player: PlayerId) -> Result<()> {
    let least = loaded.record.reliability;
    let found = match reliability(facts.record) {
        _ if least == 0 || loaded.is_moderator(player) => return Ok(()),
        Some(share) if share >= least.into() => return Ok(()),
        Some(share) => format!("you have kept {share}%"),
        None => format!(
            "a record begins at {FEWEST_DEADLINES} deadlines, in games that you have finished or left"
        ),
    };
    Err(Error::refused(format!(
        "The host asks for players who have kept {least}% of their deadlines, and {found}"
    )))
}

pub fn confirm_acceptable(loaded: &LoadedGame, facts: &Facts, player: PlayerId) -> Result<()> {
    // They know a seat's secrets, or were put out of it.
    if loaded.record.attendance.has_left(player)
        || loaded
            .seats
            .iter()
            .any(|it| it.former_player == Some(player))
    {
        return Err(Error::Closed(
            "You have had a seat in this game, so you cannot take or ask for another.",
        ));
    }
    if !facts.blockers.is_empty() {
        return Err(Error::Closed(
            "Someone at this table has chosen not to play with you.",
        ));
    }
    Ok(())
}

fn confirm_welcome(update: &Update, sitter: &Sitter, wishes: Seats) -> Result<()> {
    let (loaded, player) = (&update.loaded, sitter.player);
    if !loaded.seats_of(player).is_empty() {
        return Err(Error::Stale(
            "You already have a seat in this game, and one person takes only one.".to_owned(),
        ));
    }
    choice(update, wishes)?;
    confirm_acceptable(loaded, update.facts, player)?;
    let seated = loaded
        .seats
        .iter()
        .filter(|it| it.player.is_some())
        .map(|it| &it.name);
    let hosts = loaded
        .moderators
        .iter()
        .filter(|it| it.player != player)
        .map(|it| &it.name);
    match seated
        .chain(hosts)
        .find(|name| look_alike(name, &sitter.name))
    {
        Some(name) => Err(Error::refused(format!(
            "“{name}” is at this table already. Give a name that cannot be taken for theirs"
        ))),
        None => Ok(()),
    }
}

/// The seats that someone with these wishes could get.
fn choice(update: &Update, wishes: Seats) -> Result<Seats> {
    let (loaded, open) = (&update.loaded, update.loaded.open_seats());
    let wished = Seats(open.0 & wishes.0);
    let by_lot = unpromised(update);
    if open.is_empty() {
        Err(Error::Stale("No seat is free in this game.".to_owned()))
    } else if update.facts.invitations.iter().any(|it| it.seat.is_none()) && !by_lot.is_empty() {
        let drawn =
            || Error::refused("The seats of this game are drawn by lot, so none can be chosen");
        wishes.is_empty().then_some(by_lot).ok_or_else(drawn)
    } else if wishes.is_empty() {
        Ok(open)
    } else if wished.is_empty() {
        let (wishes, open) = (loaded.mention_all(wishes), loaded.mention_all(open));
        Err(Error::Stale(format!(
            "No seat is free for {wishes}. A player is still wanted for {open}."
        )))
    } else {
        Ok(wished)
    }
}

fn take_seat(update: &mut Update, sitter: &Sitter, wishes: Seats) -> Result<()> {
    let seats = choice(update, wishes)?;
    let seat = by_lot(&mut update.random, seats)?;
    // Its holder is then told who has the seat.
    if let Some(mut invitation) = invitation_to(update, seat) {
        (invitation.seat, invitation.used_by) = (Some(seat), Some(sitter.player));
        update.write(RowChange::Invitation(invitation));
    }
    sit(update, seat, sitter)?;
    start_if_full(update);
    Ok(())
}

/// A second request takes the place of the first.
fn ask(update: &mut Update, sitter: Sitter, wishes: Seats, note: &str) -> Result<()> {
    let (note, requests) = (limits::NOTE_TO_HOST.line(note)?, &update.loaded.requests);
    let earlier = requests
        .iter()
        .position(|it| it.sitter.player == sitter.player);
    let id = match earlier.map(|index| &requests[index]) {
        Some(it) if it.turned_down => {
            return Err(Error::Closed("The moderator has turned down your request."));
        }
        Some(it) => it.id.clone(),
        None if update.loaded.waiting_requests().count() >= MOST_REQUESTS.0
            || requests.len() >= MOST_REQUESTS.1 =>
        {
            return Err(Error::refused(
                "This game has as many requests as it takes. Try another, or come back later",
            ));
        }
        None => {
            // One mail is enough until the moderator has looked.
            if update.loaded.waiting_requests().next().is_none() {
                notify_moderators(
                    update,
                    Notice::Announcement,
                    &prose!["Someone asks for a seat. Answer on the game’s page."],
                );
            }
            update.mark_changed(Audience::Public);
            draw_code(&mut update.random, ID_CHARS)
        }
    };
    let request = SeatRequest {
        id,
        sitter,
        wishes,
        note,
        turned_down: false,
    };
    update.write(RowChange::SeatRequest(request.clone()));
    match earlier {
        Some(index) => update.loaded.requests[index] = request,
        None => update.loaded.requests.push(request),
    }
    Ok(())
}

pub fn admit(update: &mut Update, id: &str) -> Result<()> {
    let SeatRequest { sitter, wishes, .. } = waiting(update, id)?.clone();
    confirm_welcome(update, &sitter, wishes).map_err(|error| match error {
        Error::Closed(_) => {
            Error::refused("That player cannot sit at this table. Turn the request down")
        }
        other => other,
    })?;
    tell(
        update,
        sitter.player,
        &prose!["The moderator has given you a seat."],
    );
    take_seat(update, &sitter, wishes)
}

pub fn turn_down(update: &mut Update, id: &str) -> Result<()> {
    let request = waiting(update, id)?;
    request.turned_down = true;
    let request = request.clone();
    tell(
        update,
        request.sitter.player,
        &prose!["The moderator has turned down your request for a seat."],
    );
    update.write(RowChange::SeatRequest(request));
    update.mark_changed(Audience::Public);
    Ok(())
}

pub fn withdraw_request(update: &mut Update, player: PlayerId) {
    let is_own = |it: &mut SeatRequest| it.sitter.player == player && !it.turned_down;
    for request in Vec::from_iter(update.loaded.requests.extract_if(.., is_own)) {
        update.write(RowChange::RemoveSeatRequest(request.id));
        update.mark_changed(Audience::Public);
    }
}

/// A request ends when its writer has a seat, or none is left to ask for.
pub fn settle_requests(update: &mut Update) {
    for request in take(&mut update.loaded.requests) {
        let is_seated = !update.loaded.seats_of(request.sitter.player).is_empty();
        if !is_seated && !update.loaded.open_seats().is_empty() {
            update.loaded.requests.push(request);
            continue;
        }
        if !is_seated && !request.turned_down {
            tell(
                update,
                request.sitter.player,
                &prose!["The game that you asked to join has no seat left."],
            );
        }
        update.write(RowChange::RemoveSeatRequest(request.id));
    }
}

fn waiting<'a>(update: &'a mut Update, id: &str) -> Result<&'a mut SeatRequest> {
    let found = update
        .loaded
        .requests
        .iter_mut()
        .find(|it| it.id == id && !it.turned_down);
    found.ok_or_else(|| {
        Error::Stale("That request is no longer waiting, so nothing was done.".to_owned())
    })
}

fn tell(update: &mut Update, player: PlayerId, news: &Prose) {
    notify(update, Some(player), None, Notice::Announcement, news);
}
