//! Finds the order in a line that also has a list number, quotation marks or a polite phrase.

use super::phrases::{ASSENTS, COURTESIES, FILLERS, has, has_any};
use super::small_talk::{SenderNames, without_phrases, words};
use crate::engine::QUOTES;

const BULLETS: [char; 14] = [
    '-', '–', '—', '*', '+', '•', '·', '◦', '▪', '●', '○', '■', '§', '\u{f0b7}',
];
const EMPHASIS: [char; 6] = ['*', '_', '`', '\'', '‘', '’'];
/// What may stand between an order and a courtesy.
const SEPARATORS: [char; 9] = [',', '.', '!', ';', ':', '-', '–', '—', '('];
/// How many words a courtesy on an order's line can have.
const MOST_WORDS: usize = 8;

/// `line` without its bullet or number.
pub fn unlisted(line: &str) -> &str {
    let line = line.trim();
    let rest = line.trim_start_matches('(');
    let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = match rest.len() - after_digits.len() {
        1 | 2 => after_digits
            .strip_prefix(['.', ')', ':', '\t'])
            .or(after_digits.trim_start().strip_prefix(['-', '–'])),
        // A letter counts too, and Word's bullet of the second level is an "o".
        0 => (rest.strip_prefix(|c: char| c.is_ascii_alphabetic()))
            .and_then(|it| it.strip_prefix([')', '\t']).or(it.strip_prefix(". "))),
        _ => None,
    };
    let rest = numbered
        .map(|it| it.trim_start_matches(')'))
        .or(line.strip_prefix(BULLETS));
    rest.map(str::trim_start)
        .filter(|it| !it.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
        .unwrap_or(line)
}

/// The part of `line` that `accepts`, if the rest is only courtesy.
pub fn within<'a>(
    line: &'a str,
    names: &SenderNames,
    accepts: impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let line = unwrapped(unlisted(line));
    let starts = word_starts(line)
        .take(MOST_WORDS)
        .filter(|&at| is_lead(&line[..at]));
    [0].into_iter().chain(starts).find_map(|start| {
        let line = &line[start..];
        let mut ends = Vec::from_iter(word_starts(line));
        ends.drain(..ends.len().saturating_sub(MOST_WORDS));
        let heads = ends.iter().filter(|&&at| is_tail(&line[at..], names));
        let heads = heads.map(|&at| line.split_at(at));
        // After a comma, "best" is no name cut short. Without one, it may be.
        let is_set_off = |(head, tail): &(&str, &str)| {
            (head.trim_end().ends_with(SEPARATORS) && !names.are_all_of(tail))
                || has_any("please thanks thank", &words(tail)[..1])
        };
        let (set_off, others): (Vec<_>, Vec<_>) = heads.partition(is_set_off);
        let head = |(head, _): (&'a str, &str)| {
            head.trim_end_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        };
        let candidates = set_off
            .into_iter()
            .map(head)
            .chain([line])
            .chain(others.into_iter().map(head));
        candidates.map(unwrapped).find(|it| accepts(it))
    })
}

/// Where each word but the first begins, with any quote that opens it.
fn word_starts(line: &str) -> impl Iterator<Item = usize> {
    let pairs = line.chars().zip(line.char_indices().skip(1));
    let opens = |c: char| c.is_alphanumeric() || QUOTES.contains(&c);
    let parts = |c: char| c.is_whitespace() || matches!(c, ',' | '(');
    pairs
        .filter(move |&(before, (_, c))| parts(before) && opens(c))
        .map(|(_, (at, _))| at)
}

/// Such as "Thanks!" or "My orders:". With a name or "please", the order may be asked of a rival.
fn is_lead(text: &str) -> bool {
    let words = without_phrases(text);
    let is_listed = |word: &String| {
        [COURTESIES, ASSENTS, FILLERS]
            .iter()
            .any(|list| has(list, word))
    };
    text.trim_end().ends_with(SEPARATORS)
        && (has_any(COURTESIES, &words) || has_any(ASSENTS, &words))
        && words.iter().all(is_listed)
        && !has_any("please pls bitte svp", &words)
}

fn is_tail(text: &str, names: &SenderNames) -> bool {
    let words = without_phrases(text);
    let opens = words
        .iter()
        .find(|word| !has("many much kind warm viele vielen muchas", word));
    let is_courtesy = opens.is_some_and(|word| has(COURTESIES, word)) && names.is_courtesy(text);
    (is_courtesy || names.are_all_of(text)) && !text.contains(QUOTES) && !text.contains('?')
}

/// Without the quotes or the marks of emphasis around all of it.
fn unwrapped(text: &str) -> &str {
    let stripped = text
        .trim()
        .trim_start_matches(EMPHASIS)
        .trim_end_matches(EMPHASIS);
    let inner = stripped
        .strip_prefix(QUOTES)
        .and_then(|it| it.trim_end_matches(['.', '!', ',']).strip_suffix(QUOTES));
    inner.unwrap_or(stripped).trim()
}
