//! What every prompt of the table is built from.

use crate::engine::{Answer, FieldKind, Need, Prompt, Rule, Seats};
use crate::games::table::order::REMARK_CHARS;
use crate::games::table::view::View;

/// An order that goes on with a box to tick for each seat.
pub fn with_seats(view: &View, label: &str, verb: &str, ticked: Seats) -> Answer {
    let seats = view.pack.seats.iter();
    seats.fold(Answer::new(label, verb), |mut answer, info| {
        let name = format!("seat_{}", info.seat.0 + 1);
        answer.pattern += &format!(" {} {{{name}}}", info.id);
        let given = ticked.contains(info.seat);
        answer.field(name, &info.name, FieldKind::Flag { given, note: None })
    })
}

/// A prompt that the game does not wait for, unless it has no answers.
pub fn offer(
    key: &'static str,
    rule: Rule,
    text: &str,
    help: &str,
    answers: Vec<Answer>,
) -> Option<Prompt> {
    (!answers.is_empty()).then(|| Prompt {
        key,
        need: Need::Optional,
        text: text.to_owned(),
        help: help.to_owned(),
        rule,
        default: "continue".to_owned(),
        answers,
    })
}

pub fn with_remark(mut answer: Answer, label: &str) -> Answer {
    answer.pattern += " {why}";
    answer.field(
        "why",
        label,
        FieldKind::Remark {
            max_chars: REMARK_CHARS,
        },
    )
}
