//! Changing who holds a seat.

use crate::engine::bot::Style;
use crate::engine::standing::Book;
use crate::engine::{Entry, Prose, Seat};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::game::bots::confirm_room_for_a_person;
use crate::service::game::mentions::naming;
use crate::service::game::notices::announce_and_notify;
use crate::service::game::seating::{invite, start_if_full, tell_former_player};
use crate::service::game::update::Update;
use crate::store::{ModeratorRecord, RowChange, SeatRecord};

/// The old player keeps nothing of the seat, and the next inherits none of their letters.
pub fn replace_player(update: &mut Update, seat: &str) -> Result<()> {
    update.loaded.unfinished()?;
    let seat = update.loaded.seat_named(seat)?;
    let old = update.loaded.seats[seat.index()].clone();
    if old.is_free() {
        withdraw_invitation(update, seat);
        update.announce(prose![
            "The moderator makes a new invitation to ",
            update.loaded.mention(seat),
            "."
        ]);
    } else {
        let removes = "The moderator removes ";
        let rest = prose![" from the seat of ", update.loaded.mention(seat), "."];
        let news = match old.player {
            Some(player) => naming(update, player, (removes, &old.name, rest)),
            None => prose![removes, "the bot", rest],
        };
        vacate(update, seat, news)?;
    }
    invite(update, Some(seat));
    Ok(())
}

pub fn vacate(update: &mut Update, seat: Seat, news: Prose) -> Result<()> {
    let old = update.loaded.seats[seat.index()].clone();
    let (closed_letter, closed_event) = update.facts.high_water;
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

/// A player keeps the seat while a bot plays it, so that it can be handed back.
pub fn hand_to_bot(update: &mut Update, seat: &str) -> Result<()> {
    update.loaded.unfinished()?;
    let seat = update.loaded.seat_named(seat)?;
    let record = &update.loaded.seats[seat.index()];
    if record.bot.is_some() {
        return Err(Error::refused("A bot already plays that seat"));
    }
    if record.is_free() {
        withdraw_invitation(update, seat);
    }
    update.loaded.seats[seat.index()].bot = Some(Style::Sensible);
    confirm_room_for_a_person(update)?;
    let news = prose![
        "The moderator hands ",
        update.loaded.mention(seat),
        " to a bot."
    ];
    match update.loaded.game {
        Some(_) => announce_and_notify(update, news),
        None => update.announce(news),
    }
    start_if_full(update);
    Ok(())
}

pub fn hand_back(update: &mut Update, seat: &str) -> Result<()> {
    update.loaded.unfinished()?;
    let seat = update.loaded.seat_named(seat)?;
    let record = &mut update.loaded.seats[seat.index()];
    let (Some(player), Some(_)) = (record.player, record.bot.take()) else {
        return Err(Error::refused(
            "No bot is standing in for a player in that seat",
        ));
    };
    let name = record.name.clone();
    let hands = prose![
        "The moderator hands ",
        update.loaded.mention(seat),
        " back to "
    ];
    let news = naming(update, player, (hands, &name, "."));
    announce_and_notify(update, news);
    Ok(())
}

pub fn appoint(update: &mut Update, seat: &str) -> Result<()> {
    let record = &update.loaded.seats[update.loaded.seat_named(seat)?.index()];
    let player = record
        .player
        .ok_or_else(|| Error::refused("No person holds that seat"))?;
    if update.loaded.is_moderator(player) {
        return Err(Error::refused("That player is a moderator already"));
    }
    let name = record.name.clone();
    let sentence = ("The moderator appoints ", &*name, " as a moderator too.");
    let news = naming(update, player, sentence);
    add_moderator(update, ModeratorRecord { player, name }, news);
    Ok(())
}

pub fn add_moderator(update: &mut Update, moderator: ModeratorRecord, news: Prose) {
    announce_and_notify(update, news);
    update.write(RowChange::Moderator(moderator.clone()));
    update.loaded.moderators.push(moderator);
}

/// The invitation to this seat, or else one of those that draw by lot.
fn withdraw_invitation(update: &mut Update, seat: Seat) {
    let open = &update.facts.invitations;
    let to = |seat| open.iter().rfind(|invitation| invitation.seat == seat);
    if let Some(invitation) = to(Some(seat)).or(to(None)) {
        update.write(RowChange::RevokeInvitation(invitation.hash));
    }
}
