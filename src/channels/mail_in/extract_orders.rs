//! Extracts the orders from a mail's lines.
//!
//! A line that may have been meant as an order refuses the whole mail, and so does one that may take
//! an order back or set a condition on it. The rest is ignored.

use super::classifier::{LineClassifier, doubt, is_standing};
use super::order_line::unlisted;
use super::phrases::{DOUBTFUL_SIGNS, FIRST_NAMES, GREETINGS, has, has_any};
use super::small_talk::words;
use crate::engine::Refusal;

/// No mail program wraps a line that is shorter.
const NARROWEST_WRAP: usize = 66;
/// In letters.
const SHORT_NAME: usize = 6;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ExtractedOrders {
    pub orders: Vec<String>,
    pub passed_over: Vec<String>,
    /// The first of those that is not known to be harmless.
    pub unclear: Option<String>,
}

impl LineClassifier<'_> {
    pub fn extract_orders(&self, lines: &[&str]) -> Result<ExtractedOrders, Refusal> {
        let (mut extracted, names) = (ExtractedOrders::default(), self.names);
        let (mut previous, mut is_signed) = (String::new(), false);
        for line in self.unwrap(lines)? {
            if let Some(order) = self.order_in(&line)? {
                extracted.orders.push(order.to_owned());
                (previous, is_signed) = (line, false);
                continue;
            }
            let signs = names.is_courtesy(&line)
                || names.is_contact(&line)
                || self.is_name(&line, &previous);
            if !signs {
                self.check_talk(&line, extracted.orders.last(), is_signed)?;
            }
            // "Kidding" has a capital too, so a lone word is a name only where it is likely to be one.
            let is_lone = words(&line).len() == 1 && !names.is_courtesy(&previous);
            let is_likely =
                !is_lone || line.chars().filter(|c| c.is_alphabetic()).count() <= SHORT_NAME;
            let signs = signs || (is_likely && names.is_like_a_name(&line));
            // What was written before any order cannot take one back, though it can qualify it.
            let is_harmless = signs
                || is_decoration(&line)
                || (is_signed && names.is_label(&line))
                || (extracted.orders.is_empty() && names.is_plain_statement(&line));
            if !is_harmless && extracted.unclear.is_none() {
                extracted.unclear = Some(line.clone());
            }
            let has_name = signs && (!names.is_courtesy(&line) || names.are_in(&line));
            is_signed |= has_name && !extracted.orders.is_empty();
            extracted.passed_over.push(line.clone());
            previous = line;
        }
        Ok(extracted)
    }

    /// The first line of a letter that reads as an order.
    pub fn find_order<'l>(&self, lines: &[&'l str]) -> Option<&'l str> {
        let is_alone = lines.iter().filter(|line| !line.is_empty()).count() == 1;
        let above = [""].into_iter().chain(lines.iter().copied());
        let found = above.zip(lines).find(|&(above, line)| {
            // A sentence that a mail program wrapped can end in "ready."
            if runs_on(above, line) && !ends(above) {
                return !ends(line) && self.is_order(line);
            }
            self.is_like_an_order(line, is_alone) || self.has_order_beside_talk(line)
        });
        found.map(|(_, line)| *line)
    }

    /// Such as "italy debt, and good luck", but not "Ready, my friend, let us march".
    fn has_order_beside_talk(&self, line: &str) -> bool {
        let sentences = line
            .split_inclusive(['.', '!', '?', ':'])
            .filter(|it| !it.ends_with('?'));
        let mut openings =
            sentences.filter_map(|it| it.split([',', '–', '—']).next()?.split(" - ").next());
        openings.any(|opening| {
            let opening = opening.trim();
            let please = opening
                .split_once(' ')
                .filter(|(head, _)| words(head) == ["please"]);
            let order = please.map_or(opening, |(_, rest)| rest);
            let is_plain = order.starts_with(char::is_lowercase) || words(order).len() > 1;
            is_plain && self.is_order(order) && self.is_like_an_order(order, false)
        })
    }

    /// The lines that say something, with those that a mail program broke made whole.
    fn unwrap(&self, lines: &[&str]) -> Result<Vec<String>, Refusal> {
        let mut whole: Vec<String> = Vec::new();
        let mut above = "";
        for line in lines.iter().map(|line| line.trim()) {
            match whole.last_mut() {
                _ if line.is_empty() => {}
                Some(start) if runs_on(above, line) && self.continues(start, line)? => {
                    *start = format!("{start} {line}");
                }
                _ => whole.push(unlisted(line).to_owned()),
            }
            above = line;
        }
        Ok(whole)
    }

    fn continues(&self, start: &str, line: &str) -> Result<bool, Refusal> {
        if !self.is_formed(unlisted(line)) {
            return Ok(self.opens_with_verb(start) || !self.opens_with_verb(line) || !ends(start));
        }
        if self.opens_with_verb(start) {
            return Ok(!self.parses(start) && !is_standing(line));
        }
        if ends(start) {
            return Ok(false);
        }
        Err(
            doubt(line, "may be an order, or the end of the sentence above it")
                .hint("Leave an empty line before an order."),
        )
    }

    /// Whether `line` signs the mail, as "Hal" does, and is no slip for "halt".
    fn is_name(&self, line: &str, previous: &str) -> bool {
        let names = self.names;
        let has_comma = previous.ends_with(',') && !self.opens_with_verb(previous);
        let takes_leave =
            has_comma || (names.is_courtesy(previous) && !self.is_like_an_order(line, true));
        let is_first_name =
            line.starts_with(char::is_uppercase) && has(FIRST_NAMES, &words(line).concat());
        let signs = takes_leave
            && !has_any(GREETINGS, &words(previous))
            && (is_first_name || names.is_like_a_name(line));
        signs || names.are_all_of(line)
    }
}

/// A rule or a smile. A cross, a stop sign or a question mark says something.
fn is_decoration(line: &str) -> bool {
    words(line).is_empty() && !line.contains('?') && !line.contains(DOUBTFUL_SIGNS)
}

/// Whether `line` may be the rest of `above`: its first word would not have fitted there.
fn runs_on(above: &str, line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let width = above.chars().count() + 1 + first.chars().count();
    !above.is_empty() && (width > NARROWEST_WRAP || above.ends_with(';'))
}

fn ends(sentence: &str) -> bool {
    sentence.ends_with(['.', '!', '?', ':'])
}
