//! Reads the sender's own lines as one kind of request, and refuses what is ambiguous.

use super::classifier::{LineClassifier, doubt, quoted};
use super::command::message;
use super::own_text::{OwnText, in_quotation};
use super::replied_to::RepliedTo;
use super::request::{ParsedRequest, Request};
use super::small_talk::{is_afterthought, is_postscript, words};
use crate::engine::Refusal;
use crate::service::mail::MailToken;

/// How many words a greeting can have.
const GREETING_WORDS: usize = 4;

/// So much of a token is not in a letter by chance.
const TOKEN_PIECE: usize = 12;

/// One mail as it is being read.
pub(super) struct RequestParser<'a> {
    pub replied_to: &'a RepliedTo<'a>,
    pub classifier: LineClassifier<'a>,
    pub own_text: &'a OwnText,
    pub lines: Vec<&'a str>,
    /// Each with the number of its line.
    pub commands: Vec<(usize, Request)>,
}

impl RequestParser<'_> {
    pub fn orders(&self) -> Result<ParsedRequest, Refusal> {
        let extracted = self.classifier.extract_orders(&self.lines)?;
        if !extracted.orders.is_empty() {
            self.check_second_thoughts(extracted.unclear.as_deref())?;
        }
        Ok(self.understood(Request::Orders(extracted.orders), extracted.passed_over))
    }

    /// A command that is not a message, on line `at`.
    pub fn command(&self, at: usize, request: &Request) -> Result<ParsedRequest, Refusal> {
        let mut others = self.lines.clone();
        others[at] = "";
        let extracted = self.classifier.extract_orders(&others)?;
        if self.commands.len() > 1 || !extracted.orders.is_empty() {
            return Err(one_thing(self.lines[at]));
        }
        // People give their reasons for these, and each can be undone.
        if !matches!(request, Request::Help | Request::Status) {
            self.check_second_thoughts(
                others[at..]
                    .iter()
                    .copied()
                    .find(|it| is_afterthought(it) && !self.classifier.names.is_courtesy(it)),
            )?;
        }
        Ok(self.understood(request.clone(), extracted.passed_over))
    }

    fn check_second_thoughts(&self, unclear: Option<&str>) -> Result<(), Refusal> {
        let names = self.classifier.names;
        let is_meant = |line: &&str| {
            is_afterthought(line) || names.is_own_doubt(line) || self.classifier.is_order(line)
        };
        if let Some(line) = unclear.or(self
            .own_text
            .doubtful_signature()
            .into_iter()
            .find(is_meant))
        {
            return Err(doubt(line, "may change what you mean, and was not understood").hint(
                "If it changes nothing, send the rest again without it. Nobody else reads such a line: \
                 to write to players, send “letter to …” or “post” in a mail of its own. \
                 If it is part of your signature, put a line with only “--” above that.",
            ));
        }
        let misplaced_lines = self
            .own_text
            .misplaced_lines()
            .find(|line| is_postscript(line));
        misplaced_lines.map_or(Ok(()), |line| Err(in_quotation(line)))
    }

    fn understood(&self, request: Request, mut passed_over: Vec<String>) -> ParsedRequest {
        passed_over.extend(self.own_text.ignored_lines());
        let unread = self.own_text.quotation().filter(|(_, is_read)| !is_read);
        ParsedRequest {
            request,
            passed_over,
            quotation: unread.map(|(line, _)| line.to_owned()),
        }
    }

    /// The message that line `at` addresses, and may begin.
    pub fn addressed(
        &self,
        at: usize,
        to: &[String],
        start: &str,
    ) -> Result<ParsedRequest, Refusal> {
        let greeting = self.greeting(at).ok_or_else(|| one_thing(self.lines[at]))?;
        let may_be_private = self.replied_to.is_private || !greeting.is_empty();
        if to.is_empty() && !start.is_empty() && may_be_private {
            return Err(doubt(self.lines[at], "may be meant for everyone, or may not").hint(
                "For the public thread, put “post” alone on the first line. For a letter, put “letter to” and the seats there.",
            ));
        }
        // What follows a second address is not meant for the readers of the first.
        let addresses = |it: &&(usize, Request)| matches!(&it.1, Request::Message { to, .. } if it.0 > at && !to.is_empty() && self.replied_to.seats_named(to).is_some());
        if let Some((second, _)) = self.commands.iter().find(addresses) {
            return Err(one_thing(self.lines[*second]));
        }
        // A line of ours that was garbled on the way must not reach new readers.
        if let Some(line) = self.own_text.inserted() {
            return Err(in_quotation(line));
        }
        let mut understood = self.message(to.to_vec(), start, at + 1)?;
        understood.passed_over.splice(..0, greeting);
        Ok(understood)
    }

    /// A message of `start`, and of all that was written from line `from` on.
    pub fn message(
        &self,
        to: Vec<String>,
        start: &str,
        from: usize,
    ) -> Result<ParsedRequest, Refusal> {
        let body = self.own_text.body(from)?;
        let text = MailToken::strip_from(&format!("{start}\n{}", body.text));
        if self
            .replied_to
            .token
            .is_some_and(|token| has_piece_of(&text, token))
        {
            return Err(Refusal::new(
                "Your words have part of your reply code in them, which nobody else may see",
            )
            .hint("Send them again without it."));
        }
        Ok(ParsedRequest {
            request: message(to, &text),
            passed_over: body.left_out,
            quotation: self.own_text.quotation().map(|(line, _)| line.to_owned()),
        })
    }

    /// What stands above line `at`, if that is a greeting and no more.
    pub fn greeting(&self, at: usize) -> Option<Vec<String>> {
        let said = Vec::from_iter(
            self.lines[..at]
                .iter()
                .copied()
                .filter(|line| !line.is_empty()),
        );
        match said[..] {
            [] => Some(Vec::new()),
            [line]
                if words(line).len() <= GREETING_WORDS
                    && self.classifier.is_talk(line)
                    && !self.classifier.names.is_doubtful(line) =>
            {
                Some(vec![line.to_owned()])
            }
            _ => None,
        }
    }
}

/// A token that a mail program has broken over two lines is not found whole.
fn has_piece_of(text: &str, token: &MailToken) -> bool {
    let (letters, token) = (words(text).concat(), token.expose());
    (0..=token.len() - TOKEN_PIECE).any(|at| letters.contains(&token[at..at + TOKEN_PIECE]))
}

fn one_thing(command: &str) -> Refusal {
    Refusal::new(format!(
        "{} is a command, and needs a mail of its own",
        quoted(command.trim())
    ))
    .hint("One mail does one thing. Put the command on its first line.")
}
