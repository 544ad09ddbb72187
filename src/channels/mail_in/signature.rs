//! Finds the signature, and what a phone or a mail server added, among a writer's own lines.

use std::ops::Range;

use super::phrases::{PRONOUNS, SMALL_PRINT, has_any};
use super::small_talk::{SenderNames, is_afterthought, is_postscript, is_small_print, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextPart {
    Words,
    /// No part of a letter, and no order.
    Signature,
    /// It stands where a signature does, but may be meant. It is no order, and a letter keeps it.
    DoubtfulSignature,
    /// A disclaimer above the quotation. It means nothing to orders, and a letter keeps it.
    SmallPrint,
}

/// The part that each of `lines` is. Those from `quotation` on stand under the start of one.
pub fn parts(lines: &[&str], quotation: usize, names: &SenderNames) -> Vec<TextPart> {
    let mut parts = vec![TextPart::Words; lines.len()];
    let mut start = 0;
    let mut under_delimiter = None;
    for paragraph in lines.chunk_by(|a, b| a.trim().is_empty() == b.trim().is_empty()) {
        let own = &mut parts[start..start + paragraph.len()];
        for (index, line) in paragraph.iter().enumerate() {
            if is_delimiter(line) {
                under_delimiter = under_delimiter.or(delimited(&lines[start + index..], names));
            }
            own[index] = match under_delimiter {
                _ if line.trim().is_empty() => TextPart::Words,
                Some(TextPart::Signature) if is_speech(line, names) => TextPart::DoubtfulSignature,
                Some(part) => part,
                None => TextPart::Words,
            };
            let follows_footer = index > 0 && names.is_footer(paragraph[index - 1]);
            if names.is_footer(line)
                || (follows_footer && line.contains("://") && names.is_contact(line.trim()))
            {
                own[index] = TextPart::Signature;
            }
        }
        let is_appended = start >= quotation || under_delimiter == Some(TextPart::Signature);
        own[small_print(paragraph)].fill(if is_appended {
            TextPart::Signature
        } else {
            TextPart::SmallPrint
        });
        start += paragraph.len();
    }
    parts
}

pub fn is_delimiter(line: &str) -> bool {
    line.trim() == "--"
}

/// What stands under the `--` that `lines` begin with. People also type that between two thoughts.
fn delimited(lines: &[&str], names: &SenderNames) -> Option<TextPart> {
    let under = lines[1..]
        .iter()
        .map(|line| line.trim())
        .skip_while(|line| line.is_empty());
    let under = Vec::from_iter(under.take_while(|line| !line.is_empty()));
    let identifies = |line: &&str| names.are_all_of(line) || names.is_contact(line);
    let is_exact = lines[0] != "--";
    let is_added = |first: &str| names.is_footer(first) || is_small_print(&under.join(" "));
    let Some(first) = under.first().filter(|first| !is_added(first)) else {
        return Some(TextPart::Signature);
    };
    let signs = names.is_label(first) || names.is_courtesy(first) || identifies(first);
    match (signs, is_exact) {
        (true, _) if is_exact || under.iter().any(identifies) => Some(TextPart::Signature),
        (true, _) | (false, true) => Some(TextPart::DoubtfulSignature),
        (false, false) => None,
    }
}

/// Whether a line of a signature may be more of the letter.
fn is_speech(line: &str, names: &SenderNames) -> bool {
    let line = line.trim();
    let is_sentence = has_any(PRONOUNS, &words(line)) || !names.is_label(line);
    is_sentence && !names.is_contact(line) && !names.is_courtesy(line) && !names.are_all_of(line)
        || is_afterthought(line)
}

/// The lines of a paragraph that are a disclaimer. The writer's own may touch it above or below.
fn small_print(paragraph: &[&str]) -> Range<usize> {
    let opens = |line: &&str| has_any(SMALL_PRINT, &words(line)) && !is_postscript(line);
    let Some(start) = paragraph.iter().position(opens) else {
        return 0..0;
    };
    let goes_on = |pair: &&[&str]| {
        let is_same_sentence = pair[1].starts_with(char::is_lowercase) && !pair[0].ends_with('.');
        is_same_sentence || !is_postscript(pair[1])
    };
    let end = start + 1 + paragraph[start..].windows(2).take_while(goes_on).count();
    if is_small_print(&paragraph[start..end].join(" ")) {
        start..end
    } else {
        0..0
    }
}
