//! A reply to a letter is a letter to the same parties. If it may be meant as anything else, it goes
//! to nobody.

use super::phrases::has;
use super::request::{Reading, Request, Understood};
use super::sieve::doubt;
use super::talk::words;
use crate::engine::{Refusal, list};

/// How the commands begin.
const COMMAND_WORDS: &str = "post letter status away vote";
/// They may stand before the name of whom a letter is for.
const ADDRESSING: &str = "letter message note mail write send for to the dear hi hello";

pub fn understand(reading: &Reading) -> Result<Understood, Refusal> {
    let (answered, lines) = (reading.answered, &reading.lines);
    for (at, command) in &reading.commands {
        let (line, above) = (lines[*at], reading.greeting(*at));
        let is_unclear = match command {
            Request::Message { to, body } if to.is_empty() => above.is_some() || body.is_empty(),
            Request::Message { to, body } => {
                let seats = answered.seats_named(to);
                // "Letter to Sweden:" can also head a draft that is shown to France.
                let is_plain = above == Some(Vec::new()) && !line.contains(':');
                if (above.is_some() && seats == Some(answered.parties))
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
    if let Some(line) = reading
        .sieve
        .find_order(lines)
        .or_else(|| reading.sieve.find_order(&reading.written.mottoes()))
    {
        return Err(unclear(reading, line, "an order"));
    }
    let first = lines.iter().find(|line| !line.is_empty());
    if let Some(line) =
        first.filter(|line| is_like_a_command(line) || addresses_others(reading, line))
    {
        return Err(unclear(reading, line, "a command"));
    }
    reading.message(answered.names_of(answered.parties), "", 0)
}

/// Whether all but line `at` is a greeting or a signature.
fn is_alone(reading: &Reading, at: usize) -> bool {
    let names = reading.sieve.names;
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
fn addresses_others(reading: &Reading, line: &str) -> bool {
    let words = words(line.split([':', ',']).next().unwrap_or_default());
    let lead = words
        .iter()
        .take_while(|word| has(ADDRESSING, word))
        .count();
    let (answered, name) = (reading.answered, words[lead..].join(" "));
    let is_whole = |seat| {
        answered.rules.seats().iter().any(|info| {
            info.seat == seat
                && (info.id == name || super::talk::words(&info.name) == words[lead..])
        })
    };
    let seats = answered
        .seats_named(std::slice::from_ref(&name))
        .filter(|_| lead > 0);
    seats.is_some_and(|seats| {
        seats
            .iter()
            .any(|seat| is_whole(seat) && !answered.parties.contains(seat))
    })
}

fn unclear(reading: &Reading, line: &str, what: &str) -> Refusal {
    let parties = reading.answered.names_of(reading.answered.parties);
    let predicate =
        format!("reads as {what}, but you replied to a letter, so it was sent to nobody");
    doubt(line, &predicate).hint(format!(
        "To give it as {what}, send it again in reply to this mail. To send it to {} as a letter, \
         do the same with “letter to {}” on a line above it.",
        list(&parties, "and"),
        parties.join(", ")
    ))
}
