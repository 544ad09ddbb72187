//! The question of the finances: one form for each of the seat's powers, and a way to finish.

use super::form::Form;
use super::{RULE, account};
use crate::engine::{Answer, Need, Prompt, count};
use crate::games::hre::View;
use crate::games::hre::prompts::common::Detail;

const HELP: &str = "Your troops are paid first, without an order. Add whatever else you want, a line at a time, \
    and then finish. Nobody sees your order until all have finished, and you can change it until then. \
    What you do not spend is yours to bid for states next, or to save.";

pub fn prompts(view: &View, detail: Detail) -> Vec<Prompt> {
    let accounts: Vec<_> = account::own_accounts(view).collect();
    let forms: Vec<_> = accounts
        .iter()
        .map(|account| Form::new(view, account, detail))
        .collect();
    let owed = !(view.mine & view.realm.awaiting()).is_empty();
    let mut answers: Vec<_> = forms.iter().flat_map(Form::answers).collect();
    let (need, default) = if owed {
        answers.push(finish(&forms, detail));
        (Need::Owed, closing(&forms))
    } else {
        let lines = accounts
            .iter()
            .map(|account| account.entries.len() as u32)
            .sum();
        answers.push(Answer::new("Leave it as it is", "done"));
        (
            Need::Given(format!("Pay the troops, and {} more", count(lines, "line"))),
            "done".into(),
        )
    };
    vec![Prompt {
        key: "finances",
        need,
        text: "How will you spend your crowns this turn?".into(),
        help: HELP.into(),
        rule: RULE,
        default,
        answers,
    }]
}

/// Section 10: cedes the cheapest card to each leader who is still owed one, and finishes.
fn closing(forms: &[Form]) -> String {
    forms.iter().map(Form::cessions).collect::<String>() + "done"
}

fn finish(forms: &[Form], detail: Detail) -> Answer {
    let answer = Answer::new("Finish", "done");
    if detail == Detail::Bare {
        return answer;
    }
    let summary = forms.iter().map(Form::summary);
    answer.note(summary.collect::<Vec<_>>().join(" "))
}
