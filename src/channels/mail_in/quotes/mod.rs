//! Separates a reply's own text from what it quotes. Pure.
//!
//! We store what we sent, so `matcher` compares the reply with the `original`, `line` by line. A mail
//! that is not stored is recognised by its `boilerplate`. `marked` decides the rest of what is behind
//! `>` marks. Only the `attribution` above a quotation is a guess.

mod attribution;
mod boilerplate;
mod line;
mod marked;
mod matcher;
mod original;
mod source;

pub use attribution::Correspondent;
use attribution::{Attribution, Correspondents};
use boilerplate::Boilerplate;
pub use boilerplate::has_small_print;
use line::ReplyLine;
pub use line::placeholder;
use original::Original;
pub use source::{LineSource, SourcedLine};

use super::{Mail, RepliedTo};
use crate::engine::Refusal;

/// With all that it quotes.
const MAX_LINES: usize = 50_000;
/// More than any chain of replies has.
const MAX_ATTRIBUTIONS: usize = 1000;

/// Each line of `text`, which is a body of `mail`, with its source.
pub fn attribute(
    text: &str,
    mail: &Mail,
    replied_to: &RepliedTo,
) -> Result<Vec<SourcedLine>, Refusal> {
    let too_long = || {
        Refusal::new("Your mail quotes too much to be read")
            .hint("Reply again, and delete what is quoted.")
    };
    if text.lines().nth(MAX_LINES).is_some() {
        return Err(too_long());
    }
    let text = &boilerplate::with_headlines_apart(text);
    let lines = &ReplyLine::all(text, replied_to.sent.map_or("", |sent| &sent.text));
    let boilerplate = &Boilerplate::new(replied_to.game, replied_to.title, replied_to.seat);
    let parties = Correspondents {
        us: mail.recipient(),
        writer: mail.writer(),
        subject: &boilerplate.subject,
    };
    let attributions = &attribution::find_all(lines, &parties);
    if attributions.len() > MAX_ATTRIBUTIONS {
        return Err(too_long());
    }
    let (token, original) = (replied_to.token, replied_to.sent.map(Original::new));
    let is_on_record = original.is_some();
    let mut sources =
        matcher::QuoteMatcher::new(lines, attributions, boilerplate, (token, original)).sources();
    marked::MarkedBlocks {
        lines,
        attributions,
        parties: &parties,
        boilerplate,
        token,
        is_on_record,
    }
    .settle(&mut sources);
    fill_gaps(lines, &mut sources);
    add_attributions(lines, attributions, &mut sources);
    let pieces = lines.iter().zip(sources).map(|(line, source)| SourcedLine {
        source,
        is_marked: line.is_marked(),
        text: line.text.to_owned(),
    });
    Ok(pieces.collect())
}

/// A rule, a link or a picture has no letters to know it by. It is ours if our lines are around it,
/// or if it is the underlining or the link of one.
fn fill_gaps(lines: &[ReplyLine], sources: &mut [LineSource]) {
    let keyed = Vec::from_iter((0..lines.len()).filter(|&at| !lines[at].key.is_empty()));
    for (index, &upper) in keyed.iter().enumerate() {
        let source = sources[upper];
        if lines[upper].is_marked() || !matches!(source, LineSource::Quotation | LineSource::Pasted)
        {
            continue;
        }
        let lower = keyed.get(index + 1).copied();
        let gap = upper + 1..lower.unwrap_or(lines.len());
        let is_appended = |at: &usize| {
            lines[*at].ends_link || lines[*at].content.starts_with(['=', '-', '<', '('])
        };
        let length = match lower.is_some_and(|lower| sources[lower] == source) {
            true => gap.len(),
            false => gap.take_while(is_appended).count(),
        };
        sources[upper + 1..][..length].fill(source);
    }
}

/// Takes the lines just above each quotation that look like its attribution or a divider.
fn add_attributions(lines: &[ReplyLine], attributions: &[Attribution], sources: &mut [LineSource]) {
    let mut quotation = None;
    for at in (0..lines.len()).rev() {
        let content = lines[at].content;
        if sources[at] != LineSource::Writer {
            quotation = Some(at);
        } else if let Some(below) = quotation.filter(|_| !content.is_empty()) {
            let is_second = sources[below] == LineSource::Attribution;
            let is_own = |it: &&Attribution| {
                let is_unclaimed = sources[it.lines.clone()]
                    .iter()
                    .all(|it| *it == LineSource::Writer);
                is_unclaimed && (!is_second || (it.names_us && !it.is_of_writer))
            };
            let mut found = attributions.iter().filter(|it| it.lines.end == at + 1);
            let start = found.find(is_own).map(|it| it.lines.start);
            match start.or(attribution::is_divider(content).then_some(at)) {
                Some(start) => {
                    sources[start..=at].fill(LineSource::Attribution);
                    quotation = Some(at);
                }
                None => quotation = None,
            }
        }
    }
}
