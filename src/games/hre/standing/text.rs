//! The lines that set and clear standing orders and plans.

use super::error::RULE;
use super::plan::{self, for_this_turn};
use super::policy::whose;
use super::{Leg, Plan, Policy};
use crate::engine::standing::{Book, Instruction};
use crate::engine::{Refusal, Words};
use crate::games::hre::{Power, Situation, View};

pub fn adopt(view: &View, book: &mut Book, policy: &Policy) -> Result<(), Refusal> {
    let (now, subject) = (view.situation(), policy.subject());
    if !subject.is_to_come(now.realm.step) {
        return Err(Refusal::new("That question will not be asked again in this turn").rule(RULE));
    }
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
        check_move_to_come(now, power)?;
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

fn check_move_to_come(now: Situation, power: Power) -> Result<(), Refusal> {
    if plan::is_to_move(now.realm, power) {
        return Ok(());
    }
    let reason = format!("{} has no move to come in this turn", power.as_subject());
    let hint = "A plan is written in the turn that it is for.";
    Err(Refusal::new(reason).rule(RULE).hint(hint))
}
