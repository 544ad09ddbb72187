//! Tells orders from the talk around them, by their form alone.
//!
//! A line is an order only if it begins with one of the game's verbs in full and is well formed.
//! A line that may have been meant as one refuses the whole mail. The rest is passed over.

use crate::engine::{Refusal, Ruleset, standing};

/// No mail program wraps a line that is shorter.
const NARROWEST_WRAP: usize = 66;
/// How many words can come before a one-word order that is meant: "I am now ready".
const LEAD_WORDS: usize = 3;
/// Words that mark a line as talk.
#[rustfmt::skip]
const TALK: &[&str] = &[
    "i", "we", "you", "your", "my", "our", "is", "are", "was", "will", "this", "that", "for", "of",
    "later", "soon", "good", "well", "sorry", "hi", "hello", "hey", "dear", "thanks", "thank",
    "cheers", "regards", "best", "yours", "from", "hallo", "danke", "bonjour", "merci", "hei", "takk",
];
/// Words that end a phrase such as "move up", and that the game would take for a name cut short.
const PARTICLES: [&str; 7] = ["a", "in", "it", "me", "so", "up", "us"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Sifted {
    pub orders: Vec<String>,
    pub passed_over: Vec<String>,
}

pub struct Sieve<'a> {
    rules: &'a dyn Ruleset,
    verbs: Vec<&'static str>,
    sender: Vec<String>,
}

impl<'a> Sieve<'a> {
    pub fn new(rules: &'a dyn Ruleset, sender_name: &str) -> Self {
        Self {
            rules,
            verbs: [&rules.verbs()[..], &standing::VERBS].concat(),
            sender: words(sender_name),
        }
    }

    pub fn sift(&self, lines: &[String]) -> Result<Sifted, Refusal> {
        let mut sifted = Sifted::default();
        let mut previous = String::new();
        for line in self.unwrap(lines)? {
            if self.is_order(&line)? {
                sifted.orders.push(line.clone());
            } else {
                if !self.is_name(&line, &previous) {
                    self.check_talk(&line, sifted.orders.last())?;
                }
                sifted.passed_over.push(line.clone());
            }
            previous = line;
        }
        Ok(sifted)
    }

    /// Whether `line` is only talk, such as a greeting.
    pub fn is_talk(&self, line: &str) -> bool {
        self.is_order(line) == Ok(false) && self.check_talk(line, None).is_ok()
    }

    /// The lines that say something, with those that a mail program broke made whole.
    fn unwrap(&self, lines: &[String]) -> Result<Vec<String>, Refusal> {
        let mut whole: Vec<String> = Vec::new();
        let mut above = "";
        for line in lines.iter().map(|line| line.trim()) {
            match whole.last_mut() {
                _ if line.is_empty() => {}
                Some(start) if runs_on(above, line) && self.continues(start, line)? => {
                    *start = format!("{start} {line}");
                }
                _ => whole.push(without_bullet(line).to_owned()),
            }
            above = line;
        }
        Ok(whole)
    }

    fn continues(&self, start: &str, line: &str) -> Result<bool, Refusal> {
        if !(is_standing(line) || (self.opens_with_verb(line) && self.parses(line))) {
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

    /// A line that opens with a verb is an order or a mistake, unless it is a question.
    fn is_order(&self, line: &str) -> Result<bool, Refusal> {
        if !self.opens_with_verb(line) {
            return Ok(false);
        }
        let is_question = line.trim_end_matches(['!', '.', ' ']).ends_with('?');
        let is_phrase = (words(line).last()).is_some_and(|last| PARTICLES.contains(&last.as_str()));
        match self.rules.proofread(line) {
            Ok(()) if is_question || is_phrase => Err(doubt(line, "may or may not be an order")
                .hint("Write an order with its names in full, and with no question mark.")),
            Ok(()) => Ok(true),
            Err(_) if is_question => Ok(false),
            Err(_) if is_standing(line) => Ok(true),
            Err(refusal) => Err(Refusal {
                reason: format!("{} is not a whole order. {}", quoted(line), refusal.reason),
                ..refusal
            }),
        }
    }

    /// Whether `line` signs the mail, as "Hal" does, and is no slip for "halt".
    fn is_name(&self, line: &str, previous: &str) -> bool {
        let words = words(line);
        let signs = previous.ends_with(',') && words.len() == 1 && !self.opens_with_verb(previous);
        (signs && line.starts_with(char::is_uppercase))
            || words.iter().all(|word| self.sender.contains(word))
    }

    /// Refuses a line that is no order, but may have been meant as one.
    fn check_talk(&self, line: &str, last_order: Option<&String>) -> Result<(), Refusal> {
        let words = words(line);
        let Some((first, rest)) = words.split_first().filter(|_| !line.ends_with('?')) else {
            return Ok(());
        };
        let extends = |order: &&String| {
            let joined = |joint: &&str| self.parses(&format!("{order}{joint}{line}"));
            [" ", "; "].iter().any(joined)
        };
        if let Some(order) = last_order.filter(extends) {
            return Err(
                doubt(line, &format!("looks like more of {}", quoted(order)))
                    .hint("Write each order on one line, with a semicolon between a deal's terms."),
            );
        }
        let is_talk = words.iter().any(|word| TALK.contains(&word.as_str()));
        let after_first = line.split_once(char::is_whitespace).unwrap_or_default().1;
        let fits = |verb: &str| self.parses(&format!("{verb} {after_first}"));
        let meant = self.verbs.iter().find(|verb| {
            let same_start = first.chars().next() == verb.chars().next();
            is_slip_for(first, verb) && (fits(verb) || (same_start && !is_talk))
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
        if !is_talk && !rest.is_empty() && self.verbs.iter().any(|verb| fits(verb)) {
            return Err(doubt(
                line,
                "looks like an order, but begins with no order's word",
            ));
        }
        Ok(())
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

    fn opens_with_verb(&self, line: &str) -> bool {
        (words(line).first()).is_some_and(|first| self.verbs.contains(&first.as_str()))
    }

    fn parses(&self, line: &str) -> bool {
        self.rules.proofread(line).is_ok()
    }
}

/// Only the seat's own view can tell whether such a line is well formed, so the office will.
fn is_standing(line: &str) -> bool {
    (words(line).first()).is_some_and(|first| standing::VERBS.contains(&first.as_str()))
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

fn without_bullet(line: &str) -> &str {
    let Some((mark, rest)) = line.split_once(' ') else {
        return line;
    };
    let is_number =
        (mark.strip_suffix(['.', ')'])).is_some_and(|number| number.parse::<u8>().is_ok());
    if is_number || matches!(mark, "-" | "*" | "•") {
        rest.trim_start()
    } else {
        line
    }
}

fn is_slip_for(word: &str, verb: &str) -> bool {
    let slips = if verb.len() > 6 { 2 } else { 1 };
    let length = word.chars().count();
    (2..=verb.len() + slips).contains(&length)
        && ((length > 2 && verb.starts_with(word)) || strsim::osa_distance(word, verb) <= slips)
}

pub fn words(line: &str) -> Vec<String> {
    let words = line.split(|c: char| !c.is_alphanumeric());
    (words.filter(|word| !word.is_empty()).map(str::to_lowercase)).collect()
}

fn doubt(line: &str, predicate: &str) -> Refusal {
    Refusal::new(format!("{} {predicate}", quoted(line)))
}

/// A sender's line in quotes, cut short if it is long.
pub fn quoted(line: &str) -> String {
    match line.char_indices().nth(120) {
        Some((end, _)) => format!("“{}…”", &line[..end]),
        None => format!("“{line}”"),
    }
}
