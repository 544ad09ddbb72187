//! Recognises the header and footer that all our mails about a game have. They show where a quotation
//! lies even when its text is not stored: an old mail, or one further down a chain.

use super::line::{ReplyLine, footnote, key};
use crate::service::mail::MailToken;

/// How a headline begins, as a key, unless it is a report's.
const HEADLINES: [&str; 8] = [
    "itisyourturn",
    "areminder",
    "inanswertoyourmail",
    "aletterfrom",
    "anofferfrom",
    "anannouncement",
    "thegameisover",
    "yourdailydigest",
];
/// How many lines a headline and the line under it can take up.
const HEAD_LINES: usize = 6;
const MOST_ATTRIBUTION_BYTES: usize = 300;
const WARNING: &str = "donotforwardthismailwhoeverhasit";
const DEFAULT: &str = "thedefaultis";
const CODE: &str = "replycode";

pub struct Boilerplate {
    /// The key of the line under the headline: the game's title and the reader's seat.
    kicker: String,
    /// Whether a dot stands between the two. A moderator has no seat.
    has_dot: bool,
    /// The key of what every subject has: the game's name and title.
    pub subject: String,
}

impl Boilerplate {
    pub fn new(game: &str, title: &str, seat: &str) -> Self {
        Self {
            kicker: key(title) + &key(seat),
            has_dot: !seat.is_empty(),
            subject: key(game) + &key(title),
        }
    }

    /// Whether `lines` begin as a mail of ours does, or with its subject above that.
    pub fn opens(&self, lines: &[ReplyLine]) -> bool {
        let Some(first) = lines.first().filter(|line| !line.key.is_empty()) else {
            return false;
        };
        let is_subject = first.key.starts_with(&self.subject) || first.key.ends_with(&self.subject);

        if !is_subject && !is_headline(&first.key) {
            return false;
        }
        let head = lines
            .iter()
            .take(4 * HEAD_LINES)
            .filter(|line| !line.key.is_empty());
        let head = head.take(HEAD_LINES);
        let has_dot = lines
            .iter()
            .take(4 * HEAD_LINES)
            .any(|line| line.content.contains('·'));
        let head = String::from_iter(head.map(|line| &*line.key));
        let head = match head.split_once(&self.subject) {
            Some((_, below)) if !is_headline(&head) => below,
            _ => &head,
        };
        // Only a report's headline has free words, so only there can the kicker be far off.
        let reach = if head.starts_with("report") { 150 } else { 50 };
        is_headline(head)
            && (has_dot || !self.has_dot)
            && head.find(&self.kicker).is_some_and(|at| at <= reach)
    }
}

/// Yahoo begins our mail on the attribution's line. This puts it on the next.
pub fn with_headlines_apart(text: &str) -> String {
    let lines = text.lines().map(|line| {
        let near = &line[..line.floor_char_boundary(MOST_ATTRIBUTION_BYTES)];
        let address = near
            .find('@')
            .filter(|_| !line.trim_start().starts_with('>'));
        let mut colons = near.match_indices(": ").map(|(at, _)| at + 1);
        match address
            .and_then(|address| colons.find(|&at| at > address && is_headline(&key(&near[at..]))))
        {
            Some(at) => format!("{}\n{}\n", &line[..at], &line[at..]),
            None => format!("{line}\n"),
        }
    });
    lines.collect()
}

fn is_headline(key: &str) -> bool {
    let report = key.strip_prefix("report");
    report.is_some_and(|number| number.starts_with(|c: char| c.is_ascii_digit()))
        || HEADLINES.iter().any(|it| key.starts_with(it))
}

/// The token that ends a mail of ours, if `lines` begin with its last line.
pub fn closes(lines: &[ReplyLine]) -> Option<MailToken> {
    let first = lines.first()?;
    if !first.key.ends_with(CODE) {
        return None;
    }
    let second = lines.get(1).filter(|line| line.key.is_empty());
    let text = [first.content, second.map_or("", |line| line.content)].concat();
    MailToken::find_in(&text).pop()
}

/// Whether the line under `upper` can only be our default order, which a program has wrapped.
pub fn announces_default(upper: &ReplyLine) -> bool {
    upper.key.ends_with(DEFAULT)
}

/// Whether `text` has the small print of a mail of ours.
pub fn has_small_print(text: &str) -> bool {
    key(text).contains(WARNING)
}

/// How many of `lines` are the list of links that some converters put under a page.
pub fn footnotes(lines: &[ReplyLine]) -> usize {
    let is_link = |line: &ReplyLine| {
        let numbered = footnote(line.content).is_some() || line.key.parse::<u16>().is_ok();
        numbered && line.content.contains("://")
    };
    let (mut length, mut has_heading) = (0, false);
    for (at, line) in lines.iter().enumerate() {
        if is_link(line) || line.ends_link {
            length = at + 1;
        } else if !line.key.is_empty() {
            let is_heading = matches!(&*line.key, "links" | "references");
            if !is_heading || std::mem::replace(&mut has_heading, true) {
                break;
            }
        }
    }
    length
}
