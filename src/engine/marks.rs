//! The punctuation between the words of an order. Most of it means nothing. What could change an
//! order's meaning is either read or refused, and never passed over.

use super::Refusal;
use super::refusal::shown;

/// What stands between two words, or at either end of a line.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// Without spaces, and with every kind of dash as `-`.
    text: String,
    space_before: bool,
    space_after: bool,
}

/// How a number was signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    None,
    Plus,
    Minus,
    /// A minus with a space after it, which could also be a dash or a subtraction.
    SpacedMinus,
}

/// They may stand before a number, and say nothing of it.
const NEUTRAL: [char; 14] = [
    ',', ':', '.', '(', ')', '[', ']', '\'', '‘', '’', '`', '#', '@', '_',
];
/// Pictures that say no, or perhaps.
const DOUBTING: [&str; 14] = [
    "❌", "❎", "✖", "✗", "✘", "🚫", "⛔", "🛑", "👎", "🙅", "❓", "❔", "🤔", "🤷",
];
/// They mean "becomes".
const ARROWS: [&str; 5] = ["-->", "->", "=>", "→", "="];

impl Marks {
    pub fn push(&mut self, c: char) {
        self.space_after = c.is_whitespace();
        match c {
            _ if self.space_after => self.space_before |= self.text.is_empty(),
            '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2796}' => self.text.push('-'),
            '\u{2795}' => self.text.push('+'),
            _ => self.text.push(c),
        }
    }

    /// Whether the words on either side could be parts of one name.
    pub fn could_join(&self) -> bool {
        self.text.is_empty() || (self.text == "-" && !self.space_before && !self.space_after)
    }

    pub fn has_comma(&self) -> bool {
        self.text.contains(',')
    }

    /// Whether it says "becomes", as `=` and `->` do.
    pub fn assigns(&self) -> bool {
        let text = self.text.replace(NEUTRAL, "");
        ARROWS.iter().any(|arrow| text.starts_with(arrow))
    }

    /// Whether it could mean "without" the word that follows, as in `vote events -frigates`.
    pub fn negates(&self) -> bool {
        let touches_only_next = !self.space_after && (self.space_before || self.text.len() > 1);
        touches_only_next && self.text.ends_with(['-', '!']) && !self.text.ends_with("--")
    }

    /// The sign of `digits`, which follow these marks and may have a sign of their own.
    pub fn sign_of(&self, digits: &str) -> Result<Sign, Refusal> {
        let text = self.text.replace(NEUTRAL, "");
        let signs = ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow));
        match (signs.unwrap_or(&text), digits.as_bytes().first()) {
            ("", Some(b'-')) => Ok(Sign::Minus),
            ("", Some(b'+')) | ("+", Some(b'0'..=b'9')) => Ok(Sign::Plus),
            ("", _) => Ok(Sign::None),
            ("-", Some(b'0'..=b'9')) if self.space_after => Ok(Sign::SpacedMinus),
            ("-", Some(b'0'..=b'9')) => Ok(Sign::Minus),
            _ => Err(unclear_number(&format!("{text} {digits}"))),
        }
    }

    /// Refuses `2-`, `6+` and `10%`. A hyphen may join a number to a word: `2-infantry`.
    pub fn check_after(&self, digits: &str, word_follows: bool) -> Result<(), Refusal> {
        let signed = !self.space_before && self.text.starts_with(['+', '-']);
        let is_joint = (word_follows && self.could_join()) || self.assigns();
        if (signed && !is_joint) || self.text.starts_with('%') {
            return Err(unclear_number(&format!("{digits}{}", self.text)));
        }
        Ok(())
    }

    pub fn drop_percent(&mut self) {
        if self.text.starts_with('%') {
            self.text.remove(0);
        }
    }

    /// Refuses what makes a line a question, a comment, a quotation or a thing struck out.
    pub fn check(&self, opens_line: bool) -> Result<(), Refusal> {
        let anywhere = ["?", "~", "//", "<-", "←"].into_iter().chain(DOUBTING);
        let opening = ["#", ">", "!"].into_iter().filter(|_| opens_line);
        let comment = (self.space_after).then_some("#");
        let mut doubtful = anywhere.chain(opening).chain(comment);
        doubtful
            .find(|it| self.text.contains(it))
            .map_or(Ok(()), |mark| {
                let refusal = Refusal::new(format!(
                    "With “{mark}” in it, this may not be meant as an order"
                ));
                Err(refusal.hint("If it is, leave that out. Free words go in quotes."))
            })
    }
}

fn unclear_number(typed: &str) -> Refusal {
    Refusal::new(format!("{} is not a plain number", shown(typed)))
        .hint("Write the number alone, with a minus just before it if it is below 0.")
}
