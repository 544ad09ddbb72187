//! The sender's own text in a reply, without the quotation: as lines of orders, or as a letter's body.

use super::classifier::{STROKE, quoted};
use super::quotes::{self, LineSource, SourcedLine, placeholder};
use super::signature::{self, TextPart};
use super::small_talk::{SenderNames, is_small_print, words};
use super::{Mail, RepliedTo};
use crate::engine::Refusal;
use crate::service::mail::MailToken;

/// The most that a sender can write, besides what is quoted.
const MAX_OWN_LINES: usize = 300;
const MAX_OWN_CHARS: usize = 20_000;
/// Apple Mail leaves this where a picture was.
pub const OBJECT: char = '\u{fffc}';

const WRITE_ABOVE: &str = "Reply again with all your words above the quotation, or delete it.";

pub struct OwnText {
    pub pieces: Vec<SourcedLine>,
    /// One for each piece.
    pub parts: Vec<TextPart>,
}

/// The words of a letter or a post, and the writer's lines that are not among them.
pub struct MessageText {
    pub text: String,
    pub left_out: Vec<String>,
}

impl OwnText {
    /// From the plain text. Some programs run lines together there, and none shows what is struck
    /// out, so the HTML is read in its place if it has the same letters and knows better.
    pub fn read(mail: &Mail, replied_to: &RepliedTo, names: &SenderNames) -> Result<Self, Refusal> {
        let plain = Self::of(&mail.text()?, mail, replied_to, names)?;
        let rich =
            (mail.rich_text()).and_then(|text| Self::of(&text, mail, replied_to, names).ok());
        let is_better = |rich: &Self| {
            let [rich, plain] = [rich, &plain].map(|it| it.all().join("\n"));
            let count = |text: &str| {
                text.split_whitespace()
                    .filter(|it| it.contains(char::is_alphabetic))
                    .count()
            };
            words(&rich).concat() == words(&plain).concat()
                && (count(&rich) > count(&plain) || rich.contains(STROKE))
        };
        Ok(rich.filter(is_better).unwrap_or(plain))
    }

    /// From `text`, which is one of the mail's bodies.
    pub fn of(
        text: &str,
        mail: &Mail,
        replied_to: &RepliedTo,
        names: &SenderNames,
    ) -> Result<Self, Refusal> {
        let mut pieces = quotes::attribute(text, mail, replied_to)?;
        let own = || {
            pieces
                .iter()
                .filter(|it| matches!(it.source, LineSource::Writer | LineSource::Stray))
        };
        let chars: usize = own().map(|piece| piece.text.chars().count()).sum();
        if own().filter(|it| !it.text.trim().is_empty()).count() > MAX_OWN_LINES
            || chars > MAX_OWN_CHARS
        {
            return Err(Refusal::new(format!(
                "Besides what it quotes, a mail can have at most {MAX_OWN_LINES} lines and {MAX_OWN_CHARS} characters"
            )));
        }
        let has_pictures = mail.has_pictures();
        for piece in pieces
            .iter_mut()
            .filter(|it| it.source == LineSource::Writer)
        {
            let text = without_placeholders(&piece.text);
            if has_pictures || text.trim().is_empty() {
                piece.text = text;
            }
        }
        let lines = Vec::from_iter(
            pieces
                .iter()
                .map(|it| if it.is_own() { &*it.text } else { "" }),
        );
        let quotation = pieces.iter().position(|it| it.source != LineSource::Writer);
        let parts = signature::parts(&lines, quotation.unwrap_or(lines.len()), names);
        Ok(Self { pieces, parts })
    }

    fn with_parts(&self) -> impl Iterator<Item = (&SourcedLine, TextPart)> {
        self.pieces.iter().zip(self.parts.iter().copied())
    }

    /// The lines that can be orders or commands. An empty one stands for each of the others.
    pub fn lines(&self) -> Vec<&str> {
        let lines = self.with_parts();
        Vec::from_iter(lines.map(|(piece, part)| {
            if piece.is_own() && part == TextPart::Words {
                piece.text.trim()
            } else {
                ""
            }
        }))
    }

    /// The writer's other lines.
    pub fn ignored_lines(&self) -> Vec<String> {
        let trimmed = self
            .with_parts()
            .filter(|(piece, part)| *part != TextPart::Words || piece.source == LineSource::Stray);
        shown(trimmed.map(|(piece, _)| piece))
    }

    /// The lines that stand where a signature does, and are not plainly one.
    pub fn doubtful_signature(&self) -> Vec<&str> {
        let doubtful_signature = self
            .with_parts()
            .filter(|(_, part)| *part == TextPart::DoubtfulSignature);
        doubtful_signature
            .map(|(piece, _)| piece.text.trim())
            .collect()
    }

    /// The first of the writer's lines that has an unmarked quotation on both sides.
    pub fn inserted(&self) -> Option<&str> {
        let is_quoted = |it: &SourcedLine| it.source == LineSource::Quotation && !it.is_marked;
        let (first, last) = (
            self.pieces.iter().position(is_quoted)?,
            self.pieces.iter().rposition(is_quoted)?,
        );
        let own = self.pieces[first..last].iter().filter(|it| it.is_own());
        own.map(|it| it.text.trim()).find(|it| !it.is_empty())
    }

    /// What was typed into the quotation, or under an attribution with nothing of ours.
    pub fn misplaced_lines(&self) -> impl Iterator<Item = &str> {
        let pieces = self
            .pieces
            .iter()
            .filter(|it| matches!(it.source, LineSource::Stray | LineSource::Unknown));
        pieces
            .map(|it| it.text.trim_start_matches(['>', ' ']).trim())
            .filter(|it| !it.is_empty())
    }

    /// Everything that the writer may have typed.
    pub fn all(&self) -> Vec<String> {
        shown(
            self.pieces
                .iter()
                .filter(|it| matches!(it.source, LineSource::Writer | LineSource::Stray)),
        )
    }

    /// Where the first quotation begins, and whether all of them could be looked through.
    pub fn quotation(&self) -> Option<(&str, bool)> {
        let first = self.pieces.iter().find(|it| {
            it.source != LineSource::Writer
                && it.source != LineSource::Pasted
                && !it.text.trim().is_empty()
        })?;
        let is_unread =
            |it: &SourcedLine| matches!(it.source, LineSource::Unchecked | LineSource::Unknown);
        Some((first.text.trim(), !self.pieces.iter().any(is_unread)))
    }

    /// Each mail of ours has two tokens and its small print, and nobody types those.
    pub fn check_for_copy(&self) -> Result<(), Refusal> {
        let own = self.pieces.iter().filter(|it| it.is_own());
        let text = Vec::from_iter(own.map(|it| &*it.text)).join("\n");
        let tokens = MailToken::find_in(&text);
        if tokens.iter().any(|token| *token != tokens[0]) || quotes::has_small_print(&text) {
            return Err(
                Refusal::new("Your words cannot be told from those of our mail").hint(WRITE_ABOVE),
            );
        }
        Ok(())
    }

    /// The message that begins at line `from`. It is refused if any of it may be missing.
    pub fn body(&self, from: usize) -> Result<MessageText, Refusal> {
        let misplaced_lines = Vec::from_iter(self.misplaced_lines());
        if let Some(line) = misplaced_lines
            .first()
            .filter(|_| !is_small_print(&misplaced_lines.join(" ")))
        {
            return Err(in_quotation(line));
        }
        let keeps_pasted = self.keeps_pasted(from)?;
        let (mut lines, mut left_out) = (Vec::new(), Vec::new());
        for (piece, part) in self.with_parts().skip(from) {
            let text = piece.text.trim_end();
            let is_kept = match piece.source {
                LineSource::Writer => part != TextPart::Signature,
                LineSource::Pasted => keeps_pasted,
                _ => false,
            };
            if is_kept && !text.trim().is_empty() {
                lines.push(text);
            } else if lines.last().is_some_and(|last| !last.is_empty()) {
                lines.push("");
            }
            left_out.extend(
                (!is_kept && matches!(piece.source, LineSource::Writer | LineSource::Pasted))
                    .then_some(piece),
            );
        }
        Ok(MessageText {
            text: lines.join("\n"),
            left_out: shown(left_out.into_iter()),
        })
    }

    /// Whether our own lines were copied into a message on purpose, or are what is left of a quotation.
    fn keeps_pasted(&self, from: usize) -> Result<bool, Refusal> {
        let said = self
            .with_parts()
            .skip(from)
            .filter(|(it, part)| *part != TextPart::Signature && !it.text.trim().is_empty());
        let said = Vec::from_iter(said.map(|(piece, _)| piece));
        let is_pasted = |it: &&SourcedLine| it.source == LineSource::Pasted;
        let (Some(first), Some(last)) = (
            said.iter().position(is_pasted),
            said.iter().rposition(is_pasted),
        ) else {
            return Ok(false);
        };
        let pasted =
            Vec::from_iter(said.iter().copied().filter(is_pasted).map(|it| &*it.text)).join("\n");
        let has_code = !MailToken::find_in(&pasted).is_empty() || quotes::has_small_print(&pasted);
        let (above, below) = (&said[..first], &said[last + 1..]);
        if !has_code && (first == last || below.iter().any(|it| it.source != LineSource::Writer)) {
            return Ok(true);
        }
        let is_introduced = above
            .last()
            .is_some_and(|it| it.is_own() && it.text.trim_end().ends_with(':'));
        let is_amid =
            above.iter().any(|it| it.is_own()) && said[first..].iter().any(|it| it.is_own());
        if !has_code && (is_introduced || is_amid) {
            let reason = format!(
                "{} is from our mail, and may or may not be meant as part of yours",
                quoted(said[first].text.trim())
            );
            return Err(Refusal::new(reason)
                .hint("Delete it, or reply again and leave the quotation under your words."));
        }
        Ok(false)
    }
}

impl SourcedLine {
    /// Whether the writer typed it, and not as a quotation.
    pub fn is_own(&self) -> bool {
        self.source == LineSource::Writer && !self.is_marked
    }
}

pub fn in_quotation(line: &str) -> Refusal {
    Refusal::new(format!(
        "{} stands in the quotation, but does not seem to be from our mail",
        quoted(line)
    ))
    .hint(WRITE_ABOVE)
}

fn shown<'a>(pieces: impl Iterator<Item = &'a SourcedLine>) -> Vec<String> {
    let lines = pieces.map(|piece| piece.text.trim());
    let lines = lines.filter(|line| !line.is_empty() && !signature::is_delimiter(line));
    lines.map(str::to_owned).collect()
}

fn without_placeholders(mut rest: &str) -> String {
    let mut kept = String::new();
    while let Some(c) = rest.chars().next() {
        let skipped = placeholder(rest);
        kept.extend((skipped.is_none() && c != OBJECT).then_some(c));
        rest = &rest[skipped.unwrap_or(c.len_utf8())..];
    }
    kept
}
