//! A reply to a letter is a letter to the same parties. If it may be meant as anything else, it goes
//! to nobody.

use super::classifier::doubt;
use super::phrases::has;
use super::request::{ParsedRequest, Request};
use super::request_parser::RequestParser;
use super::small_talk::words;
use crate::engine::{Refusal, list};

/// How the commands begin.
const COMMAND_WORDS: &str = "post letter status away vote";
/// They may stand before the name of whom a letter is for.
const ADDRESSING: &str = "letter message note mail write send for to the dear hi hello";

pub fn parse_request(reading: &RequestParser) -> Result<ParsedRequest, Refusal> {
    let (replied_to, lines) = (reading.replied_to, &reading.lines);
    for (at, command) in &reading.commands {
        let (line, above) = (lines[*at], reading.greeting(*at));
        let is_unclear = match command {
            Request::Message { to, body } if to.is_empty() => above.is_some() || body.is_empty(),
            Request::Message { to, body } => {
                let seats = replied_to.seats_named(to);
                // "Letter to Sweden:" can also head a draft that is shown to France.
                let is_plain = above == Some(Vec::new()) && !line.contains(':');
                if (above.is_some() && seats == Some(replied_to.parties))
                    || (is_plain && seats.is_some())
                {
                    return reading.addressed(*at, to, body);
                }
                above.is_some() || seats.is_some()
            }
            _ if is_alone(reading, *at) => return reading.command(*at, command),
            // Within a letter, "Help!" is a plea.
            _ => !line.ends_with(['!', '?']),
        };
        if is_unclear {
            return Err(unclear(reading, line, "a command"));
        }
    }
    if let Some(line) = reading.classifier.find_order(lines).or_else(|| {
        reading
            .classifier
            .find_order(&reading.own_text.doubtful_signature())
    }) {
        return Err(unclear(reading, line, "an order"));
    }
    let first = lines.iter().find(|line| !line.is_empty());
    if let Some(line) =
        first.filter(|line| is_like_a_command(line) || addresses_others(reading, line))
    {
        return Err(unclear(reading, line, "a command"));
    }
    reading.message(replied_to.names_of(replied_to.parties), "", 0)
}

/// Whether all but line `at` is a greeting or a signature.
fn is_alone(reading: &RequestParser, at: usize) -> bool {
    let names = reading.classifier.names;
    let mut others = reading
        .lines
        .iter()
        .enumerate()
        .filter(|(other, line)| *other != at && !line.is_empty());
    others.all(|(_, line)| {
        names.is_courtesy(line) || names.is_like_a_name(line) || names.is_contact(line)
    })
}

/// Such as "away for a week" or "Post this to all:", but not "Away with Sweden!"
fn is_like_a_command(line: &str) -> bool {
    words(line)
        .first()
        .is_some_and(|word| has(COMMAND_WORDS, word))
        && (line.starts_with(char::is_lowercase) || line.ends_with(':'))
}

/// Such as "Dear Sweden," in reply to France.
fn addresses_others(reading: &RequestParser, line: &str) -> bool {
    let words = words(line.split([':', ',']).next().unwrap_or_default());
    let lead = words
        .iter()
        .take_while(|word| has(ADDRESSING, word))
        .count();
    let (replied_to, name) = (reading.replied_to, words[lead..].join(" "));
    let is_whole = |seat| {
        replied_to.rules.seats().iter().any(|info| {
            info.seat == seat
                && (info.id == name || super::small_talk::words(&info.name) == words[lead..])
        })
    };
    let seats = replied_to
        .seats_named(std::slice::from_ref(&name))
        .filter(|_| lead > 0);
    seats.is_some_and(|seats| {
        seats
            .iter()
            .any(|seat| is_whole(seat) && !replied_to.parties.contains(seat))
    })
}

fn unclear(reading: &RequestParser, line: &str, what: &str) -> Refusal {
    let parties = reading.replied_to.names_of(reading.replied_to.parties);
    let predicate =
        format!("reads as {what}, but you replied to a letter, so it was sent to nobody");
    doubt(line, &predicate).hint(format!(
        "To give it as {what}, send it again in reply to this mail. To send it to {} as a letter, \
         do the same with “letter to {}” on a line above it.",
        list(&parties, "and"),
        parties.join(", ")
    ))
}
