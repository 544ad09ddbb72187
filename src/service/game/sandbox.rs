//! A sandbox: a private copy of a game, in which one player holds every seat and bots play those it leaves.

use std::sync::Arc;

use jiff::SignedDuration;

use super::update::Update;
use crate::engine::bot::Style;
use crate::engine::{Applied, Audience, Entry, Game, Seat, Seats};
use crate::prose;
use crate::service::error::{Error, Result};
use crate::store::{PlayerId, Status, Time};

pub const SANDBOX_LIFE: SignedDuration = SignedDuration::from_hours(72);

/// The copy, and whose it is.
#[derive(Clone)]
pub struct SandboxSetup {
    pub owner: PlayerId,
    /// The seat through whose eyes the position is copied.
    pub reader: Option<Seat>,
    pub position: Arc<dyn Game>,
    /// Whether what the reader's seat had sealed or offered there was an earlier player's.
    pub was_anothers: bool,
}

/// Bots wait for the owner's first order, so that the position can be seen as it was.
pub fn set_up_sandbox(update: &mut Update, setup: &SandboxSetup) -> Result<()> {
    let mut position = setup.position.fork();
    if let Some(seat) = setup.reader.filter(|_| setup.was_anothers) {
        position.apply(&Entry::Vacate { seat })?;
    }
    let game = position.redeal(setup.reader, update.loaded.seed())?;
    let played = setup
        .reader
        .or(game.progress().awaiting.iter().next())
        .unwrap_or(Seat(0));
    let phase = game.view(None).phase();
    (update.loaded.game, update.loaded.record.status) = (Some(game), Status::Playing);
    update.append(Entry::Start, Applied::default());
    for seat in &mut update.loaded.seats {
        (seat.player, seat.name) = (Some(setup.owner), "You".to_owned());
    }
    play_seats(update, Seats::one(played))?;
    update.announce(prose!["The sandbox opens at ", phase.to_string(), "."]);
    Ok(())
}

/// The owner plays these, and bots the rest.
pub fn play_seats(update: &mut Update, played: Seats) -> Result<()> {
    if !update.loaded.is_sandbox() {
        return Err(Error::refused("This game is not a sandbox"));
    }
    update.loaded.unfinished()?;
    if played.is_empty() {
        return Err(Error::refused("Choose at least one seat to play"));
    }
    for seat in Vec::from_iter(update.loaded.seats.iter().map(|it| it.seat)) {
        if played.contains(seat) {
            take_over(update, seat);
        } else {
            let record = &mut update.loaded.seats[seat.index()];
            (record.bot, record.chosen_at) = (Some(Style::Sensible), Time::default());
        }
    }
    update.mark_changed(Audience::Public);
    Ok(())
}

/// To act for a seat in a sandbox is to take it from its bot.
pub fn take_over(update: &mut Update, seat: Seat) {
    let record = &mut update.loaded.seats[seat.index()];
    if record.bot.take().is_some() || record.chosen_at == Time::default() {
        record.chosen_at = update.now;
        update.loaded.note_holdings(seat);
        update.mark_changed(Audience::Public);
    }
}
