//! What every chapter builds its prompts from.

use crate::engine::{Answer, Choice, Need, Prompt};
use crate::games::westphalia::{Area, Scenario, Step};

/// An owed prompt for the step's own question.
pub fn owed(
    step: Step,
    key: &'static str,
    text: impl Into<String>,
    help: impl Into<String>,
    default: &str,
    answers: Vec<Answer>,
) -> Prompt {
    Prompt {
        key,
        need: Need::Owed,
        text: text.into(),
        help: help.into(),
        rule: step.rule(),
        default: default.to_owned(),
        answers,
    }
}

/// Marks a prompt as answered by `order`, which its default then leaves as it is.
pub fn given(prompt: Prompt, order: &str) -> Prompt {
    let answer = prompt.answers.iter().find(|answer| answer.pattern == order);
    let words = answer.map_or(order, |answer| &answer.label).to_owned();
    Prompt {
        need: Need::Given(words),
        default: order.to_owned(),
        ..prompt
    }
}

pub fn area_choice(scenario: &Scenario, area: Area) -> Choice {
    let info = &scenario[area];
    Choice::new(&info.id, &info.name).place(&info.id)
}
