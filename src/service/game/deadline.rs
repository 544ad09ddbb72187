//! Updates a game's timer after each change, and tells its players when a deadline moves.

use std::mem::replace;

use super::loaded::{LoadedGame, step_of};
use super::notices::announce_and_notify;
use super::pauses::in_utc;
use super::update::Update;
use crate::engine::Prose;
use crate::prose;
use crate::service::error::{Error, Result};
use crate::store::Status;

/// Every commit ends with it, so no deadline moves without its players being told.
pub fn settle_deadline(update: &mut Update) {
    update_timer(update);
    let full = update.loaded.is_full() && update.loaded.under_way().is_ok();
    if !replace(&mut update.loaded.timer.full, full) && full {
        return announce_and_notify(
            update,
            prose![
                "The game has as many orders as one game can hold. It takes no more and has no \
                 deadline, and its moderator can end it."
            ],
        );
    }
    // A new step's deadline comes with its question.
    let (step, deadline) = update.announced;
    if step != update.loaded.timer.step || deadline == update.loaded.timer.deadline() {
        return;
    }
    if update.loaded.timer.deadline().is_some() {
        let news = tell_deadline(update, "The deadline is now ");
        announce_and_notify(update, news);
    } else if update.loaded.timer.held && update.loaded.record.status == Status::Playing {
        announce_and_notify(
            update,
            prose!["There is no deadline while the game waits for an empty seat."],
        );
    }
}

/// The sentence that gives the deadline as the game will keep it. It is empty if there is none.
pub fn tell_deadline(update: &mut Update, opening: &str) -> Prose {
    update_timer(update);
    update.announced = (update.loaded.timer.step, update.loaded.timer.deadline());
    let Some(due) = update.loaded.timer.deadline() else {
        return Prose::default();
    };
    let why = match update.loaded.timer.allows_for_absence() {
        true => ", which allows for an absence",
        false => "",
    };
    prose![opening, in_utc(due), why, "."]
}

/// An order cannot be taken back to a question whose time has run out.
pub fn check_taken_back_in_time(update: &Update) -> Result<()> {
    let deadline = update
        .loaded
        .timer
        .earlier_deadline(step_of(update.loaded.under_way()?));
    if deadline.is_some_and(|due| due <= update.now) {
        return Err(Error::refused(
            "The deadline for that question has passed, so your answer stands",
        ));
    }
    Ok(())
}

pub fn update_timer(update: &mut Update) {
    let (now, pending, people) = (update.now, update.loaded.pending(), update.loaded.people());
    let stopped = update.loaded.record.status == Status::Finished || update.loaded.is_full();
    let LoadedGame {
        game, timer, seats, ..
    } = &mut update.loaded;
    let Some(game) = game.as_deref().filter(|_| !stopped) else {
        timer.forget_earlier_steps();
        return timer.set(None, now);
    };
    let (step, question) = (step_of(game), game.progress().question);
    if timer.step != Some(step) {
        timer.move_to_step(step, game.view(None).phase().single_question, now);
    }
    if replace(&mut timer.question, question) != question {
        timer.nudged_at = None;
    }
    if seats.iter().all(|seat| game.undoable(seat.seat).is_none()) {
        timer.forget_earlier_steps();
    }
    if pending.iter().any(|seat| seats[seat.index()].is_free()) {
        timer.hold(now);
    } else if timer.held {
        timer.renew(now);
    }
    let players = pending.iter().filter(|&seat| people.contains(seat));
    let returns = players.filter_map(|seat| seats[seat.index()].away_until);
    timer.allow_for_absence(returns.max(), now);
}
