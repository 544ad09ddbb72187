//! What time does to one game: its reminder, a deadline that passes, and an outage.

use super::deadlines::OUTAGE;
use super::docket::Docket;
use super::game_clock::step_of;
use super::pauses::in_utc;
use super::{Notice, PauseCause, Result, Time, WhenLate, in_words};
use crate::engine::Seats;
use crate::prose;

/// With this many deadlines missed in a row, and by every player, the game pauses itself.
const SILENT_DEADLINES: u32 = 3;

impl Docket {
    pub(super) fn wake(&mut self) -> Result<()> {
        // What an earlier release stored may not allow for all that this one does.
        self.count_votes();
        self.update_timer();
        match self.timer.deadline() {
            Some(due) if due <= self.now => self.expire(),
            Some(_) if self.timer.wake_at() <= Some(self.now) => {
                self.timer.remind_at = None;
                self.remind_pending()
            }
            _ => Ok(()),
        }
    }

    /// Those who are not asked just now, as during a round of sealed orders, have the same deadline.
    fn remind_pending(&mut self) -> Result<()> {
        let game = self.in_play()?;
        let (awaited, phase) = (game.progress().awaiting, game.view(None).phase().title);
        let deferred = self.pending().iter().filter(|&it| !awaited.contains(it));
        for seat in deferred {
            if let (Some(player), Some(due)) =
                (self.seats[seat.index()].player, self.timer.deadline())
            {
                let news = prose![
                    &phase,
                    ": ",
                    self.mention(seat),
                    " has until ",
                    in_utc(due),
                    " to finish."
                ];
                self.notify(Some(player), Some(seat), Notice::Announcement, &news);
            }
        }
        self.remind_awaited()
    }

    fn expire(&mut self) -> Result<()> {
        let (late, now) = (self.pending(), self.now);
        let passes = prose!["The deadline passes without ", self.mention_all(late)];
        if !self.timer.extended {
            for seat in late.iter() {
                self.seats[seat.index()].missed += 1;
            }
        }
        if self.timer.can_extend_once() {
            self.timer.restart(now);
            self.timer.extended = true;
            let deadline = self.tell_deadline(" The new deadline is ");
            self.announce(prose![passes, ", and is extended once.", deadline]);
            self.remind_pending()
        } else if self.timer.pace.when_late == WhenLate::Wait {
            self.timer.set(None, now);
            self.timer.overdue = true;
            let news = prose![passes, ". The game waits for them or the moderator."];
            self.notify_moderators(Notice::Announcement, &news);
            self.announce(news);
            self.remind_awaited()
        } else if self.falls_silent(late) {
            self.pause(PauseCause::Silence);
            self.proclaim(prose![
                "Nobody is answering, so the game pauses itself. Any player's order resumes it."
            ]);
            Ok(())
        } else {
            self.announce(prose!["The deadline passes."]);
            self.default_step(late)
        }
    }

    /// Gives those who are late their defaults until the step is over.
    fn default_step(&mut self, late: Seats) -> Result<()> {
        self.default_all_awaited()?;
        if self.step_goes_on() {
            self.let_bots_play()?;
        }
        if self.step_goes_on() && self.pending().iter().all(|seat| late.contains(seat)) {
            self.default_all_awaited()?;
        }
        // Whoever was in time and is asked again, as after a vote that cannot stand, needs time.
        if self.step_goes_on() {
            let now = self.now;
            self.timer.restart(now);
        }
        Ok(())
    }

    fn step_goes_on(&self) -> bool {
        (self.in_play()).is_ok_and(|game| Some(step_of(game)) == self.timer.step)
    }

    /// Counts a missed deadline, and says whether the whole table has now gone quiet.
    fn falls_silent(&mut self, late: Seats) -> bool {
        let (count, silent) = self.timer.silence;
        let (count, silent) = (count + 1, Seats(silent.0 | late.0));
        self.timer.silence = (count, silent);
        count >= SILENT_DEADLINES && self.people().iter().all(|seat| silent.contains(seat))
    }

    pub(super) fn recover(&mut self, alive: Time) -> Result<()> {
        // A deadline that was set while the server was down, by mail, has lost only the time since.
        let (lost, now) = (self.now - alive.max(self.timer.set_at), self.now);
        if let Some(due) = self.timer.deadline()
            && lost.is_positive()
            && (lost > OUTAGE || due + -OUTAGE <= now)
        {
            self.timer.give_back(lost, now);
            let deadline = self.tell_deadline(match self.timer.deadline() == Some(due) {
                true => " That leaves time enough, and the deadline is still ",
                false => " That time is given back. The new deadline is ",
            });
            let lost = in_words(lost);
            self.proclaim(prose!["The server was down for ", lost, ".", deadline]);
        }
        Ok(())
    }
}
