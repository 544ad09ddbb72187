//! Why an order was not taken.

use std::fmt;

/// A rule's number in the game's rulebook, such as `4.2`, or a whole section's, such as `3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule(pub &'static str);

impl Rule {
    /// A refusal that cites this rule.
    pub fn refusal(self, reason: impl Into<String>) -> Refusal {
        Refusal::new(reason).rule(self)
    }
}

/// Reads as a person would say it: the reason, the rule, and what would work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// A sentence without its full stop.
    pub reason: String,
    pub rule: Option<Rule>,
    /// What would work, in whole sentences.
    pub hint: Option<String>,
    /// Which line was refused, counted from 1, when several were sent together.
    pub line: Option<usize>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            rule: None,
            hint: None,
            line: None,
        }
    }

    #[must_use]
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "Line {line}: ")?;
        }
        f.write_str(&self.reason)?;
        if let Some(Rule(number)) = self.rule {
            write!(f, " (rule {number})")?;
        }
        let is_question = self.rule.is_none() && self.reason.ends_with('?');
        f.write_str(if is_question { "" } else { "." })?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Refusal {}

/// A user's word in quotes, cut short if it is long.
pub(super) fn shown(text: &str) -> String {
    match text.char_indices().nth(30) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}
