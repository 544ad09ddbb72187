//! Guesses at the lines that say who wrote a quotation, and when. The guess is by their shape and by
//! the names, addresses and dates in them, so it needs to know no language.

use std::ops::Range;

use super::line::{ReplyLine, key};
use crate::service::mail::MailToken;

/// How many lines "On Monday, … wrote:" can be wrapped into.
const SENTENCE_LINES: usize = 4;
const MOST_HEADER_LINES: usize = 20;
/// No mail program wraps a line that is shorter.
const NARROWEST_WRAP: usize = 30;
const MOST_BYTES: usize = 1000;

/// The names and addresses of one side of a mail, in lower case.
#[derive(Default)]
pub struct Correspondent {
    pub names: Vec<String>,
    pub addresses: Vec<String>,
}

pub struct Correspondents<'a> {
    pub us: Correspondent,
    pub writer: Correspondent,
    /// The key of our subject.
    pub subject: &'a str,
}

pub struct Attribution {
    pub lines: Range<usize>,
    /// It is one whatever follows it. Any other counts only just above a quotation.
    pub is_sure: bool,
    pub names_us: bool,
    pub names_writer: bool,
    /// Whether it names the writer first, and so leads into an earlier reply.
    pub is_of_writer: bool,
}

/// What some lines have in them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct AttributionClues {
    our_mail: bool,
    our_name: bool,
    writer: bool,
    address: bool,
    date: bool,
    time: bool,
}

/// Every run of unmarked lines that may be an attribution, in the order of their first lines.
pub fn find_all(lines: &[ReplyLine], parties: &Correspondents) -> Vec<Attribution> {
    let found =
        (0..lines.len()).flat_map(|at| [headers(lines, at, parties), sentence(lines, at, parties)]);
    let mut found = Vec::from_iter(found.flatten());
    for attribution in &mut found {
        let text = String::from_iter(
            lines[attribution.lines.clone()]
                .iter()
                .map(|it| it.content.to_lowercase()),
        );
        attribution.is_of_writer = parties.writer.place_in(&text) < parties.us.place_in(&text);
    }
    found.sort_by_key(|it| (it.lines.start, !it.is_sure, usize::MAX - it.lines.end));
    found
}

/// "-----Original Message-----" in any language, or a plain rule.
pub fn is_divider(text: &str) -> bool {
    let inner = text.trim_matches(['-', '_', '─', '—']);
    let ruled = text.starts_with(['-', '_', '─', '—']) && text.ends_with(['-', '_', '─', '—']);
    ruled
        && text.chars().count() - inner.chars().count() > 4
        && inner.split_whitespace().count() <= 3
}

/// "On Monday, … wrote:", if one ends at `last`.
fn sentence(lines: &[ReplyLine], last: usize, parties: &Correspondents) -> Option<Attribution> {
    let text = candidate(lines, last)?;
    let (mut start, mut clues) = (last, AttributionClues::of(text, parties));
    let mut so_far = clues;
    for at in (last.saturating_sub(SENTENCE_LINES - 1)..last).rev() {
        let wrapped = |upper: &&str| is_wrapped(upper, lines[at + 1].content) && !is_lead(upper);
        let Some(upper) = candidate(lines, at).filter(wrapped) else {
            break;
        };
        so_far = so_far.with(AttributionClues::of(upper, parties));
        let is_part = is_lead(text) || clues != AttributionClues::default();
        if is_part && so_far != clues && !clues.is_complete() {
            (start, clues) = (at, so_far);
        }
    }
    let leads = is_lead(text) || is_divider_first(lines[start].content);
    let is_one = match leads {
        true => clues.names_us() || clues.address || (clues.date && (clues.time || clues.writer)),
        false => clues.names_us() && clues.date && clues.time,
    };
    is_one.then(|| clues.attribution(start..last + 1, leads))
}

/// Outlook's `From:`, `Sent:`, `To:` and `Subject:`, if they begin at `first`.
fn headers(lines: &[ReplyLine], first: usize, parties: &Correspondents) -> Option<Attribution> {
    let text = candidate(lines, first).filter(|text| is_header(text))?;
    let mut clues = AttributionClues::of(text, parties);
    // A letter's own "Terms: two units" may stand just above.
    if !(clues.names_us() || clues.writer || clues.address || (clues.date && clues.time)) {
        return None;
    }
    // Some converters leave an empty line under each.
    let is_empty = |at: usize| lines.get(at).is_some_and(|line| line.content.is_empty());
    let step = 1 + usize::from(is_empty(first + 1));
    let (mut last, mut count, mut field) = (first, 1, key(text));
    for at in (first + step..lines.len())
        .step_by(step)
        .take(MOST_HEADER_LINES)
    {
        let Some(text) = candidate(lines, at).filter(|_| step == 1 || is_empty(at - 1)) else {
            break;
        };
        let is_done = field.contains(parties.subject);
        let ends_subject = (field.clone() + &lines[at].key).ends_with(parties.subject);
        // Only a short one, such as "Importance: High", comes after the subject.
        if is_header(text) && !(is_done && (step > 1 || text.len() > NARROWEST_WRAP)) {
            (count, field) = (count + 1, String::new());
        } else if is_done || !(text.contains('@') || ends_subject) {
            break;
        }
        field += &lines[at].key;
        (last, clues) = (at, clues.with(AttributionClues::of(text, parties)));
    }
    let is_one =
        count > step && (clues.our_mail || (clues.date && (clues.our_name || clues.address)));
    is_one.then(|| clues.attribution(first..last + 1, true))
}

fn candidate<'a>(lines: &[ReplyLine<'a>], at: usize) -> Option<&'a str> {
    let line = &lines[at];
    (!line.is_marked() && (1..=MOST_BYTES).contains(&line.content.len())).then_some(line.content)
}

fn is_header(text: &str) -> bool {
    let Some((name, value)) = text.split_once([':', '：']) else {
        return false;
    };
    let name = name.trim_matches(|c: char| c == '*' || c.is_whitespace());
    let plain = (name.chars()).all(|c| c.is_alphabetic() || c.is_whitespace() || c == '-');
    plain && (1..=2).contains(&name.split_whitespace().count()) && !value.starts_with("//")
}

/// Whether a line ends as one does that leads into a quotation.
fn is_lead(text: &str) -> bool {
    text.ends_with([':', '：']) || text.ends_with("--")
}

/// Some phones put a divider and all the headers on one line.
fn is_divider_first(text: &str) -> bool {
    text.starts_with("---")
}

fn is_wrapped(upper: &str, lower: &str) -> bool {
    let word = lower.split_whitespace().next().unwrap_or_default();
    let width = upper.chars().count() + 1 + word.chars().count();
    upper.ends_with(['<', '>']) || width > lower.chars().count().max(NARROWEST_WRAP)
}

impl Correspondent {
    /// Where `text` first names it, or the end.
    fn place_in(&self, text: &str) -> usize {
        let places = self
            .names
            .iter()
            .chain(&self.addresses)
            .filter_map(|it| text.find(it));
        places.min().unwrap_or(text.len())
    }
}

impl AttributionClues {
    fn of(text: &str, parties: &Correspondents) -> Self {
        let lower = text.to_lowercase();
        let has = |known: &[String]| known.iter().any(|it| lower.contains(it));
        let address = lower.contains('@');
        let has_token = address && !MailToken::find_in(text).is_empty();
        let has_subject = !parties.subject.is_empty()
            && text.contains('[')
            && key(text).contains(parties.subject);
        let words = || lower.split_whitespace().filter(|word| !word.contains('@'));
        Self {
            our_mail: has(&parties.us.addresses) || has_token || has_subject,
            our_name: has(&parties.us.names),
            writer: has(&parties.writer.addresses) || has(&parties.writer.names),
            address,
            date: words().any(is_date),
            time: words().any(is_time),
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            our_mail: self.our_mail || other.our_mail,
            our_name: self.our_name || other.our_name,
            writer: self.writer || other.writer,
            address: self.address || other.address,
            date: self.date || other.date,
            time: self.time || other.time,
        }
    }

    fn names_us(self) -> bool {
        self.our_mail || self.our_name
    }

    /// Whether it has who and when, so that a line above can only be somebody's own.
    fn is_complete(self) -> bool {
        (self.our_name || self.writer) && self.date
    }

    fn attribution(self, lines: Range<usize>, leads: bool) -> Attribution {
        let is_dated = (self.our_name || self.writer) && self.date && (self.time || self.address);
        Attribution {
            lines,
            is_sure: leads && (self.our_mail || is_dated),
            names_us: self.names_us(),
            names_writer: self.writer,
            is_of_writer: false,
        }
    }
}

/// A year of this century, or such as 26.12.26.
fn is_date(word: &str) -> bool {
    let numbers = |separators: &[char]| {
        let parts = word
            .trim_matches(|c: char| !c.is_ascii_digit())
            .split(separators);
        parts.filter(|part| part.parse::<u16>().is_ok()).count()
    };
    let is_year = |number: &str| number.len() == 4 && number.starts_with("20");
    word.split(|c: char| !c.is_ascii_digit()).any(is_year) || numbers(&['.', '/', '-']) == 3
}

/// Such as 10:02, 10.02 or 10h02.
fn is_time(word: &str) -> bool {
    let is_time = |four: &[u8]| {
        matches!(
            four,
            [b'0'..=b'9', b':' | b'.' | b'h', b'0'..=b'5', b'0'..=b'9']
        )
    };
    word.as_bytes().windows(4).any(is_time) && (word.contains(':') || !is_date(word))
}
