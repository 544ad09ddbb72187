//! A game in play as one visitor may see it, with the questions that are put to them.

use std::sync::Arc;

use super::loaded::LoadedGame;
use crate::engine::standing::{Book, Forms, Standing, Topic, routine_topic};
use crate::engine::{Game, Holdings, Prompt, Seat, Seats, View};

pub struct PlayState {
    pub view: Box<dyn View>,
    /// Numbers the question that the game stands at.
    pub question: u32,
    /// The report now being written, or the last.
    pub report: u32,
    pub awaiting: Seats,
    pub winners: Option<Seats>,
    /// What the visitor may answer, what it owes first.
    pub prompts: Vec<OpenPrompt>,
    /// The prompt id for offers and answers to them. It is good for the whole phase.
    pub deal_prompt: String,
    /// The orders that the visitor could take back.
    pub undoable: Option<String>,
    /// The visitor's own standing orders.
    pub book: Book,
    /// What the visitor's seat had at its last order.
    pub(in crate::service) earlier_holdings: Option<Arc<Holdings>>,
}

impl PlayState {
    /// What the visitor has set as standing orders, and could set.
    pub fn topics(&self) -> Vec<Topic> {
        let others = self
            .standing()
            .into_iter()
            .flat_map(|it| it.topics(&self.book, Forms::Wanted));
        self.routine().into_iter().chain(others).collect()
    }

    pub fn routine(&self) -> Option<Topic> {
        routine_topic(self.standing()?, &self.book)
    }

    /// What the visitor has set.
    pub fn standing_orders(&self) -> Vec<Topic> {
        let mut topics = match self.standing() {
            None => Vec::new(),
            Some(standing) if self.book.is_empty() => standing.settings(),
            Some(standing) => standing.topics(&self.book, Forms::Unwanted),
        };
        if self.book.has_routine() {
            topics.splice(..0, self.routine());
        }
        topics.retain(|topic| !topic.set.is_empty());
        topics
    }

    fn standing(&self) -> Option<&dyn Standing> {
        self.view.standing().filter(|_| self.winners.is_none())
    }

    /// Why the visitor is asked, if its plan has just stopped.
    pub fn stopped(&self) -> Option<&str> {
        self.book.stopped_at(self.question)
    }
}

/// A prompt, with an id that no other question of the game has.
pub struct OpenPrompt {
    pub id: String,
    pub prompt: Prompt,
}

pub fn play(loaded: &LoadedGame, game: &dyn Game, seat: Option<Seat>) -> PlayState {
    let (view, progress) = (loaded.as_shown(game.view(seat)), game.progress());
    PlayState {
        question: progress.question,
        report: game.report(),
        awaiting: progress.awaiting,
        winners: progress.winners,
        prompts: with_ids(game, view.prompts()),
        deal_prompt: deal_prompt(game),
        undoable: seat.and_then(|seat| game.undoable(seat)).map(str::to_owned),
        book: seat.map_or_else(Book::default, |seat| loaded.books[seat.index()].clone()),
        earlier_holdings: seat.and_then(|seat| loaded.seats[seat.index()].holdings.clone()),
        view,
    }
}

pub fn with_ids(game: &dyn Game, prompts: Vec<Prompt>) -> Vec<OpenPrompt> {
    let question = game.progress().question;
    let prompts = prompts.into_iter().map(|prompt| OpenPrompt {
        id: format!("{}-{question}", prompt.key),
        prompt,
    });
    prompts.collect()
}

pub fn deal_prompt(game: &dyn Game) -> String {
    format!("deals-{}", game.report())
}
