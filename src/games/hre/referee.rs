//! What a rule takes to change the game, and the few changes that every chapter makes.

use std::sync::Arc;

use super::error::{OrderError, ensure};
use super::news::News;
use super::{
    Card, PerPower, Power, Powers, Realm, Scenario, Secrets, Situation, State, Status, Step,
    alliances, ownership,
};
use crate::engine::{Audience, Context, Dice, Rule};

/// Every die of the game has six sides.
pub const SIDES: u32 = 6;

/// The position while an order changes it, and the engine's dice and log.
pub struct Referee<'a, 'c> {
    pub scenario: &'a Scenario,
    pub realm: &'a mut Realm,
    pub secrets: &'a mut PerPower<Secrets>,
    pub offers: &'a mut alliances::Offers,
    pub cx: &'a mut Context<'c, State, News>,
}

impl<'a, 'c> Referee<'a, 'c> {
    pub fn new(
        scenario: &'a Scenario,
        state: &'a mut State,
        cx: &'a mut Context<'c, State, News>,
    ) -> Self {
        Self {
            scenario,
            realm: Arc::make_mut(&mut state.realm),
            secrets: &mut state.secrets,
            offers: &mut state.offers,
            cx,
        }
    }

    pub fn now(&self) -> Situation<'_> {
        Situation::under(self.cx.corrections(), self.scenario, self.realm)
    }

    /// Moves on to a new question.
    pub fn ask(&mut self, step: Step, powers: Powers) {
        self.realm.step = step;
        self.realm.question = self.realm.question.wrapping_add(1);
        (self.realm.asked, self.realm.answered) = (powers, Powers::NONE);
    }

    pub fn announce(&mut self, news: impl Into<News>) {
        self.cx
            .note_position(|| copy(self.realm, self.secrets, self.offers));
        self.cx.announce(news.into());
    }

    pub fn tell(&mut self, power: Power, news: impl Into<News>) {
        self.cx.tell(
            Audience::seat(self.scenario.seating.seat(power)),
            news.into(),
        );
    }

    /// The dice of a place in this turn. Its name must occur once in the turn.
    pub fn dice(&mut self, place: impl std::fmt::Display) -> Dice<'_> {
        self.cx.dice(format!("turn {}/{place}", self.realm.turn))
    }

    /// Closes the turn's report, on a position in which nobody is awaited.
    pub fn close_report(&mut self) {
        self.realm.asked = Powers::NONE;
        self.cx
            .end_phase(&copy(self.realm, self.secrets, self.offers));
    }

    /// A treasury stops at 0. Says how much was paid.
    pub fn charge(&mut self, power: Power, crowns: u32) -> u32 {
        let paid = crowns.min(self.realm.crowns[power]);
        self.realm.crowns[power] -= paid;
        paid
    }

    pub fn set_card(&mut self, card: Card, status: Status) -> Status {
        ownership::set_card(self.realm, self.scenario, card, status)
    }

    /// Refuses a power that has no say in the open question.
    pub fn check_asked(&self, power: Power, rule: Rule) -> Result<(), OrderError> {
        let awaiting = self.realm.awaiting();
        ensure(
            self.realm.asked.contains(power),
            OrderError::NotAsked {
                power,
                awaiting,
                rule,
            },
        )
    }
}

fn copy(realm: &Realm, secrets: &PerPower<Secrets>, offers: &alliances::Offers) -> State {
    State {
        realm: Arc::new(realm.clone()),
        secrets: secrets.clone(),
        offers: offers.clone(),
    }
}

/// Section 1: one of `count` things that are sorted by id, and the dice that chose it.
/// With one thing or none, nothing is rolled.
pub fn at_random(dice: &mut Dice, count: usize) -> (usize, Vec<u32>) {
    let digits = count
        .saturating_sub(1)
        .checked_ilog(SIDES as usize)
        .map_or(0, |log| log + 1);
    let mut rolled = Vec::new();
    loop {
        let faces: Vec<u32> = (0..digits).map(|_| dice.roll(SIDES)).collect();
        let index = faces.iter().fold(0, |index, face| index * SIDES + face - 1) as usize;
        rolled.extend(faces);
        if index < count.max(1) {
            return (index, rolled);
        }
    }
}
