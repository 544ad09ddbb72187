//! The lines of an order that are talk about a deal. They go to its parties, and never into the journal.

use crate::engine::orders::numbered;
use crate::engine::{Refusal, Words};

pub const MAX_NOTE_CHARS: usize = 500;

/// Order text, with its talk taken out.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Talk {
    /// From `note "any words"`.
    pub note: Option<String>,
    /// The terms of `ask TERM; TERM`.
    pub enquiry: Option<String>,
    /// The other lines, each in its place.
    pub orders: String,
}

impl Talk {
    /// `None` if the text has no talk in it.
    pub fn split(text: &str) -> Result<Option<Self>, Refusal> {
        if !numbered(text).any(|(_, line)| Self::is_talk(line)) {
            return Ok(None);
        }
        let mut talk = Self::default();
        for (_, line) in numbered(text) {
            let repeated = if let Some(rest) = after("note", line) {
                note(rest)?.and_then(|note| talk.note.replace(note))
            } else if let Some(terms) = Self::enquiry_in(line) {
                talk.enquiry.replace(terms.to_owned())
            } else {
                talk.orders += line;
                None
            };
            if repeated.is_some() {
                return Err(Refusal::new(
                    "Orders that are sent together can have one note, and ask one price",
                ));
            }
            talk.orders.push('\n');
        }
        Ok(Some(talk))
    }

    /// Whether a line opens as talk does. It may yet be malformed.
    pub fn is_talk(line: &str) -> bool {
        after("note", line).or(Self::enquiry_in(line)).is_some()
    }

    pub fn is_note(line: &str) -> bool {
        after("note", line).is_some_and(|rest| {
            Words::new(rest).is_ok_and(|mut it| it.quoted().is_some() && it.end().is_ok())
        })
    }

    pub fn enquiry_in(line: &str) -> Option<&str> {
        after("ask", line)
    }
}

/// What follows `word`, if that opens the line.
fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (first, rest) = line.trim_start().split_at_checked(word.len())?;
    (first.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)).then_some(rest)
}

/// An empty one is none, since a form sends its box whether or not it is filled in.
fn note(rest: &str) -> Result<Option<String>, Refusal> {
    let mut words = Words::new(rest)?;
    let note = words
        .quoted()
        .ok_or_else(|| words.expected("the note, in quotation marks"))?;
    words.end()?;
    if note.chars().count() > MAX_NOTE_CHARS {
        let refusal = Refusal::new(format!(
            "A note can have at most {MAX_NOTE_CHARS} characters"
        ));
        return Err(refusal.hint("Send a letter to say more."));
    }
    Ok(Some(note).filter(|note| !note.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn talk_is_taken_out_and_the_other_lines_keep_their_numbers() {
        let talk = Talk::split("NOTE: “Too dear, I fear?”\r\ndecline spain")
            .unwrap()
            .unwrap();
        assert_eq!(talk.note.as_deref(), Some("Too dear, I fear?"));
        assert_eq!(talk.orders, "\ndecline spain\n");
        assert_eq!(Talk::split("notes\nasking"), Ok(None));
        for bad in ["note too dear", "note \"a\"\nnote \"b\"", "note \"a\" b"] {
            assert!(Talk::split(bad).is_err(), "{bad}");
        }
    }
}
