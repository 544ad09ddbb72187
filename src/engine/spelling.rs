//! Text as people type it: folded for comparing, and cut into words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::marks::Marks;

/// What keyboards and word processors put around free words.
pub const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// In lower case, without accents.
    Word(String),
    /// Free words, as typed.
    Quoted(String),
    Semicolon,
}

/// A line's tokens, with the marks before each and after the last.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub tokens: Vec<Token>,
    pub marks: Vec<Marks>,
}

impl Line {
    pub fn new() -> Self {
        Self {
            tokens: Vec::new(),
            marks: vec![Marks::default()],
        }
    }

    pub fn push(&mut self, token: Token) {
        self.tokens.push(token);
        self.marks.push(Marks::default());
    }

    /// Adds text as folded words. A sign stays on its number, and so does a decimal point, so that
    /// `1.5` is refused and not read as two numbers.
    pub fn push_text(&mut self, text: &str) {
        let folded = fold(text);
        let mut chars = folded.chars().peekable();
        let mut word = String::new();
        while let Some(c) = chars.next() {
            let before_digit = chars.peek().is_some_and(char::is_ascii_digit);
            let joins = match c {
                '+' | '-' => before_digit && word.is_empty(),
                '.' | '/' => before_digit && !word.ends_with(char::is_alphabetic),
                _ => c.is_alphanumeric(),
            };
            if joins {
                word.push(c);
                continue;
            }
            if !word.is_empty() {
                self.push(Token::Word(std::mem::take(&mut word)));
            }
            match c {
                ';' => self.push(Token::Semicolon),
                '+' | '-' if before_digit => word.push(c),
                _ => self.marks[self.tokens.len()].push(c),
            }
        }
        if !word.is_empty() {
            self.push(Token::Word(word));
        }
    }
}

/// The folded words of a name.
pub fn words_of(name: &str) -> Vec<String> {
    let mut line = Line::new();
    line.push_text(name);
    let words = line.tokens.into_iter().filter_map(|token| match token {
        Token::Word(word) => Some(word),
        _ => None,
    });
    words.collect()
}

/// A name from a file, with its accents composed and its no-break spaces plain.
pub fn plain_name(name: &str) -> String {
    name.trim().replace('\u{a0}', " ").nfc().collect()
}

/// A name as it is typed on a keyboard without umlauts: `Muenster`.
pub fn without_umlauts(name: &str) -> String {
    let name: String = name.to_lowercase().nfc().collect();
    name.replace('ä', "ae")
        .replace('ö', "oe")
        .replace('ü', "ue")
}

/// False for what XML cannot carry, and for what would reorder the text around it.
pub fn is_printable(c: char) -> bool {
    match c {
        '\n' | '\t' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => false,
        _ => !c.is_control(),
    }
}

/// Text without its case and accents, for comparing.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let invisible = |c: char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{feff}');
    text.nfkd()
        .filter(|&c| !is_combining_mark(c) && !invisible(c))
        .flat_map(char::to_lowercase)
        .map(|c| if matches!(c, '−' | '–') { '-' } else { c })
        .collect::<String>()
        .replace('ß', "ss")
}
