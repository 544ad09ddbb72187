//! The order text that every game with deals shares.

use super::{MAX_PROMISE_CHARS, MAX_TERMS};
use crate::engine::{MAX_LINE_CHARS, Refusal, Rule, Seat, Words};

/// How an order points at an offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handle {
    Code(String),
    Proposer(Seat),
}

impl Handle {
    /// A word with a digit in it is a code. `proposer` reads anything else.
    pub fn read(
        words: &mut Words,
        proposer: impl FnOnce(&mut Words) -> Result<Seat, Refusal>,
    ) -> Result<Self, Refusal> {
        match words.peek().map(str::to_owned) {
            Some(code) if code.contains(|c: char| c.is_ascii_digit()) => {
                words.skip(&code);
                Ok(Self::Code(code))
            }
            Some(_) => proposer(words).map(Self::Proposer),
            None => Err(words.expected("an offer's code or its proposer")),
        }
    }
}

/// One or more terms, joined by `;`, to the end of the line.
pub fn terms<T>(
    words: &mut Words,
    rule: Rule,
    mut term: impl FnMut(&mut Words) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let mut terms = Vec::new();
    loop {
        terms.push(term(words)?);
        if !words.at_break() {
            let refusal = words.expected("the end of the term");
            return Err(refusal.hint("Put a semicolon between terms."));
        }
        while words.semicolon() {}
        if words.is_empty() {
            return Ok(terms);
        }
        if terms.len() == MAX_TERMS {
            let reason = format!("An offer can have at most {MAX_TERMS} terms");
            return Err(Refusal::new(reason).rule(rule));
        }
    }
}

/// A promise in free words, if one comes next.
pub fn promise(words: &mut Words, rule: Rule) -> Result<Option<String>, Refusal> {
    match words.quoted() {
        Some(text) if !(1..=MAX_PROMISE_CHARS).contains(&text.chars().count()) => {
            let reason = format!(
                "A promise in your own words must have from 1 to {MAX_PROMISE_CHARS} characters"
            );
            Err(Refusal::new(reason).rule(rule))
        }
        text => Ok(text),
    }
}

/// Whether a draft of so many terms can take another, and still fit after `offer public`.
pub fn has_room(draft: &str, terms: usize) -> bool {
    const LONGEST_ADDITION: usize = MAX_PROMISE_CHARS + 64;
    terms < MAX_TERMS && draft.chars().count() + LONGEST_ADDITION <= MAX_LINE_CHARS
}
