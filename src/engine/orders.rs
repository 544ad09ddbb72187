//! Several lines of orders, carried out whole or not at all.

use super::context::Finality;
use super::{Context, InForce, Refusal, Rules, Seat, View, Words};

/// The most lines in one order.
pub const MAX_LINES: usize = 100;

/// The state that follows from `text`. After a refusal, `cx` must be thrown away.
pub(super) fn give<R: Rules>(
    rules: &R,
    state: &R::State,
    seat: Seat,
    text: &str,
    cx: &mut Context<R::State, R::Event>,
) -> Result<R::State, Refusal> {
    check_seat(rules, seat)?;
    if rules.progress(state).winners.is_some() {
        return Err(Refusal::new("The game is over"));
    }
    let lines = lines(text, cx.in_force)?;
    let several = lines.len() > 1;
    let mut state = state.clone();
    for (number, words) in lines {
        // Otherwise a refusal would show how the dice fall, and cost nothing.
        let outcome = if cx.finality == Finality::Revealing {
            Err(after_revelation())
        } else {
            words.and_then(|words| rules.apply(&mut state, seat, words, cx))
        };
        outcome.map_err(|refusal| Refusal {
            line: several.then_some(number),
            ..refusal
        })?;
    }
    Ok(state)
}

/// An export can name any number as a seat.
pub(super) fn check_seat(rules: &impl Rules, seat: Seat) -> Result<(), Refusal> {
    if seat.index() >= rules.seats().len() {
        return Err(Refusal::new("This game has no such seat"));
    }
    Ok(())
}

type Line = (usize, Result<Words, Refusal>);

/// The lines that say something, each with its number.
pub(super) fn lines(text: &str, in_force: InForce) -> Result<Vec<Line>, Refusal> {
    let lines: Vec<Line> = numbered(text)
        .map(|(number, line)| (number, Words::order(line, in_force)))
        .filter(|(_, words)| !words.as_ref().is_ok_and(Words::is_empty))
        .take(MAX_LINES + 1)
        .collect();
    match lines.len() {
        0 => Err(Refusal::new("There is no order in that").hint("Write one order on each line.")),
        1..=MAX_LINES => Ok(lines),
        _ => Err(Refusal::new(format!(
            "An order can have at most {MAX_LINES} lines"
        ))),
    }
}

pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

fn after_revelation() -> Refusal {
    Refusal::new("Nothing can follow an order that rolls a die or opens a secret")
        .hint("Send the lines before this one first, and the rest when you have seen the result.")
}

/// Orders as a player who uses forms would say them, if the game has words for each line.
pub fn in_words(view: &dyn View, text: &str) -> Option<String> {
    let lines = lines(text, InForce::default()).ok()?.into_iter();
    let described = lines.map(|(_, words)| view.describe(words.ok()?));
    Some(described.collect::<Option<Vec<_>>>()?.join("; "))
}
