//! A game's timed events: its reminder, a deadline that passes, and recovery from an outage.

use jiff::SignedDuration;

use super::bots::let_bots_play;
use super::closing::close_if_due;
use super::deadline::{tell_deadline, update_timer};
use super::loaded::step_of;
use super::notice::Notice;
use super::notices::{announce_and_notify, notify, notify_moderators, remind_awaited};
use super::orders::default_all_awaited;
use super::pace::WhenLate;
use super::pauses::{count_votes, in_utc, pause};
use super::timer::PauseCause;
use super::update::Update;
use super::vacancies::advertise_absentees;
use crate::engine::Seats;
use crate::prose;
use crate::service::durations::in_words;
use crate::service::error::Result;
use crate::store::Time;

/// A longer gap between two ticks means that the machine slept; a longer outage is announced.
pub const OUTAGE: SignedDuration = SignedDuration::from_mins(5);
/// With this many deadlines missed in a row, and by every player, the game pauses itself.
const SILENT_DEADLINES: u32 = 3;

pub fn wake(update: &mut Update) -> Result<()> {
    // What an earlier release stored may not allow for all that this one does.
    count_votes(update);
    close_if_due(update);
    update_timer(update);
    match update.loaded.timer.deadline() {
        Some(due) if due <= update.now => {
            let late = update.loaded.pending();
            expire(update)?;
            advertise_absentees(update, late);
            Ok(())
        }
        Some(_) if update.loaded.timer.wake_at() <= Some(update.now) => {
            update.loaded.timer.remind_at = None;
            remind_pending(update)
        }
        _ => Ok(()),
    }
}

/// Those who are not asked just now, as during a round of sealed orders, have the same deadline.
fn remind_pending(update: &mut Update) -> Result<()> {
    let game = update.loaded.in_play()?;
    let (awaited, phase) = (game.progress().awaiting, game.view(None).phase().title);
    let deferred = update
        .loaded
        .pending()
        .iter()
        .filter(|&it| !awaited.contains(it));
    for seat in deferred {
        if let (Some(player), Some(due)) = (
            update.loaded.seats[seat.index()].player,
            update.loaded.timer.deadline(),
        ) {
            let news = prose![
                &phase,
                ": ",
                update.loaded.mention(seat),
                " has until ",
                in_utc(due),
                " to finish."
            ];
            notify(
                update,
                Some(player),
                Some(seat),
                Notice::Announcement,
                &news,
            );
        }
    }
    remind_awaited(update)
}

fn expire(update: &mut Update) -> Result<()> {
    let (late, now) = (update.loaded.pending(), update.now);
    let passes = prose![
        "The deadline passes without ",
        update.loaded.mention_all(late)
    ];
    if !update.loaded.timer.extended {
        for seat in late.iter() {
            update.loaded.seats[seat.index()].missed += 1;
        }
    }
    if update.loaded.timer.can_extend_once() {
        update.loaded.timer.restart(now);
        update.loaded.timer.extended = true;
        let deadline = tell_deadline(update, " The new deadline is ");
        update.announce(prose![passes, ", and is extended once.", deadline]);
        remind_pending(update)
    } else if update.loaded.timer.pace.when_late == WhenLate::Wait {
        update.loaded.timer.set(None, now);
        update.loaded.timer.overdue = true;
        let news = prose![passes, ". The game waits for them or the moderator."];
        notify_moderators(update, Notice::Announcement, &news);
        update.announce(news);
        remind_awaited(update)
    } else if falls_silent(update, late) {
        pause(update, PauseCause::Silence);
        announce_and_notify(
            update,
            prose![
                "Nobody is answering, so the game pauses itself. Any player's order resumes it."
            ],
        );
        Ok(())
    } else {
        update.announce(prose!["The deadline passes."]);
        default_step(update, late)
    }
}

/// Gives those who are late their defaults until the step is over.
fn default_step(update: &mut Update, late: Seats) -> Result<()> {
    default_all_awaited(update)?;
    if step_goes_on(update) {
        let_bots_play(update)?;
    }
    if step_goes_on(update)
        && update
            .loaded
            .pending()
            .iter()
            .all(|seat| late.contains(seat))
    {
        default_all_awaited(update)?;
    }
    // Whoever was in time and is asked again, as after a vote that cannot stand, needs time.
    if step_goes_on(update) {
        let now = update.now;
        update.loaded.timer.restart(now);
    }
    Ok(())
}

fn step_goes_on(update: &Update) -> bool {
    (update.loaded.in_play()).is_ok_and(|game| Some(step_of(game)) == update.loaded.timer.step)
}

/// Counts a missed deadline, and says whether the whole table has now gone quiet.
fn falls_silent(update: &mut Update, late: Seats) -> bool {
    let (count, silent) = update.loaded.timer.silence;
    let (count, silent) = (count + 1, Seats(silent.0 | late.0));
    update.loaded.timer.silence = (count, silent);
    count >= SILENT_DEADLINES
        && update
            .loaded
            .people()
            .iter()
            .all(|seat| silent.contains(seat))
}

pub fn recover(update: &mut Update, alive: Time) -> Result<()> {
    // A deadline that was set while the server was down, by mail, has lost only the time since.
    let (lost, now) = (
        update.now - alive.max(update.loaded.timer.set_at),
        update.now,
    );
    if let Some(due) = update.loaded.timer.deadline()
        && lost.is_positive()
        && (lost > OUTAGE || due + -OUTAGE <= now)
    {
        update.loaded.timer.give_back(lost, now);
        let deadline = tell_deadline(
            update,
            match update.loaded.timer.deadline() == Some(due) {
                true => " That leaves time enough, and the deadline is still ",
                false => " That time is given back. The new deadline is ",
            },
        );
        let lost = in_words(lost);
        announce_and_notify(
            update,
            prose!["The server was down for ", lost, ".", deadline],
        );
    }
    Ok(())
}
