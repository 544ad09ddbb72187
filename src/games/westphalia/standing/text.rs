//! The lines that set and clear standing orders and plans (`docs/orders.md`).

use super::error::StandingError;
use super::power_view::PowerView;
use super::{Leg, Policy, Subject, forms, plan};
use crate::engine::standing::{Book, Instruction};
use crate::engine::{Refusal, Words};
use crate::games::westphalia::{Army, Situation, Theatre};

pub(super) fn adopt(view: PowerView, book: &mut Book, policy: &Policy) -> Result<(), Refusal> {
    let subject = policy.subject();
    if !view.concerns(subject) {
        let error = match subject {
            Subject::Ready => StandingError::NoOpeningTalks,
            Subject::First => StandingError::NoChoiceOfArmy,
            _ => StandingError::NeverAsked,
        };
        return Err(error.refusal(view.now.scenario));
    }
    if let Policy::Avoid(areas) | Policy::Retreat(areas) = policy
        && let Some(&area) = areas
            .iter()
            .find(|&&area| !forms::ground(view).contains(area))
    {
        return Err(StandingError::OutOfReach(area).refusal(view.now.scenario));
    }
    let phase = match subject {
        Subject::First => Some(view.military_phase()),
        Subject::Ready => Some(view.military_phase() + 1),
        _ => None,
    };
    let text = policy.text(view.now.scenario);
    book.set(subject.key(), Instruction { text, phase })
}

/// Steps are added to the end of the plan.
pub(super) fn amend_plan(view: PowerView, book: &mut Book, mut line: Words) -> Result<(), Refusal> {
    let army = planned_army(view, &mut line)?;
    let mut plan = view.plan(book, army);
    if !plan.shorten(&mut line) {
        check_turn_to_come(view.now, army)?;
        loop {
            let here = plan.end(view.now, army);
            let leg = Leg::parse(&mut line, view.now.scenario, Some(here))?;
            plan.add(view.now, army, leg)?;
            if !line.semicolon() || line.at_break() {
                break;
            }
        }
    }
    line.end()?;
    view.keep_plan(book, army, &plan)
}

/// Only France has to name a theatre.
fn planned_army(view: PowerView, line: &mut Words) -> Result<Army, Refusal> {
    let named = Theatre::ALL.into_iter().find(|it| line.skip(it.id()));
    let armies = Army::all_of(view.me).filter(|army| named.is_none_or(|it| it == army.theatre()));
    match armies.collect::<Vec<_>>()[..] {
        [army] => Ok(army),
        [] => Err(StandingError::NoArmyInTheatre.refusal(view.now.scenario)),
        _ => Err(StandingError::TwoArmies.refusal(view.now.scenario)),
    }
}

fn check_turn_to_come(now: Situation, army: Army) -> Result<(), Refusal> {
    if plan::is_to_march(now, army) {
        return Ok(());
    }
    Err(StandingError::NoTurnToCome(army).refusal(now.scenario))
}
