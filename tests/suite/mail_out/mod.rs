//! Mail out, through real SMTP conversations on loopback.

mod addresses;
mod confirming;
mod delivery;
mod notices;
mod reach;
mod refusals;
mod settings;
mod signing;

use serde_json::{Value, json};

use crate::harness::{Mailer, ReceivedMail, Server, Table};

/// Six players with confirmed addresses, who have been told of their first turn.
async fn scene(extra: Value) -> (Server, Mailer, Table) {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, extra).await;
    assert_eq!(post.deliver().await.len(), 6);
    (server, post, table)
}

fn a_day() -> Value {
    json!({"deadline_seconds": 86_400})
}

/// The seats that mail went to, in the alphabet's order.
fn readers(mail: &[ReceivedMail]) -> Vec<&str> {
    let mut seats = Vec::from_iter(mail.iter().map(|it| it.to.split('@').next().unwrap()));
    seats.sort_unstable();
    seats
}

#[track_caller]
fn to<'a>(mail: &'a [ReceivedMail], seat: &str) -> &'a ReceivedMail {
    let found = Vec::from_iter(mail.iter().filter(|it| it.to.starts_with(seat)));
    assert_eq!(found.len(), 1, "{:?}", readers(mail));
    found[0]
}

#[track_caller]
fn says(mail: &ReceivedMail, words: &[&str]) {
    let text = mail.text();
    for words in words {
        assert!(text.contains(words), "no “{words}” in:\n{text}");
    }
}

/// The path of the first link that begins so.
fn link(mail: &ReceivedMail, start: &str) -> String {
    let text = mail.text();
    let from = &text[text.find(start).unwrap()..];
    from.split_whitespace().next().unwrap().to_owned()
}
