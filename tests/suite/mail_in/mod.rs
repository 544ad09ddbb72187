//! Play by mail.

mod files;
mod imap;
mod imap_server;
mod inputs;
mod letter_text;
mod letters;
mod pictures;
mod pipe;
mod programs;
mod quoting;
mod reading;
mod replying;
mod talk;
mod trimming;
mod whole_game;

use chancery::channels::mail_in::{MailOutcome, receive};
use chancery::service::random_code;
use serde_json::{Value, json};

use crate::harness::{Mailer, ReceivedMail, Server, Table};

/// A game whose six players have each been told that it is their turn.
struct Game {
    server: Server,
    post: Mailer,
    table: Table,
    first: Vec<ReceivedMail>,
}

impl Game {
    async fn start() -> Self {
        Self::start_with(json!({})).await
    }

    async fn start_with(extra: Value) -> Self {
        let server = Server::start().await;
        let post = Mailer::of(&server).await;
        let table = post.table(&server, extra).await;
        let first = post.deliver().await;
        Self {
            server,
            post,
            table,
            first,
        }
    }

    fn notice(&self, seat: &str) -> &ReceivedMail {
        only_to(seat, &self.first)
    }

    async fn receive(&self, raw: &str) -> MailOutcome {
        receive(&self.server.service, raw.as_bytes(), None)
            .await
            .unwrap()
    }

    /// Replies, and returns the one answer. Others' mail is thrown away.
    async fn ask(&self, mail: &ReceivedMail, words: &str) -> ReceivedMail {
        assert_eq!(
            self.receive(&reply(mail, words)).await,
            MailOutcome::Answered
        );
        only_to(seat_of(mail), &self.post.deliver().await).clone()
    }

    /// Sends a whole mail of Spain's, and returns the one answer.
    async fn send(&self, raw: &str) -> ReceivedMail {
        assert_eq!(self.receive(raw).await, MailOutcome::Answered);
        only_to("spain", &self.post.deliver().await).clone()
    }

    /// The mail that brings Spain a letter from France.
    async fn letter(&self, body: &str) -> ReceivedMail {
        self.table.write("france", &["spain"], body).await.ok();
        only_to("spain", &self.post.deliver().await).clone()
    }

    /// The latest message that a seat can read.
    async fn latest(&self, seat: &str) -> Value {
        let page = self.table.api("/messages?limit=1");
        self.table.client(seat).get(&page).await.ok()["messages"][0].clone()
    }

    async fn awaits(&self, seat: &str) -> bool {
        self.table.awaiting().await.contains(&seat.to_owned())
    }
}

fn seat_of(mail: &ReceivedMail) -> &str {
    mail.to.split('@').next().unwrap()
}

#[track_caller]
fn only_to<'a>(seat: &str, mails: &'a [ReceivedMail]) -> &'a ReceivedMail {
    let theirs: Vec<_> = mails.iter().filter(|mail| seat_of(mail) == seat).collect();
    assert_eq!(theirs.len(), 1, "mails to {seat}");
    theirs[0]
}

/// What a mail program makes of `words` typed above the quoted mail.
fn reply(mail: &ReceivedMail, words: &str) -> String {
    let quote: String = mail
        .text()
        .lines()
        .map(|line| format!("> {line}\n"))
        .collect();
    let headers = [
        format!("From: {}", mail.to),
        format!("To: {}", mail.header("Reply-To")),
        format!("Message-ID: <{}@players.example>", random_code(12)),
        format!("In-Reply-To: {}", mail.header("Message-ID")),
        "Content-Type: text/plain; charset=utf-8".to_owned(),
    ];
    let headers = headers.join("\n");
    format!("{headers}\n\n{words}\n\nOn 5 Jan 2027, Chancery wrote:\n{quote}").replace('\n', "\r\n")
}

#[track_caller]
fn says(mail: &ReceivedMail, words: &str) {
    assert!(
        mail.text().contains(words),
        "no “{words}” in:\n{}",
        mail.text()
    );
}
