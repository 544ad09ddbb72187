//! Leaving a seat: resigning it, or asking for a stand-in.

use super::mentions::naming;
use super::notices::announce_and_notify;
use super::seats::{invite, vacate};
use super::update::Update;
use crate::engine::bot::Style;
use crate::engine::{Entry, Seat, Seats};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::store::{PlayerId, Record};

/// In a game with no moderator, a seat that has missed so many deadlines is advertised.
pub const MISSES_ALLOWED: u32 = 3;

/// With `bot`, a bot keeps the seat warm, if it can.
pub fn resign(update: &mut Update, player: PlayerId, seat: Seat, bot: bool) -> Result<()> {
    confirm_real(update)?;
    update.loaded.unfinished()?;
    let (name, in_play) = (
        update.loaded.seats[seat.index()].name.clone(),
        update.loaded.game.is_some(),
    );
    let name = if update.loaded.record.anonymous {
        "Someone".to_owned()
    } else {
        name
    };
    let (verb, rest) = match in_play {
        true => (" resigns the seat of ", ". A substitute is wanted."),
        false => (" gives up the seat of ", "."),
    };
    let rest = prose![verb, update.loaded.mention(seat), rest];
    let news = naming(update, player, ("", &name, rest));
    let records = update.changes.records.len();
    vacate(update, seat, news)?;
    // It counts where deadlines do, which is among other people.
    if update.changes.records.len() > records {
        update.changes.records.push((
            player,
            Record {
                resigned: 1,
                ..Record::default()
            },
        ));
    }
    invite(update, Some(seat));
    if !in_play {
        update.loaded.seats[seat.index()].former_player = None;
        return Ok(());
    }
    advertise(update, seat, bot);
    let is_deserted = update.loaded.moderators.is_empty()
        && update.loaded.seats.iter().all(|it| it.player.is_none());
    if is_deserted && update.loaded.under_way().is_ok() {
        update.announce(prose!["Everyone has left, so the game ends."]);
        (update.loaded.timer.pause, update.loaded.timer.abandoned) = (None, true);
        update.enter(Entry::Abandon)?;
    }
    Ok(())
}

/// The player keeps the seat until someone takes it.
pub fn seek_stand_in(update: &mut Update, seat: Seat, bot: bool) -> Result<()> {
    confirm_real(update)?;
    update.loaded.under_way()?;
    if !update.loaded.seats[seat.index()].advertised {
        update.loaded.confirm_no_bot(seat)?;
        let news = prose![
            "The player of ",
            update.loaded.mention(seat),
            " asks for a stand-in."
        ];
        announce_and_notify(update, news);
        advertise(update, seat, bot);
    }
    Ok(())
}

pub fn stay(update: &mut Update, seat: Seat) -> Result<()> {
    update.loaded.under_way()?;
    let record = &mut update.loaded.seats[seat.index()];
    if record.advertised {
        (record.advertised, record.bot) = (false, None);
        let news = prose![
            "The player of ",
            update.loaded.mention(seat),
            " stays, and wants no stand-in."
        ];
        announce_and_notify(update, news);
    }
    Ok(())
}

/// Where there is no moderator to replace them.
pub fn advertise_absentees(update: &mut Update, late: Seats) {
    for seat in late.iter() {
        let record = &update.loaded.seats[seat.index()];
        let is_absent =
            record.player.is_some() && record.missed >= MISSES_ALLOWED && !record.advertised;
        if is_absent && update.loaded.moderators.is_empty() && update.loaded.in_play().is_ok() {
            let news = prose![
                "The player of ",
                update.loaded.mention(seat),
                " has missed too many deadlines, so a stand-in is wanted. They can stay by saying so on the game’s page."
            ];
            announce_and_notify(update, news);
            advertise(update, seat, true);
        }
    }
}

/// With no moderator nobody could seat a bot later, so one always stands in. But bots with no person
/// beside them would play the game out at once.
pub fn advertise(update: &mut Update, seat: Seat, bot: bool) {
    update.loaded.seats[seat.index()].advertised = true;
    let bot = bot || update.loaded.moderators.is_empty();
    if bot && !update.loaded.people().without(seat).is_empty() {
        update.loaded.seats[seat.index()].bot = Some(Style::Sensible);
        let news = prose!["A bot plays ", update.loaded.mention(seat), " meanwhile."];
        update.announce(news);
    }
}

fn confirm_real(update: &Update) -> Result<()> {
    match update.loaded.is_sandbox() {
        true => Err(Error::refused(
            "A sandbox is yours alone, so its seats need no other player",
        )),
        false => Ok(()),
    }
}
