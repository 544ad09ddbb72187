//! The moderator's control of the clock.

use jiff::SignedDuration;

use crate::engine::Seats;
use crate::prose;
use crate::service::durations::in_words;
use crate::service::error::{Error, Result};
use crate::service::game::deadline::tell_deadline;
use crate::service::game::notices::{announce_and_notify, remind_awaited};
use crate::service::game::pace::{LONGEST, Pace, period};
use crate::service::game::pauses::{pause, resume};
use crate::service::game::timer::PauseCause;
use crate::service::game::update::Update;
use crate::store::{Status, Time};

/// Reminders are mail, so they cannot be sent without end.
const BETWEEN_REMINDERS: SignedDuration = SignedDuration::from_hours(1);

pub fn remind(update: &mut Update) -> Result<()> {
    let (awaited, now) = (update.loaded.in_play()?.progress().awaiting, update.now);
    update.loaded.check_room()?;
    if update
        .loaded
        .timer
        .nudged_at
        .is_some_and(|at| now - at < BETWEEN_REMINDERS)
    {
        let wait = in_words(BETWEEN_REMINDERS);
        return Err(Error::refused(format!(
            "The report says that they were reminded less than {wait} ago"
        )));
    }
    update.loaded.timer.nudged_at = Some(now);
    let unreached = Seats(awaited.0 & !update.facts.reachable.0);
    let caveat = match unreached {
        _ if !update.facts.sends_mail => prose![" This server sends no mail."],
        none if none.is_empty() => prose![""],
        seats => prose![
            " Mail is not reaching ",
            update.loaded.mention_all(seats),
            "."
        ],
    };
    update.announce(prose![
        "The moderator reminds ",
        update.loaded.mention_all(awaited),
        ".",
        caveat
    ]);
    remind_awaited(update)
}

pub fn pause_by_moderator(update: &mut Update) -> Result<()> {
    update.loaded.in_play()?;
    pause(update, PauseCause::Moderator);
    announce_and_notify(update, prose!["The moderator pauses the game."]);
    Ok(())
}

pub fn resume_by_moderator(update: &mut Update) -> Result<()> {
    if update.loaded.record.status != Status::Paused {
        return Err(Error::refused("The game is not paused"));
    }
    resume(update);
    announce_and_notify(update, prose!["The moderator resumes the game."]);
    Ok(())
}

pub fn set_pace(update: &mut Update, pace: Pace) -> Result<()> {
    update.loaded.unfinished()?;
    let (pace, now) = (pace.checked()?, update.now);
    announce_and_notify(
        update,
        prose!["The moderator sets a new pace. ", pace.to_string()],
    );
    update.loaded.timer.set_pace(pace, now);
    Ok(())
}

pub fn set_deadline(update: &mut Update, at: Time) -> Result<()> {
    update.loaded.in_play()?;
    let now = update.now;
    if at <= now || at - now > LONGEST {
        let most = in_words(LONGEST);
        return Err(Error::refused(format!(
            "A deadline must be in the future, and within {most}"
        )));
    }
    check_not_held(update)?;
    update.loaded.timer.set_by_moderator(at, now);
    let news = tell_deadline(update, "The moderator sets the deadline to ");
    announce_and_notify(update, news);
    Ok(())
}

pub fn extend(update: &mut Update, seconds: u32) -> Result<()> {
    update.loaded.under_way()?;
    check_not_held(update)?;
    let (by, now) = (period(seconds)?, update.now);
    let news = match update.loaded.timer.due.is_some() || update.loaded.timer.overdue {
        true => prose!["The moderator extends the deadline by ", in_words(by), "."],
        false => prose!["The moderator allows ", in_words(by), " for an answer."],
    };
    update.loaded.timer.extend(by, now);
    let deadline = tell_deadline(update, " The deadline is ");
    announce_and_notify(update, prose![news, deadline]);
    Ok(())
}

fn check_not_held(update: &Update) -> Result<()> {
    update.loaded.check_room()?;
    if update.loaded.timer.held {
        return Err(Error::refused(
            "There is no deadline while the game waits for an empty seat",
        ));
    }
    Ok(())
}
