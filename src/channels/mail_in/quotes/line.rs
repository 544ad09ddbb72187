//! A line of a reply, normalised to its letters for comparison with our own text.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::service::mail::MailToken;

/// A longer line is not compared: no mail that is kept has so much text.
const MOST_COMPARED_BYTES: usize = 512 * 1024;
const MOST_PLACEHOLDER_BYTES: usize = 200;
const MOST_LINK_BYTES: usize = 1000;
const LONGEST_WORD: usize = 15;
const SCHEMES: [&str; 4] = ["http://", "https://", "mailto:", "cid:"];
const PICTURES: [&str; 6] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic"];

pub struct ReplyLine<'a> {
    pub text: &'a str,
    /// Without the marks, and trimmed.
    pub content: &'a str,
    /// How many `>` marks it has.
    pub depth: usize,
    pub key: String,
    /// Whether it is the rest of a link that was too long for the line above.
    pub ends_link: bool,
}

impl<'a> ReplyLine<'a> {
    /// `sent` is the text of our mail, whose links may have been broken anywhere.
    pub fn all(text: &'a str, sent: &str) -> Vec<Self> {
        let ours: HashSet<_> = sent
            .split_whitespace()
            .filter(|it| it.contains("://"))
            .collect();
        // The link that the line above ends in.
        let mut link = String::new();
        let lines = text.lines().map(Self::new).map(|mut line| {
            if is_rest_of(&link, line.content, &ours) {
                (line.key, line.ends_link) = (String::new(), true);
                link += line.content;
            } else {
                let last_word = line.content.rsplit(' ').next().unwrap_or_default();
                link = last_word
                    .rfind("http")
                    .map_or("", |at| &last_word[at..])
                    .to_owned();
            }
            if !link.contains("://")
                || link.ends_with(['>', ')', ']'])
                || link.len() > MOST_LINK_BYTES
            {
                link.clear();
            }
            line
        });
        lines.collect()
    }

    fn new(text: &'a str) -> Self {
        // An mbox writes `>From ` for a line that begins with "From ".
        let text = (text.strip_prefix('>').filter(|it| it.starts_with("From "))).unwrap_or(text);
        let content = text.trim_start_matches(|c| c == '>' || is_blank(c));
        let depth = text[..text.len() - content.len()].matches('>').count();
        let content = content.trim_end_matches(is_blank);
        let key = key(&content[..content.floor_char_boundary(MOST_COMPARED_BYTES)]);
        Self {
            text,
            content,
            depth,
            key,
            ends_link: false,
        }
    }

    pub fn is_marked(&self) -> bool {
        self.depth > 0
    }
}

/// A space, or a mark of direction that a mail program puts around dates and names.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}')
}

/// What is left of a text once a mail program has rewrapped it, turned it from HTML or put it into
/// another character set: its letters and digits, without links, tokens and accented letters.
pub fn key(text: &str) -> String {
    let mut text = MailToken::strip_from(text).to_lowercase();
    if !text.is_ascii() {
        text = text.nfc().collect();
    }
    let (mut key, mut rest) = (String::new(), text.as_str());
    while let Some(c) = rest.chars().next() {
        let skipped = match c {
            '[' | '<' => placeholder(rest).or_else(|| footnote(rest)),
            '&' => entity(rest),
            'c' | 'h' | 'm' => link(rest),
            _ => None,
        };
        key.extend((skipped.is_none() && counts(c)).then_some(c));
        rest = &rest[skipped.unwrap_or(c.len_utf8())..];
    }
    key
}

fn counts(c: char) -> bool {
    let is_emoji = matches!(c, '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}');
    c.is_ascii_alphanumeric() || (c > '\u{36f}' && c.is_alphanumeric()) || is_emoji
}

/// The length of the `&amp;` that `text` begins with. A careless converter leaves them in.
fn entity(text: &str) -> Option<usize> {
    let length = text.bytes().take(8).position(|byte| byte == b';')?;
    let name = &text[1..length];
    (name
        .bytes()
        .all(|it| it.is_ascii_alphanumeric() || it == b'#'))
    .then_some(length + 1)
}

/// The length of the link that `text` begins with.
fn link(text: &str) -> Option<usize> {
    let ends = |c: char| c.is_whitespace() || "<>()[]\"".contains(c);
    (SCHEMES.iter().any(|scheme| text.starts_with(scheme)))
        .then(|| text.find(ends).unwrap_or(text.len()))
}

fn is_rest_of(link: &str, text: &str, ours: &HashSet<&str>) -> bool {
    if link.is_empty() || text.is_empty() || text.contains(' ') {
        return false;
    }
    let (start, whole) = (
        MailToken::strip_from(link),
        MailToken::strip_from(&[link, text].concat()),
    );
    let ends_token = whole.ends_with('…') && !start.ends_with('…');
    let is_odd = text.contains(|c: char| c.is_ascii_digit() || "/%=>".contains(c));
    ends_token || ours.contains(&*whole) || is_odd || text.len() > LONGEST_WORD
}

fn bracketed(text: &str) -> Option<&str> {
    let near = &text[..text.floor_char_boundary(MOST_PLACEHOLDER_BYTES)];
    Some(near.strip_prefix(['[', '<'])?.split_once([']', '>'])?.0)
}

/// The length of the stand-in for a picture that `text` begins with, such as `[image: map.png]`.
pub fn placeholder(text: &str) -> Option<usize> {
    let inner = bracketed(text)?;
    let name = inner.to_lowercase();
    let is_file = PICTURES.iter().any(|it| name.ends_with(it)) && !name.contains("://");
    (is_file || name.starts_with("image:") || name.starts_with("cid:")).then_some(inner.len() + 2)
}

/// The length of the `[1]` that `text` begins with.
pub fn footnote(text: &str) -> Option<usize> {
    bracketed(text).and_then(|inner| inner.parse::<u16>().ok().map(|_| inner.len() + 2))
}
