//! Classifies one line as an order or not, by its syntax alone: an order begins with one of the
//! game's verbs in full, and parses.

use super::order_line::{self, unlisted};
use super::phrases::{DOUBTFUL_SIGNS, PRONOUNS, TALK, has_any};
use super::small_talk::{SenderNames, words};
use crate::engine::offers::Talk;
use crate::engine::{QUOTES, Refusal, Ruleset, standing};

/// How many words can come before a one-word order that is meant: "I am now ready".
const LEAD_WORDS: usize = 3;
/// Words that end a phrase such as "move up", and that the game would take for a name cut short.
const PARTICLES: [&str; 7] = ["a", "in", "it", "me", "so", "up", "us"];
/// HTML's struck-out text has this after each letter.
pub const STROKE: char = '\u{336}';

pub struct LineClassifier<'a> {
    rules: &'a dyn Ruleset,
    verbs: Vec<&'static str>,
    pub names: &'a SenderNames,
}

impl<'a> LineClassifier<'a> {
    pub fn new(rules: &'a dyn Ruleset, names: &'a SenderNames) -> Self {
        let verbs = [&rules.verbs()[..], &standing::VERBS].concat();
        Self {
            rules,
            verbs,
            names,
        }
    }

    /// Whether `line` is only talk, such as a greeting.
    pub fn is_talk(&self, line: &str) -> bool {
        self.order_in(line) == Ok(None) && self.check_talk(line, None, false).is_ok()
    }

    pub fn is_order(&self, line: &str) -> bool {
        matches!(self.order_in(line), Ok(Some(_)))
    }

    /// A line that opens with a verb is an order or a mistake, unless it is a question.
    pub fn order_in<'l>(&self, line: &'l str) -> Result<Option<&'l str>, Refusal> {
        let asked = line.trim_end_matches(['!', '.', ' ']).strip_suffix('?');
        let found = order_line::within(
            asked.map_or(line, |it| it.trim_end_matches('?')),
            self.names,
            |it| self.is_formed(it),
        );
        let is_marked = line.contains(STROKE)
            || line
                .split(QUOTES)
                .step_by(2)
                .any(|it| it.contains(DOUBTFUL_SIGNS));
        let is_unclear = |order: &str| {
            asked.is_some()
                || is_marked
                || is_phrase(order)
                || !order.starts_with(char::is_alphabetic)
        };
        match found {
            Some(order) if asked.is_some() && is_standing(order) => Ok(None),
            Some(order) if is_unclear(order) => {
                let hint = "Write an order with its names in full, and with no question mark, sign or line through it.";
                Err(doubt(line, "may or may not be an order").hint(hint))
            }
            Some(order) => Ok(Some(order)),
            None if asked.is_some() || !self.opens_with_verb(line) => Ok(None),
            None => self
                .rules
                .proofread(line)
                .map(|()| None)
                .map_err(|refusal| Refusal {
                    reason: format!("{} is not a whole order. {}", quoted(line), refusal.reason),
                    ..refusal
                }),
        }
    }

    /// A player of several seats can put one's name before the verb.
    pub fn is_formed(&self, line: &str) -> bool {
        let after_seat = line
            .split_once(':')
            .filter(|(seat, _)| words(seat).len() <= LEAD_WORDS);
        let has_verb = self.opens_with_verb(line)
            || after_seat.is_some_and(|(_, rest)| self.opens_with_verb(rest));
        is_standing(line) || (has_verb && self.parses(line)) || self.is_about_a_deal(line)
    }

    /// `note` and `ask` open many a sentence, so only a whole line of theirs is an order.
    fn is_about_a_deal(&self, line: &str) -> bool {
        let has_deals = self.rules.edition().is_none();
        let asks =
            Talk::enquiry_in(line).is_some_and(|terms| self.parses(&format!("offer {terms}")));
        has_deals && (Talk::is_note(line) || asks)
    }

    /// Whether a line of a letter is an order, or would be but for a slip.
    pub fn is_like_an_order(&self, line: &str, is_alone: bool) -> bool {
        // A courtesy would make any order look like talk.
        let bare = order_line::within(line, self.names, |it| self.opens_with_verb(it));
        let (whole, line) = (line, bare.unwrap_or(unlisted(line)));
        let words = words(line);
        let Some(first) = words.first().filter(|_| !whole.ends_with('?')) else {
            return false;
        };
        let is_terse = !has_any(TALK, &words) && !is_phrase(line);
        let in_lower_case = line.starts_with(char::is_lowercase);
        match self.order_in(line) {
            Ok(Some(order)) if is_standing(order) => {
                let is_step = |word: &String| word == "attack" || self.opens_with_verb(word);
                is_terse || in_lower_case || words.get(1).is_some_and(is_step)
            }
            Ok(Some(_)) => true,
            Err(refusal) => {
                let mut rest = line.chars().skip(1);
                let has_particulars =
                    rest.any(|c| c.is_uppercase() || c.is_ascii_digit() || c == ';');
                let is_misspelt = refusal
                    .hint
                    .is_some_and(|it| it.starts_with("Did you mean"));
                !has_any(PRONOUNS, &words)
                    && (in_lower_case || has_particulars || (is_terse && is_misspelt))
            }
            Ok(None) => {
                let is_slip = |verb: &&str| {
                    is_slip_for(first, verb)
                        && first.get(..1) == verb.get(..1)
                        && !first.starts_with(*verb)
                        && self.fits(verb, line)
                };
                is_terse
                    && (in_lower_case || is_alone || words.len() > 1)
                    && !self.names.are_all_of(line)
                    && self.verbs.iter().any(is_slip)
            }
        }
    }

    /// Refuses a line that is no order, but may have been meant as one.
    pub fn check_talk(
        &self,
        line: &str,
        last_order: Option<&String>,
        is_signed: bool,
    ) -> Result<(), Refusal> {
        let words = words(line);
        let Some((first, rest)) = words.split_first().filter(|_| !line.ends_with('?')) else {
            return Ok(());
        };
        let extends = |order: &&String| {
            let joined = |joint: &&str| self.parses(&format!("{order}{joint}{line}"));
            !is_signed && [" ", "; "].iter().any(joined)
        };
        if let Some(order) = last_order.filter(extends) {
            return Err(
                doubt(line, &format!("looks like more of {}", quoted(order)))
                    .hint("Write each order on one line, with a semicolon between a deal's terms."),
            );
        }
        let is_talk = has_any(TALK, &words);
        let meant = self.verbs.iter().find(|verb| {
            let same_start = first.chars().next() == verb.chars().next();
            is_slip_for(first, verb)
                && (self.fits(verb, line) || (same_start && !is_talk && !is_signed))
        });
        if let Some(verb) = meant {
            return Err(doubt(line, "looks like a mistyped order")
                .hint(format!("Did you mean “{verb}”? Write that word in full.")));
        }
        if let Some(order) = self.order_within(line) {
            return Err(doubt(line, "has an order inside it").hint(format!(
                "Write {} on a line of its own, or leave it out.",
                quoted(&order)
            )));
        }
        // An offer's code can be any word, and so can a surname.
        let fits = |verb: &&str| self.fits(verb, line) && !self.fits(verb, "x qqqq");
        if !is_talk && !is_signed && !rest.is_empty() && self.verbs.iter().any(fits) {
            return Err(doubt(
                line,
                "looks like an order, but begins with no order's word",
            ));
        }
        Ok(())
    }

    /// Whether `line` would be an order with `verb` for its first word.
    fn fits(&self, verb: &str, line: &str) -> bool {
        let after_first = line.split_once(char::is_whitespace).unwrap_or_default().1;
        self.parses(&format!("{verb} {after_first}"))
    }

    /// The order that a line such as "Please pay" ends in.
    fn order_within(&self, line: &str) -> Option<String> {
        let parts: Vec<_> = line.split_whitespace().collect();
        (1..parts.len())
            .filter(|&start| start <= LEAD_WORDS || start + 1 < parts.len())
            .filter(|&start| self.opens_with_verb(parts[start]))
            .map(|start| parts[start..].join(" "))
            .find(|tail| self.parses(tail))
    }

    pub fn opens_with_verb(&self, line: &str) -> bool {
        (words(line).first()).is_some_and(|first| self.verbs.contains(&first.as_str()))
    }

    pub fn parses(&self, line: &str) -> bool {
        self.rules.proofread(line).is_ok()
    }
}

/// Only the seat's own view can tell whether such a line is well formed, so the service will.
pub fn is_standing(line: &str) -> bool {
    (words(line).first()).is_some_and(|first| standing::VERBS.contains(&first.as_str()))
}

fn is_phrase(line: &str) -> bool {
    (words(line).last()).is_some_and(|last| PARTICLES.contains(&last.as_str()))
        && !line.ends_with(QUOTES)
}

fn is_slip_for(word: &str, verb: &str) -> bool {
    let slips = if verb.len() > 6 { 2 } else { 1 };
    let length = word.chars().count();
    (2..=verb.len() + slips).contains(&length)
        && ((length > 2 && verb.starts_with(word)) || strsim::osa_distance(word, verb) <= slips)
}

pub fn doubt(line: &str, predicate: &str) -> Refusal {
    Refusal::new(format!("{} {predicate}", quoted(line)))
}

/// A sender's line in quotes, cut short if it is long.
pub fn quoted(line: &str) -> String {
    match line.char_indices().nth(120) {
        Some((end, _)) => format!("“{}…”", &line[..end]),
        None => format!("“{line}”"),
    }
}
