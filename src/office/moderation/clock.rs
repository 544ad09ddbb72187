//! The moderator's hand on the clock.

use jiff::SignedDuration;

use crate::engine::Seats;
use crate::office::docket::Docket;
use crate::office::mail::unreachable_in;
use crate::office::pace::{LONGEST, period};
use crate::office::{Error, Pace, PauseCause, Result, Status, Time, in_words};
use crate::prose;

/// Reminders are mail, so they cannot be sent without end.
const BETWEEN_NUDGES: SignedDuration = SignedDuration::from_hours(1);

impl Docket {
    pub(super) fn nudge(&mut self, sends_mail: bool) -> Result<()> {
        let (awaited, now) = (self.in_play()?.progress().awaiting, self.now);
        self.check_room()?;
        if self
            .timer
            .nudged_at
            .is_some_and(|at| now - at < BETWEEN_NUDGES)
        {
            let wait = in_words(BETWEEN_NUDGES);
            return Err(Error::refused(format!(
                "The report says that they were reminded less than {wait} ago"
            )));
        }
        self.timer.nudged_at = Some(now);
        let unreached = self.out_of_reach(awaited, sends_mail)?;
        let caveat = match unreached {
            _ if !sends_mail => prose![" This server sends no mail."],
            none if none.is_empty() => prose![""],
            seats => prose![" Mail is not reaching ", self.mention_all(seats), "."],
        };
        self.announce(prose![
            "The moderator reminds ",
            self.mention_all(awaited),
            ".",
            caveat
        ]);
        self.remind_awaited()
    }

    fn out_of_reach(&mut self, seats: Seats, sends_mail: bool) -> Result<Seats> {
        let (game, mut unreached) = (self.id().clone(), seats);
        for seat in seats.iter() {
            if let Some(player) = self.seats[seat.index()].player
                && unreachable_in(&mut self.tx, sends_mail, &game, player)?.is_none()
            {
                unreached = unreached.without(seat);
            }
        }
        Ok(unreached)
    }

    pub(super) fn pause_by_moderator(&mut self) -> Result<()> {
        self.in_play()?;
        self.pause(PauseCause::Moderator);
        self.proclaim(prose!["The moderator pauses the game."]);
        Ok(())
    }

    pub(super) fn resume_by_moderator(&mut self) -> Result<()> {
        if self.record.status != Status::Paused {
            return Err(Error::refused("The game is not paused"));
        }
        self.resume();
        self.proclaim(prose!["The moderator resumes the game."]);
        Ok(())
    }

    pub(super) fn set_pace(&mut self, pace: Pace) -> Result<()> {
        self.unfinished()?;
        let (pace, now) = (pace.checked()?, self.now);
        self.proclaim(prose!["The moderator sets a new pace. ", pace.to_string()]);
        self.timer.set_pace(pace, now);
        Ok(())
    }

    pub(super) fn set_deadline(&mut self, at: Time) -> Result<()> {
        self.in_play()?;
        let now = self.now;
        if at <= now || at - now > LONGEST {
            let most = in_words(LONGEST);
            return Err(Error::refused(format!(
                "A deadline must be in the future, and within {most}"
            )));
        }
        self.check_not_held()?;
        self.timer.set_by_moderator(at, now);
        let news = self.tell_deadline("The moderator sets the deadline to ");
        self.proclaim(news);
        Ok(())
    }

    pub(super) fn extend(&mut self, seconds: u32) -> Result<()> {
        self.under_way()?;
        self.check_not_held()?;
        let (by, now) = (period(seconds)?, self.now);
        let news = match self.timer.due.is_some() || self.timer.overdue {
            true => prose!["The moderator extends the deadline by ", in_words(by), "."],
            false => prose!["The moderator allows ", in_words(by), " for an answer."],
        };
        self.timer.extend(by, now);
        let deadline = self.tell_deadline(" The deadline is ");
        self.proclaim(prose![news, deadline]);
        Ok(())
    }

    fn check_not_held(&self) -> Result<()> {
        self.check_room()?;
        if self.timer.held {
            return Err(Error::refused(
                "There is no deadline while the game waits for an empty seat",
            ));
        }
        Ok(())
    }
}
