//! What a rule takes to change the game, and the few changes that every chapter makes.

use std::sync::Arc;

use super::news::News;
use super::news::common::Shift;
use super::state::Secrets;
use super::{Europe, PerPower, Power, Powers, Scenario, Sealed, Situation, State, Step, Track};
use crate::engine::{Audience, Context};

pub struct Referee<'a, 'c> {
    pub scenario: &'a Scenario,
    pub europe: &'a mut Europe,
    pub secrets: &'a mut Secrets,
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
            europe: Arc::make_mut(&mut state.europe),
            secrets: &mut state.secrets,
            cx,
        }
    }

    pub fn now(&self) -> Situation<'_> {
        Situation::new(self.scenario, self.europe)
    }

    /// Moves on to a new question.
    pub fn ask(&mut self, step: Step) {
        self.europe.step = step;
        self.europe.question = self.europe.question.wrapping_add(1);
        self.europe.answered = Powers::NONE;
        self.europe.firm = Powers::NONE;
        self.secrets.sealed = PerPower::default();
    }

    /// Opens the sealed answers, and says who gave `answer`.
    pub fn unseal(&mut self, answer: Sealed) -> Powers {
        self.cx.reveal();
        Power::ALL
            .into_iter()
            .filter(|&power| self.secrets.sealed[power] == Some(answer))
            .collect()
    }

    /// Nobody is awaited any more, so that the sequence of play goes on.
    pub fn close_question(&mut self) {
        self.europe.answered = Power::EVERY;
    }

    pub fn announce(&mut self, news: impl Into<News>) {
        self.cx.note_position(|| copy(self.europe, self.secrets));
        self.cx.announce(news.into());
    }

    pub fn tell(&mut self, power: Power, news: impl Into<News>) {
        self.cx.tell(Audience::seat(power.seat()), news.into());
    }

    /// 1.2: a step forced past either end is lost.
    pub fn force(&mut self, track: Track, by: i32) -> Shift {
        let from = self.europe.track(track);
        let to = from
            .saturating_add_signed(by)
            .min(self.scenario.figures.tracks.top);
        *self.europe.track_mut(track) = to;
        Shift { track, from, to }
    }

    /// Takes prestige from the pool as far as it lasts, and says how much that was.
    pub fn honour(&mut self, power: Power, prestige: u32) -> u32 {
        let gained = prestige.min(self.now().pool_prestige());
        self.europe.prestige[power] += gained;
        gained
    }

    /// Adds to a power's debt, and says what that comes to.
    pub fn borrow(&mut self, power: Power, debt: u32) -> u32 {
        self.europe.debt[power] += debt;
        self.europe.debt[power]
    }

    /// Closes the phase's report, on a position in which nobody is awaited.
    pub fn end_phase(&mut self) {
        self.close_question();
        self.cx.end_phase(&copy(self.europe, self.secrets));
    }
}

fn copy(europe: &Europe, secrets: &Secrets) -> State {
    State {
        europe: Arc::new(europe.clone()),
        secrets: secrets.clone(),
    }
}
