//! The standing orders and plans that a careful player leaves while the game waits for it anyway.

use super::diplomacy::READY;
use super::judgement::Bot;
use super::{STANDS_WITH, advice, march, tactics, votes};
use crate::engine::{Chance, MAX_LINE_CHARS};
use crate::games::hre::standing::{self, Leg, Plan, Rehearsal};
use crate::games::hre::war::{self, Order, Question};
use crate::games::hre::{Power, Situation, Step, View};

/// It wants to be asked if so many units cannot go where they were sent.
const MAIN_ARMY: usize = 3;

/// With its `ready` it plans its move. If that plan stops, it plans the rest at once.
pub fn advice_with_foresight(view: &View, chance: &mut Chance) -> Option<String> {
    let now = view.situation();
    if let (Step::Movement, Question::Move, Some(mover)) =
        (now.realm.step, now.realm.campaign.question, war::mover(now))
    {
        return view.mine.contains(mover).then(|| plan(now, mover));
    }
    let order = advice(view, chance)?;
    if order != READY {
        return Some(order);
    }
    let standing = [
        format!("standing fight {STANDS_WITH}"),
        "standing retreat city".to_owned(),
        format!(
            "standing vote {}",
            votes::candidate(&Bot::new(now, view.own().next()?.0)).id()
        ),
        order,
    ];
    let lines: Vec<_> = view
        .mine
        .iter()
        .map(|power| plan(now, power))
        .chain(tactics::standing_formation(view, chance))
        .chain(standing)
        .collect();
    Some(lines.join("\n"))
}

/// The orders that replace a power's plan with its whole move. What follows a fight is only tried.
fn plan(now: Situation, power: Power) -> String {
    let scenario = now.scenario;
    let (mut rehearsal, mut plan) = (Rehearsal::new(now, power), Plan::default());
    while plan.0.len() + 1 < Plan::MAX_LEGS && plan.text(scenario).len() < MAX_LINE_CHARS * 3 / 4 {
        let then = rehearsal.now();
        let order = march::next_move(&Bot::new(then, power));
        let Ok(Some(checked)) = standing::check_order(then, power, &order) else {
            break;
        };
        rehearsal.play(&order);
        plan.0.push(Leg {
            // A plan that runs at once can be spoilt only by the dice, so it need not stop to ask.
            optional: now.realm.step == Step::Movement
                || checked.army.units.len() < MAIN_ARMY
                || !matches!(order, Order::March(_) | Order::Sail(_)),
            engages: checked.meets.is_some(),
            place: Some(checked.army.place).filter(|&place| !scenario[place].is_sea),
            order,
        });
    }
    plan.0.push(Order::Halt.into());
    let prefix = scenario.seating.prefix(power);
    format!("plan {prefix}clear\nplan {prefix}{}", plan.text(scenario))
}
