//! Moving a game on without those who are awaited.

use super::Holders;
use crate::office::docket::Docket;
use crate::office::{Error, Moderator, Office, Once, Overview, Result, Status};
use crate::prose;

impl Office {
    /// Gives each awaited seat its default. `question` is the one that the moderator saw, so that
    /// two presses cannot skip two steps, and `awaited` are those whom they saw awaited.
    pub async fn advance(
        &self,
        moderator: &Moderator,
        question: u32,
        awaited: Option<&Holders>,
        once: &Once,
    ) -> Result<Overview> {
        let receipt = once.receipt(moderator.player(), &("advance", moderator.game()))?;
        let mut docket = self.docket(moderator.game()).await?;
        if receipt.outcome(&mut docket.tx)?.is_some() {
            return Ok(docket.unchanged().await?.overview(moderator.visitor()));
        }
        docket.break_silence();
        if docket.in_play()?.progress().question != question {
            let sentence = "The game has already moved on, so nobody was given a default.";
            return Err(Error::Stale(sentence.to_owned()));
        }
        if let Some(awaited) = awaited {
            self.check_awaited(&docket, awaited)?;
        }
        docket.check_room()?;
        docket.announce(prose!["The moderator moves the game on."]);
        docket.default_all_awaited()?;
        receipt.file(&mut docket.tx, "", docket.now)?;
        Ok(docket.commit().await?.overview(moderator.visitor()))
    }
}

impl Docket {
    /// Ends the current question, and no more than that one.
    pub(in crate::office) fn default_all_awaited(&mut self) -> Result<()> {
        let question = self.in_play()?.progress().question;
        while self.record.status == Status::Playing
            && !self.is_full()
            && let progress = self.in_play()?.progress()
            && progress.question == question
            && let Some(seat) = progress.awaiting.iter().next()
        {
            self.give_default(seat)?;
        }
        Ok(())
    }
}
