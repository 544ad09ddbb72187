//! Finds counters and places by name, among more than a `Lexicon` could search quickly.
//!
//! A name is typed in full, since a thousand of them leave few short forms free of doubt.

use std::collections::HashMap;

use crate::engine::{Refusal, Words, nearest};
use crate::games::table::text;

/// More than any name has.
const MOST_WORDS: usize = 48;

/// Each thing by its name without case, accents, spaces and signs, and with that name as it is written.
pub struct Phrases<T>(HashMap<String, (String, T)>);

impl<T> Default for Phrases<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> Phrases<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(&key(name)).map(|(_, it)| it)
    }

    pub fn entry(&mut self, name: &str, new: T) -> &mut T {
        &mut self
            .0
            .entry(key(name))
            .or_insert_with(|| (name.to_owned(), new))
            .1
    }

    /// Takes the longest name that comes next, perhaps after "the". None runs across a comma.
    pub fn take(&self, line: &mut Words) -> Option<&(String, T)> {
        self.longest(line)
            .or_else(|| line.skip("the").then(|| self.longest(line))?)
    }

    fn longest(&self, line: &mut Words) -> Option<&(String, T)> {
        let (mut ahead, mut typed, mut found) = (line.clone(), String::new(), None);
        let mut length = 0;
        while let Some(word) = ahead.word().filter(|_| length < MOST_WORDS) {
            extend(&mut typed, &word);
            length += 1;
            found = self.0.get(&typed).map(|it| (it, length)).or(found);
            if ahead.at_comma() {
                break;
            }
        }
        let (found, length) = found?;
        (0..length).for_each(|_| drop(line.word()));
        Some(found)
    }

    /// For a line at which [`Self::take`] found nothing.
    pub fn unknown(&self, line: &Words, noun: &str) -> Refusal {
        let Some(word) = line.peek() else {
            return line.expected(noun);
        };
        // Sorted, so that the same name is suggested each time.
        let mut known = Vec::from_iter(self.0.iter().map(|(key, (name, _))| (key, name)));
        known.sort_unstable();
        let hint = nearest(word, known.into_iter()).map(|name| format!("Did you mean {name}?"));
        Refusal {
            hint,
            ..Refusal::new(format!("“{word:.30}” is not {noun}"))
        }
    }
}

pub fn key(name: &str) -> String {
    let mut key = String::new();
    extend(&mut key, name);
    key
}

/// Numbers stay apart, so that "1 2" is not "12".
fn extend(key: &mut String, more: &str) {
    for word in text::words(more) {
        if key.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            key.push(' ');
        }
        key.push_str(&word);
    }
}
