//! Hands an order to the rule that it answers.

use super::deals::{self, DealError};
use super::error::OrderError;
use super::news::common::Common;
use super::order::Order;
use super::referee::Referee;
use super::{Power, Sealed, Situation, Step, diplomacy, military, sequence};
use crate::engine::offers::Negotiation;

pub fn carry_out(referee: &mut Referee, power: Power, order: Order) -> Result<(), OrderError> {
    match order {
        Order::Offer { .. } | Order::Reply(..) if !referee.europe.step.is_diplomacy() => {
            return Err(DealError::NoNegotiation.into());
        }
        Order::Offer { public, terms } => deals::offer(referee, power, public, terms)?,
        Order::Reply(reply, handle) => referee.reply(power.seat(), reply, &handle)?,
        Order::Goal(goal) => diplomacy::keep_goal(referee, power, goal)?,
        Order::Armies(sizes) => diplomacy::name_armies(referee, power, sizes)?,
        _ if referee.now().asked().contains(power) => answer(referee, power, order)?,
        _ => return Err(not_asked(referee.now(), power)),
    }
    sequence::play_on(referee);
    referee.lapse_impossible_offers();
    Ok(())
}

/// Each question, with the orders that answer it.
fn answer(referee: &mut Referee, power: Power, order: Order) -> Result<(), OrderError> {
    match (referee.europe.step, order) {
        (Step::Opening | Step::Closing, Order::Ready { firm }) => {
            diplomacy::ready(referee.europe, power, firm)
        }
        (Step::Opening | Step::Closing, Order::Unready) => {
            diplomacy::unready(referee.europe, power)
        }
        (Step::Ships, Order::Ships(total)) => diplomacy::name_ships(referee, total)?,
        (Step::Italy { .. }, Order::Italy(answer)) => seal(referee, power, answer),
        (Step::Unrest { .. }, Order::Unrest(count)) => {
            diplomacy::name_unrest(referee, power, count)?;
            settle(referee);
        }
        (Step::Agitation { .. }, Order::Pay) => seal(referee, power, Sealed::Pay),
        (Step::Agitation { .. } | Step::Intercept { .. }, Order::Pass) => {
            seal(referee, power, Sealed::Pass)
        }
        (Step::Suppression { card, more }, Order::Pay) => {
            diplomacy::suppress(referee, card, more, true)
        }
        (Step::Suppression { card, more }, Order::Pass) => {
            diplomacy::suppress(referee, card, more, false)
        }
        (Step::Activate, Order::Activate(theatre)) => military::activate(referee, theatre),
        (Step::March { army }, Order::Move(route)) => military::march(referee, army, &route)?,
        (Step::March { army }, Order::Claim(victim)) => {
            military::announce_claim(referee, army, victim)?
        }
        (Step::March { army }, Order::Halt) | (Step::Spoils { army }, Order::Pass) => {
            military::halt(referee, army)
        }
        (Step::Intercept { .. }, Order::Intercept) => seal(referee, power, Sealed::Intercept),
        (Step::Avoid { clash }, Order::Avoid(area)) => military::avoid(referee, clash, area)?,
        (Step::Avoid { clash }, Order::Fight) => military::fight(referee, clash),
        (Step::Retreat { clash, army }, Order::Retreat(area)) => {
            military::choose_retreat(referee, clash, army, area)?
        }
        (Step::Spoils { army }, Order::Claim(victim)) => {
            military::take_spoils(referee, army, victim)?
        }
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
    settle(referee);
}

/// Resolves a question that several powers answer, if the last answer is in.
fn settle(referee: &mut Referee) {
    if !referee.now().awaiting().is_empty() {
        return;
    }
    match referee.europe.step {
        Step::Italy { amount } => diplomacy::settle_italy(referee, amount),
        Step::Unrest {
            sweden: Some(sweden),
            france: Some(france),
        } => diplomacy::settle_unrest(referee, sweden, france),
        Step::Agitation { card, more } => diplomacy::settle_agitation(referee, card, more),
        Step::Intercept {
            army,
            victim,
            asked,
        } => military::settle_interception(referee, army, victim, asked),
        _ => {}
    }
}
