//! Stopping the clock: pauses, votes for them, and absences.

use super::notices::announce_and_notify;
use super::pace::LONGEST;
use super::timer::PauseCause;
use super::update::Update;
use crate::engine::{Seat, Seats};
use crate::prose;
use crate::service::durations::in_words;
use crate::service::error::{Error, Result};
use crate::store::{Status, Time};

/// For a report, which is the same for every reader.
pub fn in_utc(time: Time) -> String {
    time.timestamp()
        .strftime("%-d %B %Y, %H:%M UTC")
        .to_string()
}

/// How many votes pause or resume a game that `people` play.
pub fn majority(people: Seats) -> usize {
    people.len() / 2 + 1
}

pub fn declare_absence(update: &mut Update, seat: Seat, until: Option<Time>) -> Result<()> {
    update.loaded.unfinished()?;
    let now = update.now;
    if until.is_some_and(|until| until <= now || until - now > LONGEST) {
        let most = in_words(LONGEST);
        return Err(Error::refused(format!(
            "An absence must end in the future, and within {most}"
        )));
    }
    let before = std::mem::replace(&mut update.loaded.seats[seat.index()].away_until, until);
    if before.filter(|&before| before > now) != until {
        let news = match until {
            Some(until) => format!(" is away until {}.", in_utc(until)),
            None => " is back.".to_owned(),
        };
        update.announce(prose!["The player of ", update.loaded.mention(seat), news]);
    }
    Ok(())
}

/// `cast` is for a change: to pause a running game, or to resume a paused one.
pub fn set_vote(update: &mut Update, seat: Seat, cast: bool) -> Result<()> {
    update.loaded.under_way()?;
    update.loaded.confirm_no_bot(seat)?;
    let paused = update.loaded.record.status == Status::Paused;
    let motion = if paused { "to resume" } else { "for a pause" };
    let (votes, verb) = match cast {
        true => (update.loaded.timer.votes.with(seat), "a vote is cast "),
        false => (
            update.loaded.timer.votes.without(seat),
            "the vote is withdrawn ",
        ),
    };
    if votes != update.loaded.timer.votes {
        update.loaded.timer.votes = votes;
        let news = prose!["For ", update.loaded.mention(seat), ", ", verb, motion, "."];
        update.announce(news);
    }
    Ok(())
}

/// Every commit counts them, since a majority also comes about when fewer people play.
/// A vote lapses with its voter's seat.
pub fn count_votes(update: &mut Update) {
    let people = update.loaded.people();
    update.loaded.timer.votes = Seats(update.loaded.timer.votes.0 & people.0);
    if update.loaded.under_way().is_err() || update.loaded.timer.votes.len() < majority(people) {
        return;
    }
    if update.loaded.record.status == Status::Paused {
        resume(update);
        announce_and_notify(update, prose!["The players have voted to resume the game."]);
    } else {
        pause(update, PauseCause::Vote);
        announce_and_notify(update, prose!["The players have voted to pause the game."]);
    }
}

pub fn pause(update: &mut Update, cause: PauseCause) {
    let now = update.now;
    update.loaded.record.status = Status::Paused;
    update.loaded.timer.stop(cause, now);
}

pub fn resume(update: &mut Update) {
    let now = update.now;
    update.loaded.record.status = Status::Playing;
    update.loaded.timer.resume(now);
}

/// A person has acted, so the table is not silent.
pub fn break_silence(update: &mut Update) {
    update.loaded.timer.silence = Default::default();
    if update
        .loaded
        .timer
        .pause
        .is_some_and(|pause| pause.cause == PauseCause::Silence)
    {
        resume(update);
        announce_and_notify(update, prose!["The game is resumed."]);
    }
}
