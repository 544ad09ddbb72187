//! Keeping a game's timer in line with the game, and telling its players when a deadline moves.

use std::mem::replace;

use super::docket::Docket;
use super::dossier::Dossier;
use super::pauses::in_utc;
use super::timer::Step;
use super::{Error, Result, Status, Time, limits};
use crate::engine::{Game, Prose, Seats};
use crate::prose;

/// The deadline that players were last told, and for which step.
#[derive(Clone, Copy)]
pub(super) struct Announced {
    step: Option<Step>,
    deadline: Option<Time>,
}

pub(super) fn step_of(game: &dyn Game) -> Step {
    Step {
        report: game.report(),
        number: game.progress().step,
    }
}

impl Dossier {
    pub fn announced(&self) -> Announced {
        Announced {
            step: self.timer.step,
            deadline: self.timer.deadline(),
        }
    }

    /// The seats that the deadline applies to. A bot that is not yet asked is never late.
    pub fn pending(&self) -> Seats {
        let Ok(progress) = self.under_way().map(Game::progress) else {
            return Seats::NONE;
        };
        let deferred = progress.deferred.iter();
        let deferred = deferred.filter(|seat| self.seats[seat.index()].bot.is_none());
        progress.awaiting.iter().chain(deferred).collect()
    }

    pub fn is_full(&self) -> bool {
        self.record.entries >= limits::JOURNAL_ENTRIES
    }

    pub fn check_room(&self) -> Result<()> {
        if self.is_full() {
            let most = limits::JOURNAL_ENTRIES;
            return Err(Error::refused(format!(
                "A game can have at most {most} orders. Its moderator can still end this one"
            )));
        }
        Ok(())
    }
}

impl Docket {
    /// Every commit ends with it, so no deadline moves without its players being told.
    pub(super) fn wind_timer(&mut self) {
        self.update_timer();
        let full = self.is_full() && self.under_way().is_ok();
        if !replace(&mut self.timer.full, full) && full {
            return self.proclaim(prose![
                "The game has as many orders as one game can hold. It takes no more and has no \
                 deadline, and its moderator can end it."
            ]);
        }
        // A new step's deadline comes with its question.
        let Announced { step, deadline } = self.announced;
        if step != self.timer.step || deadline == self.timer.deadline() {
            return;
        }
        if self.timer.deadline().is_some() {
            let news = self.tell_deadline("The deadline is now ");
            self.proclaim(news);
        } else if self.timer.held && self.record.status == Status::Playing {
            self.proclaim(prose![
                "There is no deadline while the game waits for an empty seat."
            ]);
        }
    }

    /// The sentence that gives the deadline as the game will keep it. It is empty if there is none.
    pub(super) fn tell_deadline(&mut self, opening: &str) -> Prose {
        self.update_timer();
        self.announced = Dossier::announced(self);
        let Some(due) = self.timer.deadline() else {
            return Prose::default();
        };
        let why = match self.timer.allows_for_absence() {
            true => ", which allows for an absence",
            false => "",
        };
        prose![opening, in_utc(due), why, "."]
    }

    /// An order cannot be taken back to a question whose time has run out.
    pub(super) fn check_taken_back_in_time(&self) -> Result<()> {
        let deadline = self.timer.earlier_deadline(step_of(self.under_way()?));
        if deadline.is_some_and(|due| due <= self.now) {
            return Err(Error::refused(
                "The deadline for that question has passed, so your answer stands",
            ));
        }
        Ok(())
    }

    pub(super) fn update_timer(&mut self) {
        let (now, pending, people) = (self.now, self.pending(), self.people());
        let stopped = self.record.status == Status::Finished || self.is_full();
        let Dossier {
            game, timer, seats, ..
        } = &mut **self;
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
        if seats.iter().all(|seat| game.slip(seat.seat).is_none()) {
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
}
