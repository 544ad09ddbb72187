//! What a moderator can do. Each act is a public entry, and none shows a secret.

mod act;
mod advance;
mod clock;
mod desk;
mod presiding;
mod record;
mod seats;
mod stale;

pub use act::Act;
pub use desk::{Attendance, Desk};
pub use stale::{Holders, NO_HOLDER};

use super::docket::Docket;
use super::wiping::Traces;
use super::{Error, Moderator, Office, Once, Overview, Result, Status, limits};
use crate::prose;

impl Office {
    pub async fn moderate(
        &self,
        moderator: &Moderator,
        act: &Act,
        once: &Once,
    ) -> Result<Overview> {
        let receipt = once.receipt(moderator.player(), &(moderator.game(), act))?;
        let open = match act {
            Act::Order { question: None, .. } => self.overview(moderator.visitor()).await?.play,
            _ => None,
        };
        let mut docket = self.docket(moderator.game()).await?;
        if receipt.outcome(&mut docket.tx)?.is_some() {
            return Ok(docket.unchanged().await?.overview(moderator.visitor()));
        }
        self.check_fresh(&docket, act)?;
        match act {
            Act::Remind { .. } => docket.nudge(self.sends_mail)?,
            Act::Pause => docket.pause_by_moderator()?,
            Act::Resume { .. } => docket.resume_by_moderator()?,
            Act::SetPace { pace } => docket.set_pace(pace.clone())?,
            Act::SetDeadline { at, .. } => docket.set_deadline(*at)?,
            Act::Extend { seconds, .. } => docket.extend(*seconds)?,
            Act::Replace { seat, .. } => self.replace(&mut docket, seat)?,
            Act::HandToBot { seat, .. } => docket.hand_to_bot(seat)?,
            Act::HandBack { seat, .. } => docket.hand_back(seat)?,
            Act::Appoint { seat, .. } => docket.appoint(seat)?,
            Act::Ruling { text } => docket.rule(text)?,
            Act::Order { text, question } => {
                docket.preside(text, question.or(open.map(|play| play.question)))?;
            }
            Act::Hide { message } => docket.hide(moderator, message)?,
            Act::Correct {
                key, value, reason, ..
            } => docket.correct(key, value, reason)?,
            Act::TakeBack { report, reason, .. } => docket.rewind(*report, reason)?,
            Act::Rename { title } => docket.rename(title)?,
            Act::End { reason, .. } => docket.end(reason)?,
        }
        receipt.file(&mut docket.tx, "", docket.now)?;
        Ok(docket.commit().await?.overview(moderator.visitor()))
    }

    /// Removes the game with all its reports and letters, for good. `version` is that of the public
    /// view which the moderator saw.
    pub async fn delete(&self, moderator: &Moderator, version: Option<u32>) -> Result<()> {
        let mut docket = self.docket(moderator.game()).await?;
        let changed = version.is_some_and(|seen| seen != docket.record.version);
        stale::stale_if(changed, "Something new has happened in the game")?;
        let others = docket.seats.iter().any(|seat| {
            seat.player
                .is_some_and(|player| player != moderator.player())
        });
        if others && matches!(docket.record.status, Status::Playing | Status::Paused) {
            return Err(Error::refused(
                "End the game first, so that its players are told",
            ));
        }
        docket.tx.delete_game(moderator.game())?;
        let traces = Traces::of_game(moderator.game());
        self.commit_erasure(docket.tx, &traces).await
    }
}

impl Docket {
    fn rename(&mut self, title: &str) -> Result<()> {
        let title = limits::TITLE.required_line(title)?;
        self.announce(prose!["The moderator renames the game “", &title, "”."]);
        self.record.title = title;
        Ok(())
    }
}
