//! Turns a mail into a request: a letter, a command or orders.

use super::classifier::LineClassifier;
use super::command;
use super::own_text::OwnText;
use super::replied_to::RepliedTo;
use super::request::{ParsedRequest, Request};
use super::request_parser::RequestParser;
use super::{Mail, letter_reply};
use crate::engine::Refusal;

pub fn parse_request(mail: &Mail, replied_to: &RepliedTo) -> Result<ParsedRequest, Refusal> {
    let names = &replied_to.names(mail);
    let own_text = &OwnText::read(mail, replied_to, names)?;
    own_text.check_for_copy()?;
    let lines = own_text.lines();
    let commands = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.is_empty());
    let reading = RequestParser {
        replied_to,
        classifier: LineClassifier::new(replied_to.rules, names),
        own_text,
        commands: Vec::from_iter(
            commands.filter_map(|(at, line)| Some((at, command::read(line, names)?))),
        ),
        lines,
    };
    if !replied_to.parties.is_empty() {
        return letter_reply::parse_request(&reading);
    }
    match reading.commands.first() {
        Some((at, Request::Message { to, body })) => reading.addressed(*at, to, body),
        Some((at, request)) => reading.command(*at, request),
        None => reading.orders(),
    }
}
