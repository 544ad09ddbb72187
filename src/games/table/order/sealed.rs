//! Rule 14.7: finds the moves among the lines of sealed orders.

use super::{Read, Verb, counters};
use crate::engine::{Refusal, Words};
use crate::games::table::layout::{CounterName, Move};
use crate::games::table::pack::Pack;
use crate::games::table::section;

/// The line as a move, if it reads like one and the table has a board to make it on.
pub fn sealed_move(pack: &Pack, text: &str) -> Option<Read<Move>> {
    pack.board.as_ref()?;
    let mut line = Words::new(without_number(text)).ok()?;
    let _ = line.skip("then") || line.skip("and");
    let whole = |verb, mut line: Words| {
        counters::read(pack, verb, &mut line).and_then(|order| line.end().map(|()| order))
    };
    if let Ok(order) = whole(Verb::Move, line.clone()) {
        return Some(Ok(order));
    }
    let word = line.word()?;
    match Verb::all_of(pack).find(|&verb| verb.moves_counters() && word == <&str>::from(verb)) {
        Some(verb) => Some(whole(verb, line)),
        None => whole(Verb::Move, line).ok().map(|_| {
            let refusal =
                Refusal::new(format!("“{word:.30}” is not an order")).rule(section::COUNTERS);
            Err(refusal.hint("Begin it with “move” or “place”."))
        }),
    }
}

/// "2. Move…" and "2) Move…" are items of a list.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(['.', ')']).unwrap_or(text)
}

/// Those that plain words name, at a table whose sealed lines can be moves.
pub fn counters_named(pack: &Pack, text: &str) -> Vec<CounterName> {
    let (Some(_), Ok(mut line)) = (&pack.board, Words::new(text)) else {
        return Vec::new();
    };
    let mut named = Vec::new();
    while !line.is_empty() {
        let mut clause = line.clause();
        while clause.peek().is_some() {
            match counters::counter(pack, &mut clause) {
                Some(name) => named.push(name),
                None => drop(clause.word()),
            }
        }
    }
    named
}
