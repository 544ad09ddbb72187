//! One game's clock: the deadline of the open question, and whether it is stopped. It is pure.

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::{Pace, Time};
use crate::engine::Seats;

/// The reminder comes when a quarter of the time is left, but no earlier than this before the end.
const EARLIEST_REMINDER: SignedDuration = SignedDuration::from_hours(24);

/// Nothing in it is secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timer {
    pub pace: Pace,
    /// When the open question was asked.
    pub since: Time,
    /// The deadline, absences allowed for. During a pause, as it stood when the pause began.
    pub due: Option<Time>,
    /// The deadline has passed, and the game waits for its moderator.
    pub overdue: bool,
    pub pause: Option<Pause>,
    /// Who has voted to pause the game, or to resume it if it is paused.
    pub votes: Seats,
    /// The moderator has ended the game, so it has no verdict.
    pub abandoned: bool,

    pub(super) question: u32,
    /// Stopped, because an awaited seat is empty.
    pub(super) held: bool,
    pub(super) extended: bool,
    pub(super) remind_at: Option<Time>,
    /// When the deadline was last set.
    pub(super) set_at: Time,
    /// When the moderator last reminded those who are awaited.
    pub(super) nudged_at: Option<Time>,
    /// The deadlines that have passed since any person gave an order, and who missed them.
    pub(super) silence: (u32, Seats),
    /// The deadline without absences.
    base: Option<Time>,
    single_question: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub since: Time,
    pub cause: PauseCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PauseCause {
    Moderator,
    Vote,
    /// Nobody was answering. Any player's order ends such a pause.
    Silence,
}

impl Timer {
    /// The deadline that players must meet, if the clock is running.
    pub fn deadline(&self) -> Option<Time> {
        self.due.filter(|_| self.pause.is_none())
    }

    /// When the office must next look at the game.
    pub(super) fn wake_at(&self) -> Option<Time> {
        self.deadline().map(|due| self.remind_at.unwrap_or(due))
    }

    pub(super) fn ask(&mut self, question: u32, single_question: bool, now: Time) {
        (self.question, self.single_question, self.since) = (question, single_question, now);
        self.nudged_at = None;
        self.restart(now);
    }

    /// Gives the open question a whole period. It always counts from now, so time never piles up.
    pub(super) fn restart(&mut self, now: Time) {
        (self.extended, self.held) = (false, false);
        self.set(self.period_from(self.reading(now)), now);
    }

    pub(super) fn set(&mut self, due: Option<Time>, now: Time) {
        (self.base, self.overdue) = (due, false);
        self.move_to(due, now);
    }

    pub(super) fn extend(&mut self, by: SignedDuration, now: Time) {
        let from = self.due.unwrap_or_default().max(self.reading(now));
        self.set(Some(from + by), now);
    }

    /// Waits a period beyond the return of the last awaited player who is away. If nobody is away
    /// any longer, the deadline comes forward again, but never to less than a period from now.
    pub(super) fn allow_for_absence(&mut self, last_return: Option<Time>, now: Time) {
        let (Some(base), Some(due)) = (self.base, self.due) else {
            return;
        };
        let from = |time| self.period_from(time).unwrap_or(base).max(base);
        let wanted = match last_return.map_or(base, from) {
            later if later >= due => later,
            sooner => sooner.max(from(self.reading(now))).min(due),
        };
        if wanted != due {
            self.move_to(Some(wanted), now);
        }
    }

    pub(super) fn stop(&mut self, cause: PauseCause, now: Time) {
        self.pause = Some(Pause { since: now, cause });
        self.votes = Seats::NONE;
    }

    pub(super) fn resume(&mut self, now: Time) {
        (self.votes, self.silence) = Default::default();
        match self.pause.take() {
            Some(pause) if pause.cause == PauseCause::Silence => self.restart(now),
            Some(pause) => self.give_back(now - pause.since, now),
            None => {}
        }
    }

    /// Moves the deadline and its reminder on, by time that players could not use.
    pub(super) fn give_back(&mut self, lost: SignedDuration, now: Time) {
        let later = |due: Time| self.pace.schedule.round_up(due + lost);
        (self.base, self.due) = (self.base.map(later), self.due.map(later));
        self.remind_at = self.remind_at.map(|at| at + lost);
        self.set_at = now;
    }

    fn move_to(&mut self, due: Option<Time>, now: Time) {
        let from = self.reading(now);
        self.remind_at = due.map(|due| due + -((due - from) / 4).min(EARLIEST_REMINDER));
        (self.due, self.set_at) = (due, now);
    }

    fn period_from(&self, time: Time) -> Option<Time> {
        self.pace.schedule.deadline(time, self.single_question)
    }

    /// What the clock shows: during a pause, the time at which it stopped.
    fn reading(&self, now: Time) -> Time {
        self.pause.map_or(now, |pause| pause.since)
    }
}
