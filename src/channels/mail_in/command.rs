//! The commands that a mail can give in place of orders.

use super::Request;
use super::order_line;
use super::small_talk::{SenderNames, words};

/// A command is a whole line. Only a colon can begin a message on the same one.
pub fn read(line: &str, names: &SenderNames) -> Option<Request> {
    let whole = parse(line).filter(|it| matches!(it, Request::Message { .. }));
    let is_plain =
        |text: &str| parse(text).is_some_and(|it| !matches!(it, Request::Message { .. }));
    whole.or_else(|| parse(order_line::within(line, names, is_plain)?))
}

fn parse(line: &str) -> Option<Request> {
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
    let listed = words.splitn(2, |word| word == "to").nth(1);
    let names = listed.unwrap_or_default().split(|word| word == "and");
    let names = Vec::from_iter(
        names
            .map(|name| name.join(" "))
            .filter(|name| !name.is_empty()),
    );
    if names.is_empty() {
        vec![String::new()]
    } else {
        names
    }
}

pub fn message(to: Vec<String>, body: &str) -> Request {
    let body = body.trim().to_owned();
    Request::Message { to, body }
}
