//! What a mail asks for. One mail does one thing.

use super::Mail;
use super::quotes::Written;
use super::sift::{Sieve, quoted, words};
use crate::engine::{Refusal, Ruleset};
use crate::office::mail::MailToken;

/// The most lines of their own that a sender can write.
const MAX_OWN_LINES: usize = 300;
const MAX_OWN_CHARS: usize = 20_000;
/// How many words a greeting can have.
const GREETING_WORDS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Orders(Vec<String>),
    /// With nobody named, it goes to the public thread.
    Message {
        to: Vec<String>,
        body: String,
    },
    Help,
    Status,
    TakeBack,
    Away {
        days: u16,
    },
    Back,
    Vote {
        for_pause: bool,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Understood {
    pub request: Request,
    pub passed_over: Vec<String>,
}

/// `parties` are those who read the letter that is being answered, if one is.
pub fn understand(
    mail: &Mail,
    rules: &dyn Ruleset,
    parties: Option<Vec<String>>,
) -> Result<Understood, Refusal> {
    let sieve = &Sieve::new(rules, mail.sender_name());
    let Written { lines, trimmings } = Written::of(&mail.text()?);
    check_length(&lines)?;
    check_for_copy(&[&lines[..], &trimmings].concat())?;
    let commands = (lines.iter().enumerate()).filter_map(|(at, line)| Some((at, command(line)?)));
    // Within a letter, "Help!" is a plea, unless it is all that there is.
    let is_alone = lines.iter().filter(|line| !line.is_empty()).count() == 1;
    let mut commands = commands.filter(|(_, command)| {
        parties.is_none() || is_alone || matches!(command, Request::Message { .. })
    });
    let mut understood = match (commands.next(), parties.clone()) {
        (Some((at, Request::Message { to, body })), _) => {
            let passed_over = greeting(&lines[..at], &lines[at], sieve)?;
            let body = format!("{body}\n{}", lines[at + 1..].join("\n"));
            Understood {
                request: message(to, &body),
                passed_over,
            }
        }
        (Some((at, request)), _) => {
            let others = [&lines[..at], &[String::new()], &lines[at + 1..]].concat();
            let sifted = sieve.sift(&others)?;
            if commands.next().is_some() || !sifted.orders.is_empty() {
                return Err(one_thing(&lines[at]));
            }
            Understood {
                request,
                passed_over: sifted.passed_over,
            }
        }
        (None, Some(to)) => Understood {
            request: message(to, &lines.join("\n")),
            passed_over: Vec::new(),
        },
        (None, None) => {
            let sifted = sieve.sift(&lines)?;
            Understood {
                request: Request::Orders(sifted.orders),
                passed_over: sifted.passed_over,
            }
        }
    };
    understood.passed_over.extend(trimmings);
    Ok(understood)
}

fn check_length(lines: &[String]) -> Result<(), Refusal> {
    let chars: usize = lines.iter().map(|line| line.chars().count()).sum();
    if lines.len() > MAX_OWN_LINES || chars > MAX_OWN_CHARS {
        return Err(Refusal::new(format!(
            "Besides what it quotes, a mail can have at most {MAX_OWN_LINES} lines and {MAX_OWN_CHARS} characters"
        )));
    }
    Ok(())
}

/// Each mail of ours has two tokens, and its examples must not be taken for orders.
fn check_for_copy(lines: &[String]) -> Result<(), Refusal> {
    let tokens = MailToken::find_in(&lines.join("\n"));
    if tokens.iter().any(|token| *token != tokens[0]) {
        return Err(
            Refusal::new("Your words cannot be told from those of our mail")
                .hint("Reply again, and delete what is quoted."),
        );
    }
    Ok(())
}

/// A command is a whole line. Only a colon can begin a message on the same one.
fn command(line: &str) -> Option<Request> {
    let (head, body) = line.split_once(':').unwrap_or((line, ""));
    let words = words(head);
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let is_question = head.trim_end().ends_with('?');
    Some(match words[..] {
        ["post"] if !is_question => message(Vec::new(), body),
        ["letter", "to", ..] => message(addressees(head), body),
        _ if !body.trim().is_empty() => return None,
        ["help"] => Request::Help,
        ["status"] => Request::Status,
        _ if is_question => return None,
        ["take", "back"] => Request::TakeBack,
        ["away", days, "day" | "days"] | ["away", "for", days, "day" | "days"] => Request::Away {
            days: days.parse().unwrap_or(0),
        },
        ["not", "away"] => Request::Back,
        ["vote", "pause"] => Request::Vote { for_pause: true },
        ["vote", "resume"] => Request::Vote { for_pause: false },
        _ => return None,
    })
}

/// Never none, or the letter would be public.
fn addressees(head: &str) -> Vec<String> {
    let words = words(&head.replace([',', ';', '&'], " and "));
    let listed = words
        .splitn(2, |word| word == "to")
        .nth(1)
        .unwrap_or_default();
    let names = listed
        .split(|word| word == "and")
        .map(|name| name.join(" "));
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    if names.is_empty() {
        vec![String::new()]
    } else {
        names
    }
}

fn message(to: Vec<String>, body: &str) -> Request {
    let body = body.trim().to_owned();
    Request::Message { to, body }
}

/// What stands above `command`, which may be a greeting and no more.
fn greeting(above: &[String], command: &str, sieve: &Sieve) -> Result<Vec<String>, Refusal> {
    let said: Vec<_> = above.iter().filter(|line| !line.is_empty()).collect();
    match said[..] {
        [] => Ok(Vec::new()),
        [line] if words(line).len() <= GREETING_WORDS && sieve.is_talk(line) => {
            Ok(vec![line.clone()])
        }
        _ => Err(one_thing(command)),
    }
}

fn one_thing(command: &str) -> Refusal {
    Refusal::new(format!(
        "{} is a command, and needs a mail of its own",
        quoted(command.trim())
    ))
    .hint("One mail does one thing. Put the command on its first line.")
}
