//! The forms that build a plan: the move's own, as they would be after the steps so far.

use super::{Leg, Plan, Rehearsal};
use crate::engine::standing::{Book, Forms, Topic};
use crate::engine::{Answer, Choice, FieldKind};
use crate::games::hre::{Power, Situation, war};

const HELP: &str = "It runs when your move comes, or at once if it has. The lists suppose that the steps so far go \
                    well. You are asked if a step has become illegal or would make an attack that you did not plan, \
                    and if the plan ends without a halt. You are told of any step that is left out. If Poles that you control \
move early, it gives the Polish steps that open it, and then halts them.";

pub fn topic(now: Situation, book: &Book, power: Power, forms: Forms) -> Topic {
    let plan = Plan::of(book, power, now.scenario);
    let prefix = format!("plan {}", now.scenario.seating.prefix(power));
    let mut rehearsal = Rehearsal::new(now, power);
    let set = plan
        .0
        .iter()
        .map(|leg| describe(leg, &mut rehearsal, power))
        .collect();
    let mut answers = plan.answers(&prefix, forms, || {
        let moves = war::moves(rehearsal.now(), power);
        moves.into_iter().map(as_step).collect()
    });
    for answer in &mut answers {
        answer.label = now.scenario.seating.label(power, &answer.label);
    }
    Topic {
        key: Plan::key(power),
        title: format!("Plan for the move of {}", power.in_sentence()),
        help: HELP,
        is_plan: true,
        set,
        clear: format!("{prefix}clear"),
        answers,
    }
}

/// A step in words, with a warning if it would not be given as things stand.
fn describe(leg: &Leg, rehearsal: &mut Rehearsal, power: Power) -> String {
    let words = leg.words(rehearsal.now());
    let refusal = leg.refusal(rehearsal.now(), power);
    rehearsal.play(&leg.order);
    match refusal {
        Some(refusal) => format!("{words} Not as things stand: {refusal}"),
        None => words,
    }
}

/// Adds the choice of what to do if things have changed.
fn as_step(mut answer: Answer) -> Answer {
    if answer.pattern == "halt" {
        return answer;
    }
    let travels = answer.fields.iter().any(|field| field.name == "route");
    let (label, choices) = if travels {
        let ways = [
            ("ask", "Stop and ask me"),
            ("engage", "Attack it"),
            ("try", "Stay, and go on with the plan"),
        ];
        ("If an enemy army is there", ways.to_vec())
    } else {
        (
            "If it cannot be done",
            vec![("ask", "Stop and ask me"), ("try", "Go on with the plan")],
        )
    };
    let choices = choices
        .into_iter()
        .map(|(value, label)| Choice::new(value, label))
        .collect();
    answer.pattern.insert_str(0, "{otherwise} ");
    answer.field("otherwise", label, FieldKind::Choice { choices })
}
