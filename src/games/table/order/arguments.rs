//! Reads an action's arguments, and a value's label and value.

use super::{Amount, Order, Read, Vocabulary};
use crate::engine::{Correction, Lexicon, Refusal, Sign, Words, list};
use crate::games::table::formula::MAX_NUMBER;
use crate::games::table::pack::{Action, Input, InputKind, Tracker};
use crate::games::table::run::Argument;
use crate::games::table::section;
use crate::games::table::text::{self, Label};

impl Vocabulary {
    pub(super) fn action(&self, line: &mut Words) -> Read<Order> {
        let index = self.actions.read(line)?;
        let action = &self.pack.actions[index];
        let arguments = action
            .inputs
            .iter()
            .map(|input| argument(line, action, input));
        let arguments = arguments.collect::<Read<_>>();
        let arguments = arguments.and_then(|arguments| line.end().map(|()| arguments));
        let arguments =
            arguments.map_err(|refusal| refusal.rule(section::ACTIONS).hint(usage(action)))?;
        Ok(Order::Do(index, arguments))
    }
}

fn usage(action: &Action) -> String {
    let names = action
        .inputs
        .iter()
        .map(|input| format!(" {}", input.name.to_uppercase()));
    format!(
        "It is written “do {}{}”.",
        action.id,
        names.collect::<String>()
    )
}

pub(super) fn argument(line: &mut Words, action: &Action, input: &Input) -> Read<Argument> {
    let title = action.label(&input.name);
    let (number, wanted) = match &input.kind {
        InputKind::Label => return label(line, &title).map(Argument::Label),
        InputKind::Flag => (flag(line)?, "yes or no".to_owned()),
        InputKind::Words(words) => (word_of(line, words, 1)?, list(words, "or")),
        InputKind::Range(range) => {
            let wanted = format!("a number from {} to {}", range.start(), range.end());
            (number(line)?, wanted)
        }
    };
    match number {
        Some(number) if input.kind.range().contains(&number) => Ok(Argument::Number(number)),
        Some(number) => Err(Refusal::new(format!(
            "“{title}” must be {wanted}, and not {number}"
        ))),
        None => Err(line.expected(&format!("{wanted} for “{title}”"))),
    }
}

/// One word, or any words in quotes.
pub(super) fn label(line: &mut Words, title: &str) -> Read<Label> {
    let typed = line
        .quoted()
        .or_else(|| line.word().map(|word| text::as_name(&word)));
    let typed = typed.ok_or_else(|| line.expected(&format!("a label for “{title}”")))?;
    Label::new(&typed).map_err(|cause| Refusal::new(text::capital(&cause)))
}

/// What follows `set`. A sign that could mean adding or subtracting needs `to` or `=` before it.
pub(super) fn new_value(line: &mut Words, tracker: &Tracker) -> Read<Amount> {
    let is_plain = line.skip("to") || line.assigns();
    if let Some((number, Sign::Plus | Sign::SpacedMinus)) = line.clone().signed()?
        && !is_plain
        && !tracker.names.iter().any(|it| it.parse() == Ok(number))
    {
        let id = &tracker.id;
        let reason = format!("“{number:+}” could be the new value, or a change");
        let hint = format!("Write “set {id} to {number}” or “add {id} {number}”.");
        return Err(Refusal::new(reason).rule(section::TRACKERS).hint(hint));
    }
    value(line, &tracker.names).map(Amount::To)
}

/// What follows `add`.
pub(super) fn change(line: &mut Words, tracker: &Tracker) -> Read<Amount> {
    let names_total = line.skip("to") || line.assigns();
    if !line.in_force(Correction::SIGNS) {
        return value(line, &tracker.names).map(Amount::By);
    }
    if names_total {
        let id = &tracker.id;
        let refusal = Refusal::new("“add” takes a change, and not a new value");
        let hint = format!("Write it like “add {id} -2”, or “set {id} 7”.");
        return Err(refusal.rule(section::TRACKERS).hint(hint));
    }
    value(line, &[]).map(Amount::By)
}

/// A number, or one of `names` for a number.
fn value(line: &mut Words, names: &[String]) -> Read<i64> {
    let value = word_of(line, names, 0)?.ok_or_else(|| line.expected("a whole number"))?;
    let too_large = || Refusal::new(format!("A number must be within ±{MAX_NUMBER}"));
    (-MAX_NUMBER..=MAX_NUMBER)
        .contains(&value)
        .then_some(value)
        .ok_or_else(too_large)
}

fn number(line: &mut Words) -> Read<Option<i64>> {
    Ok(line.signed()?.map(|(number, _)| number))
}

fn flag(line: &mut Words) -> Read<Option<i64>> {
    let words = [
        ("yes", 1),
        ("y", 1),
        ("true", 1),
        ("no", 0),
        ("n", 0),
        ("false", 0),
    ];
    match words.into_iter().find(|(word, _)| line.skip(word)) {
        Some((_, value)) => Ok(Some(value)),
        None => number(line),
    }
}

/// A word's number, counted from `first`. A number that is not itself a word stands for itself.
fn word_of(line: &mut Words, words: &[String], first: i64) -> Read<Option<i64>> {
    let numbered = || (first..).zip(words.iter().map(String::as_str));
    let mut ahead = line.clone();
    let found = if let Some(quoted) = ahead.quoted() {
        let same = numbered().find(|(_, word)| text::words(word) == text::words(&quoted));
        same.map(|(place, _)| place)
    } else if let Some(number) = number(&mut ahead)? {
        let same = numbered().find(|(_, word)| word.parse() == Ok(number));
        Some(same.map_or(number, |(place, _)| place))
    } else {
        ahead.name(&Lexicon::of("a word", numbered())).ok()
    };
    if found.is_some() {
        *line = ahead;
    }
    Ok(found)
}
