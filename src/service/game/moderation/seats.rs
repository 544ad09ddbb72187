//! Changing who holds a seat.

use crate::engine::Prose;
use crate::engine::bot::Style;
use crate::prose;
use crate::service::error::{Error, Result};
use crate::service::game::bots::confirm_room_for_a_person;
use crate::service::game::closing::set_closing;
use crate::service::game::mentions::naming;
use crate::service::game::notices::announce_and_notify;
use crate::service::game::seats::{invite, start_if_full, vacate, withdraw_invitation};
use crate::service::game::update::Update;
use crate::store::{Joining, ModeratorRecord, RowChange};

/// The old player keeps nothing of the seat, and the next inherits none of their letters.
pub fn replace_player(update: &mut Update, seat: &str) -> Result<()> {
    update.loaded.unfinished()?;
    let seat = update.loaded.seat_named(seat)?;
    let old = update.loaded.seats[seat.index()].clone();
    withdraw_invitation(update, seat);
    if old.is_free() {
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

/// A player keeps the seat while a bot plays it, so that it can be handed back.
pub fn hand_to_bot(update: &mut Update, seat: &str) -> Result<()> {
    update.loaded.unfinished()?;
    let seat = update.loaded.seat_named(seat)?;
    let record = &update.loaded.seats[seat.index()];
    if record.bot.is_some() {
        return Err(Error::refused("A bot already plays that seat"));
    }
    // A bot keeps a vacancy warm, and its invitation stays good. A player cannot take the seat back unasked.
    let is_vacancy = record.is_free() && record.advertised;
    if !is_vacancy {
        withdraw_invitation(update, seat);
    }
    let record = &mut update.loaded.seats[seat.index()];
    (record.bot, record.advertised) = (Some(Style::Sensible), is_vacancy);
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

pub fn fill_with_bots(update: &mut Update) -> Result<()> {
    update.loaded.unfinished()?;
    let free = Vec::from_iter(update.loaded.free_seats());
    if free.is_empty() {
        return Err(Error::Stale(
            "Every seat is taken, so nothing was done.".to_owned(),
        ));
    }
    if update.loaded.game.is_none() {
        for invitation in &update.facts.invitations {
            update.write(RowChange::RevokeInvitation(invitation.hash));
        }
    }
    for seat in free {
        let name = update.loaded.seats[seat.index()].slug.clone();
        hand_to_bot(update, &name)?;
    }
    Ok(())
}

pub fn set_joining(update: &mut Update, joining: Joining) -> Result<()> {
    update.loaded.unfinished()?;
    if std::mem::replace(&mut update.loaded.record.joining, joining) != joining {
        let how = match joining {
            Joining::Invitation => "keeps empty seats for those who are invited.",
            Joining::Ask => "lets anyone ask for an empty seat.",
            Joining::Open => "lets anyone take an empty seat.",
        };
        update.announce(prose!["The moderator ", how]);
        set_closing(update, joining != Joining::Invitation);
    }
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
    record.advertised = false;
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
