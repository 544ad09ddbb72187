//! Putting a person into a seat or out of it, and the invitations that lead to one.

use super::attendance::close_account;
use super::mentions::naming;
use super::notice::Notice;
use super::notices::{announce_and_notify, notify};
use super::update::Update;
use crate::engine::standing::Book;
use crate::engine::{Chance, Entry, Prose, Seat, Seats};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::keys::draw_code;
use crate::store::{InvitationRecord, PlayerId, RowChange, SeatRecord, Sitter, Status};

pub fn by_lot(random: &mut Chance, seats: Seats) -> Result<Seat> {
    let drawn = random.pick(&Vec::from_iter(seats.iter())).copied();
    drawn.ok_or_else(|| Error::refused("No seat is left to draw"))
}

/// Whoever has kept the seat warm leaves it first.
pub fn sit(update: &mut Update, seat: Seat, sitter: &Sitter) -> Result<()> {
    if !update.loaded.seats[seat.index()].is_free() {
        let news = prose![
            "A substitute is found for ",
            update.loaded.mention(seat),
            "."
        ];
        vacate(update, seat, news)?;
    }
    let news = arrival(update, seat, sitter);
    if update.loaded.game.is_some() {
        tell_former_player(update, seat, &news);
        announce_and_notify(update, news);
    } else {
        update.announce(news);
        update.loaded.seats[seat.index()]
            .words
            .clone_from(&sitter.words);
    }
    update.write(RowChange::PlayerName(sitter.player, sitter.name.clone()));
    let alias = format!(
        "The envoy of {}",
        update.loaded.rules.seats()[seat.index()].in_sentence
    );
    let record = &mut update.loaded.seats[seat.index()];
    (record.name, record.hidden_name) = match update.loaded.record.anonymous {
        true => (alias, sitter.name.clone()),
        false => (sitter.name.clone(), String::new()),
    };
    (record.player, record.chosen_at, record.advertised) = (Some(sitter.player), update.now, false);
    update.loaded.note_holdings(seat);
    if sitter.routine {
        if update.loaded.rules.edition().is_some() {
            return Err(Error::refused("This game has no standing orders"));
        }
        update.loaded.books[seat.index()].adopt_routine();
    }
    Ok(())
}

/// The table should know of anyone who has more than one voice at it.
fn arrival(update: &mut Update, seat: Seat, Sitter { player, name, .. }: &Sitter) -> Prose {
    let (loaded, anonymous) = (&update.loaded, update.loaded.record.anonymous);
    let also = if !loaded.seats_of(*player).is_empty() {
        ", who already has a seat,"
    } else if loaded.is_moderator(*player) && !anonymous {
        ", the moderator,"
    } else {
        ""
    };
    let rest = prose![also, " takes the seat of ", loaded.mention(seat), "."];
    match anonymous {
        true => prose!["Someone", rest],
        false => naming(update, *player, ("", name, rest)),
    }
}

pub fn vacate(update: &mut Update, seat: Seat, news: Prose) -> Result<()> {
    let old = update.loaded.seats[seat.index()].clone();
    let (closed_letter, closed_event) = update.facts.high_water;
    if update.loaded.game.is_some() {
        update
            .changes
            .records
            .extend(close_account(&mut update.loaded, seat));
    }
    update.write(RowChange::Vacate(seat));
    update.loaded.seats[seat.index()] = SeatRecord {
        // The seed must not change, and a viewer's version must not fall.
        words: if update.loaded.game.is_some() {
            old.words.clone()
        } else {
            String::new()
        },
        version: old.version,
        former_player: old.player,
        closed_letter,
        closed_event,
        ..SeatRecord::empty(seat, &old.slug)
    };
    update.loaded.books[seat.index()] = Book::default();
    tell_former_player(update, seat, &news);
    announce_and_notify(update, news);
    match update.loaded.game {
        Some(_) => update.enter(Entry::Vacate { seat }),
        None => Ok(()),
    }
}

/// Someone who has left the table is no longer among those whom everything is told to.
fn tell_former_player(update: &mut Update, seat: Seat, news: &Prose) {
    if let Some(player) = update.loaded.seats[seat.index()].former_player
        && update.loaded.seats_of(player).is_empty()
        && !update.loaded.is_moderator(player)
    {
        notify(update, Some(player), None, Notice::Announcement, news);
    }
}

/// With no seat, it is to one that will be drawn by lot.
pub fn invite(update: &mut Update, seat: Option<Seat>) {
    invite_guest(update, seat, None);
}

/// A guest finds the invitation among their games.
pub fn invite_guest(update: &mut Update, seat: Option<Seat>, guest: Option<PlayerId>) {
    let nonce = draw_code(&mut update.random, 32);
    let invitation = InvitationRecord {
        hash: update.hmac_key.invitation_code(&nonce).hash(),
        game: update.loaded.id().clone(),
        nonce,
        seat,
        used_by: None,
        guest,
    };
    update.write(RowChange::Invitation(invitation));
}

/// The open invitation to this seat or else, if the seat is free, one of those that draw by lot.
pub fn invitation_to(update: &Update, seat: Seat) -> Option<InvitationRecord> {
    let open = &update.facts.invitations;
    let to = |seat| open.iter().rfind(|invitation| invitation.seat == seat);
    let by_lot = to(None).filter(|_| update.loaded.seats[seat.index()].is_free());
    to(Some(seat)).or(by_lot).cloned()
}

pub fn withdraw_invitation(update: &mut Update, seat: Seat) {
    if let Some(invitation) = invitation_to(update, seat) {
        update.write(RowChange::RevokeInvitation(invitation.hash));
    }
}

/// The free seats that no invitation names.
pub fn unpromised(update: &Update) -> Seats {
    let is_named = |seat| {
        update
            .facts
            .invitations
            .iter()
            .any(|it| it.seat == Some(seat))
    };
    update
        .loaded
        .free_seats()
        .filter(|&seat| !is_named(seat))
        .collect()
}

pub fn start_if_full(update: &mut Update) {
    if update.loaded.record.status == Status::Seating && update.loaded.free_seats().next().is_none()
    {
        update.loaded.timer.closing = None;
        update.start();
    }
}
