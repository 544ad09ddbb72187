//! Length limits on what people type, and the normalisation that comes before them.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::error::{Error, Result};
use crate::engine::{is_blank, is_printable};

/// A kind of text, and the most characters that it can have.
#[derive(Clone, Copy, Debug)]
pub struct TextLimit {
    pub noun: &'static str,
    pub chars: usize,
}

pub(crate) const TITLE: TextLimit = TextLimit::new("The title", 100);
/// It leaves room for the round and the table in each game's title.
pub(crate) const LEAGUE_TITLE: TextLimit = TextLimit::new("The title", 70);
pub(crate) const NAME: TextLimit = TextLimit::new("The name", 60);
pub(crate) const WORDS: TextLimit = TextLimit::new("The text for the dice", 200);
pub const MESSAGE: TextLimit = TextLimit::new("The message", 10_000);
pub(crate) const NOTES: TextLimit = TextLimit::new("The page of notes", 20_000);
pub(crate) const ORDERS: TextLimit = TextLimit::new("The order", 10_000);
pub(crate) const MODERATORS_ORDER: TextLimit = TextLimit::new("The order", 1000);
pub(crate) const SEARCH: TextLimit = TextLimit::new("The search", 200);
pub(crate) const RULING: TextLimit = TextLimit::new("The ruling", 2000);
pub(crate) const REASON: TextLimit = TextLimit::new("The reason", 500);
pub(crate) const NOTE_TO_HOST: TextLimit = TextLimit::new("The note", 300);
pub(crate) const COMPLAINT: TextLimit = TextLimit::new("The report", 2000);
pub(crate) const PUSH_ENDPOINT: TextLimit = TextLimit::new("The push address", 2000);
pub(crate) const FIGURE: TextLimit = TextLimit::new("The figure", 100);
pub(crate) const ADDRESS: TextLimit = TextLimit::new("The mail address", 254);
pub(crate) const FORUM_ADDRESS: TextLimit = TextLimit::new("The address", 500);
pub(crate) const FORUM_KEY: TextLimit = TextLimit::new("The API key", 200);
pub(crate) const FORUM_USER: TextLimit = TextLimit::new("The user name", 60);
pub(crate) const ZONE: TextLimit = TextLimit::new("The time zone", 64);
pub(crate) const IDEMPOTENCY_KEY: TextLimit = TextLimit::new("The idempotency key", 255);

/// The most entries in one game's journal. It keeps every export small enough to verify.
pub const JOURNAL_ENTRIES: u32 = 100_000;

/// A picture that is to be shrunk, as it is sent.
pub const UPLOAD: Size = Size(64 * MIB);
/// One file, as it is kept.
pub const ATTACHMENT: Size = Size(5 * MIB);
/// All the files in a game's public thread, and all those in one seat's letters.
pub const THREAD_ATTACHMENTS: Size = Size(250 * MIB);
pub const LETTER_ATTACHMENTS: Size = Size(25 * MIB);
/// All the pictures of one scenario or pack.
pub const ITEM_PICTURES: Size = Size(20 * MIB);

/// The scenarios and packs in one library.
pub const LIBRARY_ITEMS: usize = 50;

/// One picture.
pub(crate) const MEGAPIXELS: u64 = 100;
/// A JPEG that is to be shrunk.
pub(crate) const JPEG_MEGAPIXELS: u64 = 250;

const MIB: usize = 1024 * 1024;

/// A number of bytes, which prints as "48 KiB" or "1.2 MiB".
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Size(pub usize);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            ..MIB => write!(f, "{} KiB", self.0.div_ceil(1024)),
            _ => write!(
                f,
                "{} MiB",
                (self.0 as f64 / MIB as f64 * 10.0).round() / 10.0
            ),
        }
    }
}

impl TextLimit {
    pub(in crate::service) const fn new(noun: &'static str, chars: usize) -> Self {
        Self { noun, chars }
    }

    /// Text on one line, with single spaces. It may be empty.
    pub fn line(self, typed: &str) -> Result<String> {
        let words: Vec<_> = typed
            .split_whitespace()
            .map(tidy)
            .filter(|word| !word.is_empty())
            .collect();
        self.check(words.join(" "))
    }

    /// Text of many lines, with plain line ends. It may be empty.
    pub fn text(self, typed: &str) -> Result<String> {
        let text = tidy(&typed.replace("\r\n", "\n").replace('\r', "\n"));
        self.check(text.trim_end().trim_start_matches('\n').to_owned())
    }

    /// A line that may be left out. One that cannot be seen counts as left out.
    pub fn optional_line(self, typed: &str) -> Result<String> {
        let line = self.line(typed)?;
        Ok(if is_blank(&line) { String::new() } else { line })
    }

    pub fn required_line(self, typed: &str) -> Result<String> {
        self.line(typed).and_then(|line| self.require(line))
    }

    pub fn required_text(self, typed: &str) -> Result<String> {
        self.text(typed).and_then(|text| self.require(text))
    }

    fn require(self, text: String) -> Result<String> {
        if is_blank(&text) {
            return Err(Error::refused(format!("{} cannot be empty", self.noun)));
        }
        Ok(text)
    }

    fn check(self, text: String) -> Result<String> {
        let (noun, found, most) = (self.noun, text.chars().count(), self.chars);
        if found > most {
            let sentence = format!("{noun} has {found} characters, and can have at most {most}.");
            return Err(Error::TooLarge(sentence));
        }
        Ok(text)
    }
}

fn tidy(text: &str) -> String {
    text.chars().filter(|&c| is_printable(c)).nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_loses_its_breaks_and_controls() {
        let typed = "\u{feff} O\u{308}ster\r\n\u{a0}reich\u{0} \u{202e}";
        assert_eq!(NAME.line(typed).unwrap(), "Öster reich");
    }

    #[test]
    fn a_size_reads_in_round_figures() {
        let sizes = [1, 48 * 1024, 1_300_000, 5 * MIB].map(|bytes| Size(bytes).to_string());
        assert_eq!(sizes, ["1 KiB", "48 KiB", "1.2 MiB", "5 MiB"]);
    }

    #[test]
    fn a_limit_counts_characters_and_not_bytes() {
        assert!(NAME.line(&"ö".repeat(60)).is_ok());
        assert_eq!(
            NAME.line(&"ö".repeat(61)).unwrap_err().to_string(),
            "The name has 61 characters, and can have at most 60."
        );
    }
}
