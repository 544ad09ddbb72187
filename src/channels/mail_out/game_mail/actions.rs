//! The part of a mail with the reader's open offers and questions, and the deadline.

use super::Composer;
use crate::channels::mail_out::blocks::Block;
use crate::channels::mail_out::prompts;
use crate::engine::{Need, Prose, Span};
use crate::paths;
use crate::prose;
use crate::service::{Status, in_words};

impl Composer<'_> {
    pub(super) fn offers(&self) -> Vec<Block> {
        let offers = self.game_mail.offers.iter();
        Vec::from_iter(offers.flat_map(|offer| {
            let message = self
                .game_mail
                .offer_messages
                .iter()
                .find(|it| it.carries(&offer.code));
            prompts::offer(offer, message, |seat| self.name(seat))
        }))
    }

    pub(super) fn questions(&self) -> Vec<Block> {
        let it = self.game_mail;
        let Some(play) = (it.game.play.as_ref()).filter(|_| it.can_act() && !self.is_letter())
        else {
            return Vec::new();
        };
        let mut blocks = Vec::new();
        if self.asks() {
            blocks.push(Block::Heading(play.view.phase().to_string()));
            blocks.extend(play.view.briefing().into_iter().map(Block::Paragraph));
        }
        let in_full = self.asks() || it.answer.is_some();
        let tools_here = in_full && it.game.edition().is_none();
        for prompt in play.prompts.iter().map(|open_prompt| &open_prompt.prompt) {
            match &prompt.need {
                Need::Owed => blocks.extend(prompts::question(prompt)),
                Need::Given(given) if in_full => blocks.extend([
                    Block::Quiet(format!("{given} You can still change that:")),
                    prompts::answers(prompt),
                ]),
                Need::Optional if tools_here => blocks.extend(prompts::optional(prompt)),
                Need::Given(_) | Need::Optional => {}
            }
        }
        blocks
    }

    /// An edition's many tools would bury the news, so they come last, and only in an answer.
    pub(super) fn tools(&self) -> Vec<Block> {
        let it = self.game_mail;
        let shown = it.game.edition().is_some() && it.can_act() && !self.is_letter();
        match it.game.play.as_ref().filter(|_| shown) {
            Some(play) if it.answer.is_some() => {
                let prompts = play.prompts.iter().map(|open_prompt| &open_prompt.prompt);
                let optional = prompts.filter(|prompt| prompt.need == Need::Optional);
                let heading = Block::Heading("Other orders".into());
                let blocks = optional.flat_map(prompts::optional);
                [heading].into_iter().chain(blocks).collect()
            }
            Some(_) if self.asks() => vec![Block::Quiet(
                "Reply with “status” for all the other orders that you can give now.".into(),
            )],
            _ => Vec::new(),
        }
    }

    /// Who is awaited, for what, and until when.
    pub(super) fn state_of_play(&self) -> Vec<Block> {
        let game = &self.game_mail.game;
        if self.game_mail.recap.is_none() {
            return Vec::new();
        }
        let mut blocks = match game.status {
            Status::Playing => self.deadline().into_iter().chain(self.awaited()).collect(),
            Status::Paused => vec![Block::paragraph("The game is paused.")],
            Status::Seating => vec![Block::paragraph("Play starts when the last seat is taken.")],
            Status::Finished => Vec::new(),
        };
        blocks.push(Block::button(
            "Open the game",
            self.site.join(&paths::game(&game.id)),
        ));
        blocks
    }

    fn deadline(&self) -> Option<Block> {
        let Some(due) = self.game_mail.game.timer.deadline() else {
            return self
                .asks()
                .then(|| Block::paragraph("There is no deadline."));
        };
        let there = due
            .timestamp()
            .to_zoned_datetime(self.game_mail.zone.clone());
        let when = Span::Strong(there.strftime("%A %-d %B, %H:%M %Z").to_string());
        // The time is told to the minute, so the gathering delay should not show.
        let left = jiff::SignedDuration::from_mins(((due - self.now).as_secs() + 30) / 60);
        let left = left
            .is_positive()
            .then(|| format!(", in {}", in_words(left)));
        Some(Block::Paragraph(prose![
            "The deadline is ",
            when,
            left.unwrap_or_default(),
            "."
        ]))
    }

    fn awaited(&self) -> Option<Block> {
        let game = &self.game_mail.game;
        let mut awaited = game.play.as_ref()?.view.awaited();
        awaited.retain(|awaited| Some(awaited.seat) != game.seat);
        awaited.sort_by(|a, b| a.what.cmp(&b.what));
        let clauses = awaited.chunk_by(|a, b| a.what == b.what).map(|same| {
            let names = Prose::list(same.iter().map(|it| self.name(it.seat)), "and");
            prose!["for ", names, " ", &same[0].what]
        });
        let lead = if self.asks() {
            "Also waiting "
        } else {
            "Waiting "
        };
        let sentence = prose![lead, Prose::list(clauses, "and"), "."];
        (!awaited.is_empty()).then_some(Block::Paragraph(sentence))
    }
}
