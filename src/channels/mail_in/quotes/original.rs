//! The text of the mail that is replied to, with a cursor for matching a quotation against it.

use std::collections::HashMap;

use super::line::key;
use crate::channels::mail_in::html;
use crate::service::mail::SentMail;

/// So many letters in a row are not the same by chance.
pub const LONG: usize = 12;
/// Part of a line must be this long to show that a quotation begins there.
const VERY_LONG: usize = 24;
/// How far one version is searched for what has been found in the other.
const NEAR: usize = 2000;
const MOST_CELLS: usize = 40;
/// The whole text is searched at most so often for one reply.
const MOST_SEARCHES: usize = 2000;

pub struct Original {
    /// Its plain text and its HTML, since a mail program may quote either.
    versions: Vec<OriginalText>,
    /// The lines in our own words: no example order, and nothing that a player wrote.
    wording: Vec<String>,
    searches: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineMatch {
    Part,
    WholeLine,
}

#[derive(Default)]
struct OriginalText {
    /// The keys of its lines, run together.
    text: String,
    /// Where each line ends.
    ends: Vec<usize>,
    counts: HashMap<String, usize>,
    cursor: usize,
}

impl Original {
    pub fn new(sent: &SentMail) -> Self {
        // A converter may keep the page's title, and may drop the numbers of a list.
        let page = html::to_text(&sent.html).unwrap_or_default();
        let page = [&*sent.subject]
            .into_iter()
            .chain(page.lines().map(without_number));
        let is_wording = |line: &&str| !line.starts_with("    ") && !line.starts_with('|');
        Self {
            versions: vec![
                OriginalText::new(sent.text.lines()),
                OriginalText::new(page),
            ],
            wording: sent.text.lines().filter(is_wording).map(key).collect(),
            searches: 0,
        }
    }

    pub fn rewind(&mut self) {
        self.versions.iter_mut().for_each(|it| it.cursor = 0);
    }

    /// Moves over `key` if it comes next. `then` is the key of the reply's following line.
    pub fn follow(&mut self, key: &str, then: &str) -> Option<LineMatch> {
        let fits = Vec::from_iter(self.versions.iter().map(|it| it.fit(key, then)));
        let best = fits.iter().copied().max()??;
        for (version, fit) in self.versions.iter_mut().zip(fits) {
            if fit.is_some() {
                version.cursor += key.len();
            } else if key.len() >= LONG {
                version.seek(key, NEAR);
            }
        }
        Some(best)
    }

    pub fn comes_next(&self, key: &str) -> bool {
        self.versions.iter().any(|it| it.rest().starts_with(key))
    }

    /// Whether the text just before the cursor is `key`.
    pub fn ends_in(&self, key: &str) -> bool {
        (self.versions.iter()).any(|it| it.text[..it.cursor].ends_with(key))
    }

    /// Whether a line that has yet to be quoted ends in `key`.
    pub fn has_line_ending_in(&mut self, key: &str) -> bool {
        let has = |it: &OriginalText| {
            it.ends
                .iter()
                .any(|&end| end > it.cursor && it.text[..end].ends_with(key))
        };
        self.may_search() && self.versions.iter().any(has)
    }

    pub fn is_within_line(&self) -> bool {
        self.versions.iter().all(|it| !it.is_break(it.cursor))
    }

    /// Moves over the next place that has `key`. With `anywhere`, that may be further up.
    pub fn skip_to(&mut self, key: &str, anywhere: bool) -> bool {
        if !self.may_search() {
            return false;
        }
        let mut found = false;
        for version in &mut self.versions {
            found |= version.seek(key, usize::MAX) || (anywhere && version.seek_from_top(key));
        }
        found
    }

    /// How many whole lines have this key.
    pub fn lines_like(&self, key: &str) -> usize {
        let counts = self.versions.iter().filter_map(|it| it.counts.get(key));
        counts.copied().max().unwrap_or(0)
    }

    /// Whether `key` is a line in our own words, or a good part of one.
    pub fn is_wording(&mut self, key: &str) -> bool {
        let is_part = |line: &String| line == key || (key.len() >= VERY_LONG && line.contains(key));
        key.len() >= LONG && self.may_search() && self.wording.iter().any(is_part)
    }

    /// Whether `text` is a row of one of our tables, whose cells a converter has wrapped side by side.
    pub fn has_row(&mut self, text: &str) -> bool {
        let cells = text.split(['│', '|', '\t']).flat_map(|it| it.split("   "));
        let cells = Vec::from_iter(cells.map(key).take(MOST_CELLS));
        let is_known = |it: &OriginalText| cells.iter().all(|cell| it.text.contains(cell));
        cells.len() > 2 && self.may_search() && self.versions.iter().any(is_known)
    }

    fn may_search(&mut self) -> bool {
        self.searches += 1;
        self.searches <= MOST_SEARCHES
    }
}

impl OriginalText {
    fn new<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut version = Self::default();
        for key in lines.map(key).filter(|key| !key.is_empty()) {
            version.text += &key;
            version.ends.push(version.text.len());
            *version.counts.entry(key).or_default() += 1;
        }
        version
    }

    fn rest(&self) -> &str {
        &self.text[self.cursor..]
    }

    fn is_break(&self, at: usize) -> bool {
        at == 0 || self.ends.binary_search(&at).is_ok()
    }

    /// A typed `ready` is not the first half of our `ready firm`, unless the second half follows.
    fn fit(&self, key: &str, then: &str) -> Option<LineMatch> {
        let after = self.rest().strip_prefix(key)?;
        let ends_line = self.is_break(self.cursor + key.len());
        if ends_line && self.is_break(self.cursor) && self.counts.contains_key(key) {
            return Some(LineMatch::WholeLine);
        }
        let goes_on = !then.is_empty() && after.starts_with(then);
        let is_cut = key.len() >= LONG && !self.counts.contains_key(key);
        (ends_line || goes_on || is_cut).then_some(LineMatch::Part)
    }

    fn seek(&mut self, key: &str, within: usize) -> bool {
        let rest = self.rest();
        let found = rest[..rest.floor_char_boundary(within.saturating_add(key.len()))].find(key);
        found.map(|at| self.cursor += at + key.len()).is_some()
    }

    fn seek_from_top(&mut self, key: &str) -> bool {
        let found = self.text.find(key);
        found.map(|at| self.cursor = at + key.len()).is_some()
    }
}

fn without_number(line: &str) -> &str {
    let rest = line
        .trim_start()
        .trim_start_matches(|c: char| c.is_ascii_digit());
    rest.strip_prefix(". ").unwrap_or(line)
}
