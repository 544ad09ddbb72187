//! The lines that set and clear standing orders and plans.

use super::error::StandingError;
use super::plan::{self, for_this_turn};
use super::policy::whose;
use super::{Leg, Plan, Policy, Subject, passing};
use crate::engine::standing::{Book, Instruction};
use crate::engine::{Refusal, Words};
use crate::games::hre::View;

/// Refuses a standing order that could never be used.
pub fn check_subject(view: &View, subject: Subject) -> Result<(), StandingError> {
    if !subject.is_to_come(view.realm.step) {
        Err(StandingError::NotAskedAgain)
    } else if subject.bids() && view.scenario.options.bidding_rounds == 1 {
        Err(StandingError::OneRound)
    } else if subject == Subject::Formation && !view.scenario.options.tactical_battles {
        Err(StandingError::NoTacticalBattles)
    } else if subject.lapses() && passing::has_passed(view) {
        Err(StandingError::Passed)
    } else {
        Ok(())
    }
}

pub fn adopt(view: &View, book: &mut Book, policy: &Policy) -> Result<(), Refusal> {
    let (now, subject) = (view.situation(), policy.subject());
    check_subject(view, subject).map_err(|error| error.refusal(now.scenario))?;
    let text = policy.text(now.scenario);
    let instruction = match subject.lapses() {
        true => for_this_turn(now, text),
        false => Instruction { text, phase: None },
    };
    book.set(subject.key(), instruction)
}

/// Steps are added to the end of the plan.
pub fn amend_plan(view: &View, book: &mut Book, mut line: Words) -> Result<(), Refusal> {
    let (now, power) = (view.situation(), whose(view, &mut line)?);
    let mut plan = Plan::of(book, power, now.scenario);
    if !plan.shorten(&mut line) {
        if !plan::is_to_move(now.realm, power) {
            return Err(StandingError::NoMoveToCome(power).refusal(now.scenario));
        }
        loop {
            plan.add(now, power, Leg::parse(line.clause(), now.scenario)?)?;
            if line.at_break() {
                break;
            }
        }
    }
    line.end()?;
    plan.keep(book, now, power)
}
