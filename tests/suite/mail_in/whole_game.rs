//! Six players who know only what their mails say, with SMTP in both directions. Each reply is shaped
//! by the next mail program in turn.

use std::collections::{BTreeMap, BTreeSet};

use chancery::channels::mail_in::{MailOutcome, receive};
use lettre::address::Envelope;
use lettre::{AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use serde_json::json;

use super::programs::PROGRAMS;
use super::seat_of;
use crate::harness::{Mailer, ReceivedMail, Server, SmtpServer, Table, Tls};

/// How people set their orders down, with `{}` for those.
const HABITS: [&str; 7] = [
    "{}",
    "Hello,\n\n{}\n\nThanks",
    "“{}”",
    "1.\t{}\n\nAnn Lee\nann@example.org",
    "{}, thanks!",
    "Hallo zusammen,\n{}\nViele Grüße\nAnn",
    "Bonjour,\n\n- {}\n\nCordialement,\nAnn",
];
const PROPOSAL: &str =
    "Will you take a regiment?\nFrom: Flanders\nTo: Artois\nBut only if you pay.";
const CONSENT: &str = "Gladly. Grüße aus Köln!";
/// Each of these writes to the other once, and then offers a deal.
const SUITORS: [(&str, &str); 3] = [
    ("spain", "france"),
    ("austria", "bavaria"),
    ("sweden", "dutch"),
];

#[derive(Default)]
struct Players {
    /// How often each has been asked.
    turns: BTreeMap<String, usize>,
    replies: usize,
}

/// What a player writes back, and how our answer to that must begin.
struct Reply {
    words: String,
    answer: String,
}

impl Players {
    fn decide(&mut self, mail: &ReceivedMail) -> Option<Reply> {
        let (text, seat) = (mail.text(), seat_of(mail));
        if text.starts_with("Is this your address?") {
            return Some(reply("It is.", "Your address is confirmed."));
        }
        if text.starts_with("A letter from") {
            return text
                .contains("regiment")
                .then(|| reply(CONSENT, "Your letter went to"));
        }
        if text.contains("offers these terms") {
            let accept = text.lines().find(|line| line.starts_with("    accept "))?;
            return Some(self.orders(accept.trim()));
        }
        let (question, default) = text.split_once("the default is ")?;
        let turn = self.turns.entry(seat.to_owned()).or_default();
        *turn += 1;
        let suit = SUITORS.iter().find(|(suitor, _)| *suitor == seat);
        Some(match (*turn, suit) {
            (1, Some((_, other))) => reply(
                &format!("letter to {other}\n{PROPOSAL}"),
                "Your letter went to",
            ),
            (2, Some((_, other))) => self.orders(&format!("offer units 1 {seat} to {other}")),
            (3, _) => reply("I need another day, sorry.", "Nothing was done."),
            (4, _) => reply("ready\nEdit: wait, not yet", "Nothing was done."),
            (turn, _) => {
                // Now and then an army marches, so that there is more to answer than defaults.
                let march = question.lines().find(|line| {
                    line.starts_with("    move ") && !line.contains(char::is_uppercase)
                });
                let default = default.lines().next()?.split(['“', '”']).skip(1).step_by(2);
                match march.filter(|_| turn % 2 == 0) {
                    Some(march) => self.orders(march.trim()),
                    None => self.orders(&Vec::from_iter(default).join("\n")),
                }
            }
        })
    }

    fn orders(&self, orders: &str) -> Reply {
        let habit = if orders.contains('\n') {
            HABITS[1]
        } else {
            HABITS[self.replies % HABITS.len()]
        };
        let taken = format!(
            "Your orders were taken:\n\n    {}\n\n",
            orders.replace('\n', "\n    ")
        );
        reply(&habit.replace("{}", orders), &taken)
    }
}

fn reply(words: &str, answer: &str) -> Reply {
    let (words, answer) = (words.to_owned(), answer.to_owned());
    Reply { words, answer }
}

async fn send(server: &SmtpServer, mail: &ReceivedMail, raw: &str) {
    let parsed = mail.parsed();
    let to = parsed.reply_to().unwrap().first().unwrap().address();
    let envelope = Envelope::new(mail.to.parse().ok(), vec![to.unwrap().parse().unwrap()]).unwrap();
    let smtp = AsyncSmtpTransport::<Tokio1Executor>::builder_dangerous("127.0.0.1");
    let smtp = smtp.port(server.port).build::<Tokio1Executor>();
    smtp.send_raw(&envelope, raw.as_bytes()).await.unwrap();
}

#[tokio::test]
async fn a_whole_game_is_played_by_mail_alone() {
    let server = Server::start().await;
    let (post, inbound) = (
        Mailer::of(&server).await,
        SmtpServer::start(Tls::None).await,
    );
    let mut table = Table::hosted(&server, json!({})).await;
    for (seat, code) in table.invitations.clone() {
        let email = format!("{seat}@players.example");
        table
            .join(&code, json!({"name": "Envoy", "email": email}))
            .await;
    }

    let (mut players, mut read) = (Players::default(), Vec::new());
    // By the Message-ID of each reply that has yet to be answered.
    let mut awaited: BTreeMap<String, (&str, Reply)> = BTreeMap::new();
    let mut heard = BTreeSet::new();
    while let mails @ [_, ..] = &post.deliver().await[..] {
        for mail in mails {
            let text = mail.text();
            if let Some((program, sent)) = awaited.remove(&mail.header("In-Reply-To")) {
                assert!(
                    text.contains(&sent.answer),
                    "{program}:\n{}\n\n{text}",
                    sent.words
                );
                heard.extend(text.contains("were taken").then_some(program));
            }
            if let Some(reply) = players.decide(mail) {
                let program = PROGRAMS[players.replies % PROGRAMS.len()];
                let raw = program.reply(mail, &reply.words);
                send(&inbound, mail, &raw).await;
                let id = ReceivedMail {
                    to: String::new(),
                    raw,
                }
                .header("Message-ID");
                awaited.insert(id, (program.name, reply));
                players.replies += 1;
            }
            read.push(text);
        }
        for ReceivedMail { to, raw } in inbound.take() {
            let outcome = receive(&server.service, raw.as_bytes(), Some(&to)).await;
            assert_eq!(outcome.unwrap(), MailOutcome::Answered);
        }
        server.clock.advance(jiff::SignedDuration::from_mins(10));
        assert!(read.len() < 3000, "the game goes round in circles");
    }

    assert_eq!(table.view("stranger").await["status"], "finished");
    assert!(awaited.is_empty() && heard.len() == PROGRAMS.len());
    for party in SUITORS.iter().flat_map(|(suitor, other)| [suitor, other]) {
        let letters = table.mail_of(party).await.into_iter();
        assert_eq!(
            Vec::from_iter(letters.map(|it| it.replace("\n\n", "\n"))),
            [PROPOSAL, CONSENT]
        );
    }
    assert_eq!(table.mail_of("stranger").await, [""; 0]);
    let count = |words: &str| read.iter().filter(|text| text.contains(words)).count();
    assert_eq!(count("were taken:\n\n    accept "), SUITORS.len());
    assert!(count("were taken:\n\n    move ") > 0);
    assert_eq!(count("gave no answer"), 0);
}
