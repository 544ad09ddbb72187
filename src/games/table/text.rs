//! Text from a pack or a player, made fit for every channel.

use serde::{Deserialize, Serialize};

use crate::engine::{Prose, fold, is_printable};

/// The longest id, and the longest name of a seat, a card or a label.
pub const NAME_CHARS: usize = 40;

/// The name of a place, or of one value of a keyed tracker. "R 36" and "r36" are the same label.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label(String);

impl Label {
    pub fn new(typed: &str) -> Result<Self, String> {
        let label = Self(line(typed, "a label", NAME_CHARS)?);
        if label.key().is_empty() {
            return Err("a label needs a letter or a digit".to_owned());
        }
        Ok(label)
    }

    /// What is left without case, accents, spaces and signs.
    pub fn key(&self) -> String {
        words(&self.0).concat()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// `typed` on one line, unless that is empty or longer than `most` characters.
pub fn line(typed: &str, noun: &str, most: usize) -> Result<String, String> {
    let printable: String = typed.chars().filter(|&c| is_printable(c)).collect();
    let line = printable.split_whitespace().collect::<Vec<_>>().join(" ");
    match line.chars().count() {
        0 => Err(format!("{noun} cannot be empty")),
        length if length > most => Err(format!("{noun} can have at most {most} characters")),
        _ => Ok(line),
    }
}

/// Its runs of letters and digits, without case or accents.
pub fn words(text: &str) -> Vec<String> {
    let folded = fold(text);
    let words = folded.split(|c: char| !c.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

pub fn capital(text: &str) -> String {
    Prose::from(text).capitalised().to_string()
}

/// For a bare word, which has lost its capitals. One with a digit is a code, such as R36.
pub fn as_name(word: &str) -> String {
    match word.contains(char::is_numeric) {
        true => word.to_uppercase(),
        false => capital(word),
    }
}
