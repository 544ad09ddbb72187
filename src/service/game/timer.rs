//! One game's clock: the deadline of the open step, and whether it is stopped. It is pure.

use std::mem::{replace, take};

use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::pace::{Pace, Schedule, WhenLate};
use crate::engine::Seats;
use crate::store::Time;

/// The reminder comes when a quarter of the time is left, but no earlier than this before the end.
const EARLIEST_REMINDER: SignedDuration = SignedDuration::from_hours(24);

pub const NOTICE_OF_CLOSING: SignedDuration = SignedDuration::from_hours(3 * 24);

/// Nothing in it is secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timer {
    pub pace: Pace,
    /// When the open step began.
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
    /// The journal is full, so no order is taken and there is no deadline.
    pub full: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closing: Option<Closing>,

    pub(in crate::service) question: u32,
    pub(in crate::service) step: Option<TimerStep>,
    /// Stopped, because an awaited seat is empty.
    pub(in crate::service) held: bool,
    pub(in crate::service) extended: bool,
    pub(in crate::service) remind_at: Option<Time>,
    /// When the deadline was last set.
    pub(in crate::service) set_at: Time,
    /// When the moderator last reminded those who are awaited.
    pub(in crate::service) nudged_at: Option<Time>,
    /// The deadlines that have passed since any person gave an order, and who missed them.
    pub(in crate::service) silence: (u32, Seats),
    /// Bots have more to do. This is when the clock takes that up, should their run be cut short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::service) bots_due: Option<Time>,
    /// The deadline without absences.
    base: Option<Time>,
    /// The end of the absence that the deadline allows for.
    last_return: Option<Time>,
    /// The time that the moderator gave. It stands in for the period of a pace that has none.
    given: Option<SignedDuration>,
    single_question: bool,
    /// The timers of the steps to which a player could still take the game back, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Timer>,
}

/// When a game that still waits for players is to be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closing {
    pub at: Time,
    pub is_announced: bool,
}

impl Closing {
    pub fn wake_at(self) -> Time {
        if self.is_announced {
            self.at
        } else {
            self.at + -NOTICE_OF_CLOSING
        }
    }
}

/// The stretch of a game that one deadline covers: a question, or at a table a phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimerStep {
    pub report: u32,
    pub number: u32,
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
    /// Bots were playing on alone. Orders are still taken, and it ends when a person is awaited.
    Unattended,
}

impl Timer {
    /// Whether it was neither the moderator nor the players who paused the game.
    pub fn has_paused_itself(&self) -> bool {
        let cause = self.pause.map(|pause| pause.cause);
        matches!(cause, Some(PauseCause::Silence | PauseCause::Unattended))
    }

    /// The deadline that players must meet, if the clock is running.
    pub fn deadline(&self) -> Option<Time> {
        self.due.filter(|_| self.pause.is_none())
    }

    /// When the service must next look at the game.
    pub(in crate::service) fn wake_at(&self) -> Option<Time> {
        let in_play = self.deadline().map(|due| self.remind_at.unwrap_or(due));
        in_play.or(self.closing.map(Closing::wake_at))
    }

    /// Whether the deadline is later than it would be with nobody away.
    pub fn allows_for_absence(&self) -> bool {
        self.last_return.is_some() && self.due > self.base
    }

    /// Completes a timer that was stored before timers knew their step.
    pub(in crate::service) fn adopt(&mut self, question: u32, step: TimerStep) {
        if self.step.is_none() && self.question == question {
            self.step = Some(step);
            let given = self.base.map(|base| base - self.set_at);
            self.given = given.filter(SignedDuration::is_positive);
        }
    }

    /// A new step gets a whole period. One that the game is taken back to has the deadline that it
    /// had, or answering and taking back would buy time.
    pub(in crate::service) fn move_to_step(
        &mut self,
        step: TimerStep,
        single_question: bool,
        now: Time,
    ) {
        let mut earlier = take(&mut self.earlier);
        let found = earlier.iter().position(|timer| timer.step == Some(step));
        if let Some(old) = found.and_then(|place| earlier.drain(place..).next()) {
            *self = Self {
                pause: self.pause,
                votes: self.votes,
                silence: self.silence,
                bots_due: self.bots_due,
                set_at: now,
                ..old
            };
        } else {
            if self.due.is_some() || self.overdue {
                earlier.push(self.clone());
            }
            (self.step, self.single_question) = (Some(step), single_question);
            (self.since, self.given) = (now, None);
            self.restart(now);
        }
        self.earlier = earlier;
    }

    /// The deadline that `step` would have again if the game were taken back to it.
    pub(in crate::service) fn earlier_deadline(&self, step: TimerStep) -> Option<Time> {
        let found = self.earlier.iter().find(|timer| timer.step == Some(step));
        found?.due
    }

    pub(in crate::service) fn forget_earlier_steps(&mut self) {
        self.earlier.clear();
    }

    pub(in crate::service) fn set_pace(&mut self, pace: Pace, now: Time) {
        (self.pace, self.given) = (pace, None);
        self.forget_earlier_steps();
        self.restart(now);
    }

    /// Gives the open step a whole period. It always counts from now, so time never piles up.
    pub(in crate::service) fn restart(&mut self, now: Time) {
        (self.extended, self.held) = (false, false);
        self.set(self.period_from(self.reading(now)), now);
    }

    /// A whole period too, but one that takes away no longer time that the moderator gave.
    pub(in crate::service) fn renew(&mut self, now: Time) {
        let promised = self.base;
        self.restart(now);
        self.set(self.base.max(promised), now);
    }

    /// Stops the clock until it is renewed.
    pub(in crate::service) fn hold(&mut self, now: Time) {
        (self.held, self.overdue) = (true, false);
        self.move_to(None, now);
    }

    pub(in crate::service) fn set(&mut self, due: Option<Time>, now: Time) {
        (self.base, self.last_return, self.overdue) = (due, None, false);
        self.move_to(due, now);
    }

    pub(in crate::service) fn set_by_moderator(&mut self, due: Time, now: Time) {
        self.given = Some(due - now);
        self.set(Some(due), now);
    }

    pub(in crate::service) fn extend(&mut self, by: SignedDuration, now: Time) {
        let from = self.due.unwrap_or_default().max(self.reading(now));
        self.given = self.given.or(Some(by));
        self.set(Some(from + by), now);
    }

    /// Whether those who are late get one more period. A pace without deadlines has none to give.
    pub(in crate::service) fn can_extend_once(&self) -> bool {
        self.pace.when_late == WhenLate::Extend
            && self.pace.schedule != Schedule::None
            && !self.extended
    }

    /// Waits a period beyond the return of the last awaited player who is away. If that return
    /// comes forward, so does the deadline, but never to less than a period from now.
    pub(in crate::service) fn allow_for_absence(&mut self, last_return: Option<Time>, now: Time) {
        let (Some(base), Some(due)) = (self.base, self.due) else {
            return;
        };
        if replace(&mut self.last_return, last_return) == last_return {
            return;
        }
        let from = |time| self.period_from(time).unwrap_or(base).max(base);
        let wanted = match last_return.map_or(base, from) {
            later if later >= due => later,
            sooner => sooner.max(from(self.reading(now))).min(due),
        };
        if wanted != due {
            self.move_to(Some(wanted), now);
        }
    }

    pub(in crate::service) fn stop(&mut self, cause: PauseCause, now: Time) {
        self.pause = Some(Pause { since: now, cause });
        self.votes = Seats::NONE;
    }

    pub(in crate::service) fn resume(&mut self, now: Time) {
        (self.votes, self.silence) = Default::default();
        let Some(pause) = self.pause.take() else {
            return;
        };
        match pause.cause {
            // No time was left, unless the moderator has given some since.
            PauseCause::Silence if self.base <= Some(pause.since) => self.restart(now),
            PauseCause::Silence => {
                self.give_back(now - pause.since, now);
                self.renew(now);
            }
            PauseCause::Unattended => self.restart(now),
            PauseCause::Moderator | PauseCause::Vote => self.give_back(now - pause.since, now),
        }
        // An absence ran on through the pause, so it is weighed again.
        self.last_return = None;
    }

    /// Moves the deadline and its reminder on, for time that players could not use.
    pub(in crate::service) fn give_back(&mut self, lost: SignedDuration, now: Time) {
        let later = |due| self.pace.schedule.after_break(due, lost, now);
        let (base, due) = (self.base.map(later), self.due.map(later));
        if let (Some(old), Some(new)) = (self.due, due) {
            self.remind_at = self.remind_at.map(|at| at + (new - old));
        }
        self.base = base.map(|base| base.min(due.unwrap_or(base)));
        (self.due, self.set_at) = (due, now);
        for timer in &mut self.earlier {
            timer.give_back(lost, now);
        }
    }

    fn move_to(&mut self, due: Option<Time>, now: Time) {
        let from = self.reading(now);
        self.remind_at = due.map(|due| due + -((due - from) / 4).min(EARLIEST_REMINDER));
        (self.due, self.set_at) = (due, now);
    }

    fn period_from(&self, time: Time) -> Option<Time> {
        let by_pace = self.pace.schedule.deadline(time, self.single_question);
        by_pace.or(self.given.map(|given| time + given))
    }

    /// What the clock shows: during a pause, the time at which it stopped.
    fn reading(&self, now: Time) -> Time {
        self.pause.map_or(now, |pause| pause.since)
    }
}
