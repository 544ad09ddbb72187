//! Stopping the clock: pauses, votes for them, and absences.

use super::docket::Docket;
use super::pace::LONGEST;
use super::{Error, Office, Overview, PauseCause, Result, Seated, Status, Time, in_words};
use crate::engine::{Seat, Seats};
use crate::prose;

impl Office {
    /// Says that the seat's player is away until a time, or with `None`, that they are back.
    /// No deadline that waits for them falls before they have had a period after it.
    pub async fn declare_absence(&self, seated: &Seated, until: Option<Time>) -> Result<Overview> {
        let mut docket = self.seated_docket(seated).await?;
        docket.unfinished()?;
        let (seat, now) = (seated.seat(), docket.now);
        if until.is_some_and(|until| until <= now || until - now > LONGEST) {
            let most = in_words(LONGEST);
            return Err(Error::refused(format!(
                "An absence must end in the future, and within {most}"
            )));
        }
        let before = std::mem::replace(&mut docket.seats[seat.index()].away_until, until);
        if before.filter(|&before| before > now) != until {
            let news = match until {
                Some(until) => format!(" is away until {}.", in_utc(until)),
                None => " is back.".to_owned(),
            };
            let news = prose!["The player of ", docket.mention(seat), news];
            docket.announce(news);
        }
        Ok(docket.commit().await?.overview(seated.visitor()))
    }

    /// Votes for the game to be paused, or to be running. A vote for how things already stand
    /// withdraws an earlier one. More than half of the seats that people play decide.
    pub async fn vote(&self, seated: &Seated, for_pause: bool) -> Result<Overview> {
        let mut docket = self.seated_docket(seated).await?;
        let for_change = for_pause != (docket.record.status == Status::Paused);
        docket.set_vote(seated.seat(), for_change)?;
        Ok(docket.commit().await?.overview(seated.visitor()))
    }

    /// It casts no vote the other way, even if the game has been paused or resumed meanwhile.
    pub async fn withdraw_vote(&self, seated: &Seated) -> Result<Overview> {
        let mut docket = self.seated_docket(seated).await?;
        docket.set_vote(seated.seat(), false)?;
        Ok(docket.commit().await?.overview(seated.visitor()))
    }
}

/// For a report, which is the same for every reader.
pub(super) fn in_utc(time: Time) -> String {
    time.timestamp()
        .strftime("%-d %B %Y, %H:%M UTC")
        .to_string()
}

/// How many votes pause or resume a game that `people` play.
pub(super) fn majority(people: Seats) -> usize {
    people.len() / 2 + 1
}

impl Docket {
    fn set_vote(&mut self, seat: Seat, cast: bool) -> Result<()> {
        self.under_way()?;
        self.confirm_no_bot(seat)?;
        let paused = self.record.status == Status::Paused;
        let motion = if paused { "to resume" } else { "for a pause" };
        let (votes, verb) = match cast {
            true => (self.timer.votes.with(seat), "a vote is cast "),
            false => (self.timer.votes.without(seat), "the vote is withdrawn "),
        };
        if votes != self.timer.votes {
            self.timer.votes = votes;
            let news = prose!["For ", self.mention(seat), ", ", verb, motion, "."];
            self.announce(news);
        }
        Ok(())
    }

    /// Every commit counts them, since a majority also comes about when fewer people play.
    /// A vote lapses with its voter's seat.
    pub(super) fn count_votes(&mut self) {
        let people = self.people();
        self.timer.votes = Seats(self.timer.votes.0 & people.0);
        if self.under_way().is_err() || self.timer.votes.len() < majority(people) {
            return;
        }
        if self.record.status == Status::Paused {
            self.resume();
            self.proclaim(prose!["The players have voted to resume the game."]);
        } else {
            self.pause(PauseCause::Vote);
            self.proclaim(prose!["The players have voted to pause the game."]);
        }
    }

    pub(super) fn pause(&mut self, cause: PauseCause) {
        let now = self.now;
        self.record.status = Status::Paused;
        self.timer.stop(cause, now);
    }

    pub(super) fn resume(&mut self) {
        let now = self.now;
        self.record.status = Status::Playing;
        self.timer.resume(now);
    }

    /// A person has acted, so the table is not silent.
    pub(super) fn break_silence(&mut self) {
        self.timer.silence = Default::default();
        if self
            .timer
            .pause
            .is_some_and(|pause| pause.cause == PauseCause::Silence)
        {
            self.resume();
            self.proclaim(prose!["The game is resumed."]);
        }
    }
}
