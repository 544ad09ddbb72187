//! Putting the record right. Nothing is rewritten: each correction is added to it.

use crate::engine::standing::Book;
use crate::engine::{Audience, Entry, Game, Span};
use crate::office::docket::Docket;
use crate::office::{Error, Moderator, Result, limits};
use crate::prose;

impl Docket {
    pub(super) fn rule(&mut self, text: &str) -> Result<()> {
        self.unfinished()?;
        let text = limits::RULING.required_line(text)?;
        self.proclaim(prose![
            Span::Strong("The moderator rules:".into()),
            " ",
            &text
        ]);
        let keeps_rulings = |game: &dyn Game| {
            self.rules.edition().is_some() || !game.view(None).articles().is_empty()
        };
        if self.game.as_deref().is_some_and(keeps_rulings) {
            self.enter(Entry::Ruling { text })?;
        }
        Ok(())
    }

    /// A moderator cannot read letters, so only a post can be hidden.
    pub(super) fn hide(&mut self, moderator: &Moderator, id: &str) -> Result<()> {
        let found = self.tx.message(moderator.visitor().reader(), id)?;
        let post = found.filter(|message| message.audience == Audience::Public);
        let post = post.ok_or(Error::NotFound("post"))?;
        if !post.hidden {
            self.tx.hide_message(id)?;
            let writer = post
                .seat
                .map_or(prose!["a moderator"], |seat| self.mention(seat).into());
            self.announce(prose!["The moderator hides a post by ", writer, "."]);
        }
        Ok(())
    }

    pub(super) fn correct(&mut self, key: &str, typed: &str, reason: &str) -> Result<()> {
        let (key, typed) = (
            limits::FIGURE.required_line(key)?.to_lowercase(),
            limits::FIGURE.line(typed)?,
        );
        let reason = limits::REASON.required_line(reason)?;
        let figure = |game: &dyn Game| game.view(None).figures().remove(&key);
        let unknown = || Error::refused(format!("“{key}” is not a figure that can be corrected"));
        let old = figure(self.under_way()?).ok_or_else(unknown)?;
        let value = old.read_like(&typed)?;
        self.enter(Entry::Correct {
            key: key.clone(),
            value,
        })?;
        let new = figure(self.under_way()?).ok_or_else(unknown)?;
        let label = self.under_way()?.view(None).figure_label(&key);
        let change = format!("“{label}” from {old} to {new}");
        self.proclaim(prose![
            "The moderator corrects ",
            change,
            ". The reason: ",
            reason
        ]);
        Ok(())
    }

    pub(super) fn rewind(&mut self, report: u32, reason: &str) -> Result<()> {
        self.under_way()?;
        self.check_room()?;
        let reason = limits::REASON.required_line(reason)?;
        let id = self.id().clone();
        let journal = self.tx.journal(&id).map_err(Error::reading(&id))?;
        let replay = self.replay(&journal);
        self.game = Some(replay.map_err(|found| Error::replaying(&id, found))?.game);
        self.proclaim(prose![
            "The moderator takes the game back to the start of report ",
            report,
            ". The reason: ",
            reason
        ]);
        self.books.iter_mut().for_each(Book::forget_plans);
        self.enter(Entry::Rewind { report })
    }

    pub(super) fn end(&mut self, reason: &str) -> Result<()> {
        self.under_way()?;
        let reason = limits::REASON.required_line(reason)?;
        self.proclaim(prose!["The moderator ends the game. The reason: ", reason]);
        (self.timer.pause, self.timer.abandoned) = (None, true);
        self.enter(Entry::Abandon)
    }
}
