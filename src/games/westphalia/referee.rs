//! Carries out an order. Each chapter adds the referee's part in it.

use std::sync::Arc;

use super::error::OrderError;
use super::news::News;
use super::news::common::{Common, Shift};
use super::order::Order;
use super::state::Secrets;
use super::{
    Europe, PerPower, Power, Powers, Scenario, Sealed, Situation, State, Step, Track, Westphalia,
};
use crate::engine::offers::Negotiation;
use crate::engine::{Audience, Context};

pub struct Referee<'a, 'c> {
    pub scenario: &'a Scenario,
    pub europe: &'a mut Europe,
    pub secrets: &'a mut Secrets,
    pub cx: &'a mut Context<'c, Westphalia>,
}

impl<'a, 'c> Referee<'a, 'c> {
    pub fn new(
        scenario: &'a Scenario,
        state: &'a mut State,
        cx: &'a mut Context<'c, Westphalia>,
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

    pub fn carry_out(&mut self, power: Power, order: Order) -> Result<(), OrderError> {
        match order {
            Order::Offer { .. } | Order::Reply(..) if !self.europe.step.is_diplomacy() => {
                Err(OrderError::NoNegotiation)
            }
            Order::Offer { public, terms } => self.offer(power, public, terms),
            Order::Reply(reply, handle) => self.reply(power.seat(), reply, &handle),
            Order::Goal(goal) => self.keep_goal(power, goal),
            Order::Armies(sizes) => self.name_armies(power, sizes),
            _ if self.now().asked().contains(power) => answer(self, power, order),
            _ => Err(not_asked(self.now(), power)),
        }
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

    /// Resolves a question that several powers answer, if the last answer is in.
    pub fn settle(&mut self) {
        if !self.now().awaiting().is_empty() {
            return;
        }
        match self.europe.step {
            Step::Opening => self.initiative(),
            Step::Italy { amount } => self.settle_italy(amount),
            Step::Unrest {
                sweden: Some(sweden),
                france: Some(france),
            } => self.settle_unrest(sweden, france),
            Step::Agitation { card, more } => self.settle_agitation(card, more),
            Step::Closing => self.end_diplomacy(),
            Step::Intercept {
                army,
                victim,
                asked,
            } => self.settle_interception(army, victim, asked),
            _ => {}
        }
    }

    pub fn announce(&mut self, news: impl Into<News>) {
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
        self.europe.answered = Power::EVERY;
        self.cx.end_phase(&State {
            europe: Arc::new(self.europe.clone()),
            secrets: self.secrets.clone(),
        });
    }
}

/// Each question, with the orders that answer it.
fn answer(referee: &mut Referee, power: Power, order: Order) -> Result<(), OrderError> {
    match (referee.europe.step, order) {
        (Step::Opening | Step::Closing, Order::Ready { firm }) => referee.ready(power, firm),
        (Step::Opening | Step::Closing, Order::Unready) => referee.unready(power),
        (Step::Ships, Order::Ships(total)) => referee.name_ships(total)?,
        (Step::Italy { .. }, Order::Italy(answer)) => seal(referee, power, answer),
        (Step::Unrest { .. }, Order::Unrest(count)) => referee.name_unrest(power, count)?,
        (Step::Agitation { .. }, Order::Pay) => seal(referee, power, Sealed::Pay),
        (Step::Agitation { .. } | Step::Intercept { .. }, Order::Pass) => {
            seal(referee, power, Sealed::Pass)
        }
        (Step::Suppression { card, more }, Order::Pay) => referee.suppress(card, more, true),
        (Step::Suppression { card, more }, Order::Pass) => referee.suppress(card, more, false),
        (Step::Activate, Order::Activate(theatre)) => referee.activate(theatre),
        (Step::March { army }, Order::Move(route)) => referee.march(army, &route)?,
        (Step::March { army }, Order::Claim(victim)) => referee.announce_claim(army, victim)?,
        (Step::March { army }, Order::Halt) | (Step::Spoils { army }, Order::Pass) => {
            referee.halt(army)
        }
        (Step::Intercept { .. }, Order::Intercept) => seal(referee, power, Sealed::Intercept),
        (Step::Avoid { clash }, Order::Avoid(area)) => referee.avoid(clash, area)?,
        (Step::Avoid { clash }, Order::Fight) => referee.battle(clash),
        (Step::Retreat { clash, army }, Order::Retreat(area)) => {
            referee.choose_retreat(clash, army, area)?
        }
        (Step::Spoils { army }, Order::Claim(victim)) => referee.take_spoils(army, victim)?,
        _ => return Err(not_asked(referee.now(), power)),
    }
    Ok(())
}

fn not_asked(now: Situation, power: Power) -> OrderError {
    let step = now.europe.step;
    if now.asked().contains(power) {
        OrderError::WrongAnswer(step)
    } else {
        OrderError::NotAsked {
            step,
            awaiting: now.awaiting(),
        }
    }
}

fn seal(referee: &mut Referee, power: Power, answer: Sealed) {
    referee.secrets.sealed[power] = Some(answer);
    referee.europe.answered = referee.europe.answered.with(power);
    referee.tell(power, Common::Sealed(answer));
    referee.settle();
}
