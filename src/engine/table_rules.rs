//! The part of the contract that only a refereed table needs.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Article, Context, Refusal, Words};

/// For a game whose scenarios bring their own rulebooks, whose moderator gives orders, and whose
/// players seal free text. [`Rules::table`](super::Rules::table) points to it.
pub trait TableRules<State, Event> {
    /// What the scenario says of itself.
    fn edition(&self) -> &Edition;

    /// The whole of the scenario's own rulebook, for reading before play.
    fn articles(&self) -> Vec<Article>;

    /// Carries out one of [`View::host_prompts`](super::View::host_prompts). A refusal must not
    /// depend on any secret.
    fn apply_host_order(
        &self,
        state: &mut State,
        line: Words,
        cx: &mut Context<State, Event>,
    ) -> Result<(), Refusal>;

    /// Adds a moderator's ruling to [`View::articles`](super::View::articles).
    fn keep_ruling(&self, state: &mut State, text: &str) -> Result<(), Refusal>;

    /// Carries into `earlier`, to which the game is taken back, whatever of `later` still stands.
    fn carry_back(&self, earlier: &mut State, later: &State, cx: &Context<State, Event>);

    /// The words that an order seals. They may have no effect on the game until they are opened.
    fn sealed_text(&self, line: Words) -> Option<SealedText>;
}

/// A scenario's own name, description and credit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Edition {
    pub title: String,
    pub summary: String,
    pub credit: String,
}

/// An order that seals a player's own words.
pub struct SealedText {
    /// As they are told when they are opened, one to an event.
    pub lines: Vec<String>,
    /// The same order, without those words.
    pub blank: String,
}
