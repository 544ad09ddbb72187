//! Six players who know only what their mails say, with SMTP in both directions.

use std::collections::BTreeMap;

use chancery::post::inbox::{Outcome, receive};
use lettre::address::Envelope;
use lettre::message::Body;
use lettre::message::header::ContentTransferEncoding::QuotedPrintable;
use lettre::{AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use serde_json::json;

use super::{reply, seat_of};
use crate::harness::{Post, Received, Server, SmtpServer, Table, Tls};

/// What a player writes back, if anything. `turns` is how often they have been asked.
fn decide(mail: &Received, turns: &mut u32) -> Option<String> {
    let text = mail.text();
    let listed = |verb: &str| {
        text.lines()
            .find(|line| line.starts_with(&format!("    {verb} ")))
    };
    if text.starts_with("Is this your address?") {
        return Some("It is.".into());
    }
    if text.starts_with("A letter from Spain") {
        return Some("Gladly.".into());
    }
    if text.contains("offers these terms") {
        return listed("accept").map(str::to_owned);
    }
    let (_, default) = text.split_once("the default is ")?;
    *turns += 1;
    Some(match (seat_of(mail), *turns) {
        ("spain", 1) => "letter to France\nWill you take a regiment?".into(),
        ("spain", 2) => "offer units 1 spain to france".into(),
        _ => {
            let orders = default.lines().next()?.split(['“', '”']).skip(1).step_by(2);
            format!("Hello,\n\n{}\n\nThanks", Vec::from_iter(orders).join("\n"))
        }
    })
}

async fn send(server: &SmtpServer, mail: &Received, words: &str) {
    let parsed = mail.parsed();
    let to = parsed
        .reply_to()
        .unwrap()
        .first()
        .unwrap()
        .address()
        .unwrap();
    let envelope = Envelope::new(mail.to.parse().ok(), vec![to.parse().unwrap()]).unwrap();
    let smtp = AsyncSmtpTransport::<Tokio1Executor>::builder_dangerous("127.0.0.1");
    let smtp = smtp.port(server.port).build::<Tokio1Executor>();
    let raw = reply(mail, words);
    let (headers, body) = raw.split_once("\r\n\r\n").unwrap();
    let body = Body::new_with_encoding(body.to_owned(), QuotedPrintable).unwrap();
    let body = String::from_utf8(body.into_vec()).unwrap();
    let raw = format!("{headers}\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n{body}");
    smtp.send_raw(&envelope, raw.as_bytes()).await.unwrap();
}

#[tokio::test]
async fn a_whole_game_is_played_by_mail_alone() {
    let server = Server::start().await;
    let (post, inbound) = (Post::of(&server).await, SmtpServer::start(Tls::None).await);
    let mut table = Table::hosted(&server, json!({})).await;
    for (seat, code) in table.invitations.clone() {
        let email = format!("{seat}@players.example");
        table
            .join(&code, json!({"name": "Envoy", "email": email}))
            .await;
    }

    let (mut turns, mut read) = (BTreeMap::new(), Vec::new());
    while let mails @ [_, ..] = &post.deliver().await[..] {
        for mail in mails {
            if let Some(words) = decide(mail, turns.entry(mail.to.clone()).or_default()) {
                send(&inbound, mail, &words).await;
            }
            read.push(mail.text());
        }
        for Received { to, raw } in inbound.take() {
            let outcome = receive(&server.office, raw.as_bytes(), Some(&to)).await;
            assert_eq!(outcome.unwrap(), Outcome::Answered);
        }
        server.clock.advance(jiff::SignedDuration::from_mins(10));
        assert!(read.len() < 2000, "the game goes round in circles");
    }

    assert_eq!(table.view("stranger").await["status"], "finished");
    assert_eq!(
        table.mail_of("spain").await,
        ["Will you take a regiment?", "Gladly."]
    );
    assert!(
        read.iter()
            .any(|text| text.contains("were taken:\n\n    accept "))
    );
    assert!(!read.iter().any(|text| text.contains("gave no answer")));
}
