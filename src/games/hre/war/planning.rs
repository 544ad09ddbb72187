//! The referee's part while a tactical battle is planned (rule 13.3).

use super::tactical::{self, BattlePlan, PlanError};
use super::{Engagement, Order, Question, WarError, cities, clash};
use crate::games::hre::error::{OrderError, ensure};
use crate::games::hre::referee::Referee;
use crate::games::hre::{Power, Powers, Situation};

/// Seals a plan, and has the battle fought once both are in. A withdrawal waits for nobody.
pub(super) fn answer(
    referee: &mut Referee,
    engagement: Engagement,
    power: Power,
    order: Order,
) -> Result<(), OrderError> {
    let plan = check(referee.now(), engagement, power, order)?;
    let withdraws = plan.is_none();
    referee.secrets[power].battle_plan = plan;
    referee.realm.answered.insert(power);
    if !withdraws && !referee.realm.awaiting().is_empty() {
        return Ok(());
    }
    (referee.realm.asked, referee.realm.answered) = (Powers::NONE, Powers::NONE);
    match engagement.stormed {
        _ if withdraws => {
            (referee.secrets.values_mut()).for_each(|secrets| secrets.battle_plan = None);
            clash::withdraw(referee, engagement.clash);
        }
        Some(_) => cities::scale_walls(referee, engagement),
        None => clash::battle(referee, engagement.clash),
    }
    Ok(())
}

/// The plan that an order gives, or `None` for a withdrawal.
fn check(
    now: Situation,
    engagement: Engagement,
    power: Power,
    order: Order,
) -> Result<Option<BattlePlan>, WarError> {
    let side = engagement.side_of(now, power);
    match order {
        Order::Fight => Ok(Some(BattlePlan::default())),
        Order::FightBy(plan) => {
            let forces = engagement.forces(now, None, |_| None);
            tactical::check(&plan, side, &forces[side as usize]).map_err(WarError::Plan)?;
            Ok(Some(plan))
        }
        Order::Withdraw => {
            let refusal = WarError::Plan(PlanError::NoShelter);
            ensure(engagement.may_withdraw(now, side), refusal).map(|()| None)
        }
        _ => Err(WarError::WrongAnswer(Question::Plan(engagement))),
    }
}
