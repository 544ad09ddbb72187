//! Takes an erased or barred player out of a game.

use super::closing::close;
use super::loaded::LoadedGame;
use super::mentions::{FORMER_PLAYER, naming};
use super::moderation::seats::add_moderator;
use super::seats::{invite, vacate};
use super::update::Update;
use super::vacancies::{advertise, resign};
use crate::engine::{Audience, Seat};
use crate::prose;
use crate::service::error::Result;
use crate::store::{ModeratorRecord, PlayerId, RowChange, Status};

/// The game goes on without a player who is being erased.
pub fn leave(update: &mut Update, player: PlayerId) -> Result<()> {
    update.mark_changed(Audience::Public);
    if update.loaded.record.status != Status::Finished {
        for seat in update.loaded.seats_of(player).iter() {
            let news = prose![
                "The player of ",
                update.loaded.mention(seat),
                " leaves the game."
            ];
            vacate(update, seat, news)?;
            invite(update, Some(seat));
            if update.loaded.game.is_some() {
                advertise(update, seat, false);
            }
        }
    }
    step_down(update, player);
    Ok(())
}

/// A barred player moderates no more, and their seats want substitutes.
pub fn expel(update: &mut Update, player: PlayerId) -> Result<()> {
    update.mark_changed(Audience::Public);
    update.write(RowChange::RemoveModerator(player));
    step_down(update, player);
    for seat in update.loaded.seats_of(player).iter() {
        if update.loaded.unfinished().is_ok() {
            resign(update, player, seat, true)?;
        }
    }
    if update.loaded.moderators.is_empty() && update.loaded.record.status == Status::Seating {
        close(
            update,
            prose!["The game is closed, since its host has left."],
        );
    }
    Ok(())
}

/// The first player takes the place of a game's only moderator.
fn step_down(update: &mut Update, player: PlayerId) {
    let moderated = update.loaded.is_moderator(player);
    update
        .loaded
        .moderators
        .retain(|other| other.player != player);
    let heir = players_besides(&update.loaded, player).next();
    if let Some((seat, heir)) = heir.filter(|_| moderated && update.loaded.moderators.is_empty()) {
        let name = update.loaded.seats[seat.index()].name.clone();
        let sentence = ("The moderator has left, so ", &*name, " now moderates.");
        let news = naming(update, heir, sentence);
        add_moderator(update, ModeratorRecord { player: heir, name }, news);
    }
}

fn players_besides(
    loaded: &LoadedGame,
    player: PlayerId,
) -> impl Iterator<Item = (Seat, PlayerId)> {
    let over = loaded.record.status == Status::Finished;
    let present = (loaded.seats.iter()).filter(move |seat| !(over && seat.name == FORMER_PLAYER));
    let held = present.filter_map(|seat| Some((seat.seat, seat.player?)));
    held.filter(move |&(_, other)| other != player)
}

pub fn has_nobody_but(loaded: &LoadedGame, player: PlayerId) -> bool {
    let only_moderator = loaded.moderators.iter().all(|it| it.player == player);
    only_moderator && players_besides(loaded, player).next().is_none()
}
