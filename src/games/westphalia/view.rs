//! What one viewer may know: the public position and its own secrets.

use std::sync::Arc;

use super::deals::Offer;
use super::{Decks, Europe, Goal, Goals, Power, Scenario, Sealed, Situation};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub scenario: Arc<Scenario>,
    pub europe: Arc<Europe>,
    /// `None` for a stranger, the moderator or the referee of a case.
    pub me: Option<Power>,
    /// For Austria, and for everyone once the game is over.
    pub goals: Option<Goals>,
    /// For the Dutch: their secret cards, ascending.
    pub hand: Option<Vec<u32>>,
    /// The viewer's own answer to this question.
    pub sealed: Option<Sealed>,
    /// The open offers that the viewer may see, oldest first.
    pub offers: Vec<Offer>,
    /// Every offer that the viewer has made in this phase, open or not.
    pub made: Vec<Offer>,
    /// Only for the referee of a case.
    pub decks: Option<Decks>,
}

impl View {
    pub fn situation(&self) -> Situation<'_> {
        Situation::new(&self.scenario, &self.europe)
    }

    /// Austria's goal, if it is chosen and the viewer may know it.
    pub fn goal(&self) -> Option<Goal> {
        self.goals.as_ref()?.kept
    }
}
