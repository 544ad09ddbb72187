//! Seeded properties of quotations that are trimmed, rewrapped and typed into at random.

use chancery::channels::mail_in::{Mail, RepliedTo, Request, parse_request};
use chancery::service::mail::{MailToken, SentMail};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::programs::{addressed, marked, plain, wrapped};
use super::quoting::{ZOHO, copies};
use super::reading::RULES;
use super::{Game, only_to};
use crate::harness::ReceivedMail;

/// A mail to Spain that has example orders, and the ways of copying it.
struct Sample {
    mail: ReceivedMail,
    sent: SentMail,
    token: MailToken,
    copies: [String; 5],
}

async fn samples() -> Vec<Sample> {
    let game = Game::start().await;
    let notice = game.notice("spain");
    let mut mails = vec![
        notice.clone(),
        game.ask(notice, "help").await,
        game.ask(notice, "pay\npass\nhalt").await,
    ];
    for verb in ["italy", "halt"] {
        game.table.advance_to("spain", verb).await;
        mails.push(only_to("spain", &game.post.deliver().await).clone());
    }
    let mut samples = Vec::new();
    for mail in mails {
        let (token, copies) = (mail.token(), copies(&mail));
        let sent = game
            .server
            .service
            .inbox()
            .sent_mail(&token)
            .await
            .unwrap()
            .unwrap();
        samples.push(Sample {
            mail,
            sent,
            token,
            copies,
        });
    }
    samples
}

impl Sample {
    fn read(&self, text: &str) -> Result<Request, String> {
        let answered = RepliedTo {
            title: "The congress",
            seat: "Spain",
            token: Some(&self.token),
            sent: Some(&self.sent),
            ..RepliedTo::unknown(RULES.as_ref())
        };
        let raw = addressed(&self.mail, &plain(text));
        let understood = parse_request(&Mail::parse(raw.as_bytes()).unwrap(), &answered);
        understood
            .map(|it| it.request)
            .map_err(|why| why.to_string())
    }
}

fn runner() -> TestRunner {
    TestRunner::new(Config {
        cases: 120,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

#[tokio::test]
async fn no_choice_of_quoted_lines_gives_an_order() {
    let samples = samples().await;
    let cases = (
        any::<[Index; 4]>(),
        prop::collection::vec(any::<u8>(), 97),
        any::<u8>(),
    );
    let outcome = runner().run(&cases, |([sample, copy, one, other], lots, share)| {
        let sample = sample.get(&samples);
        let lines = Vec::from_iter(copy.get(&sample.copies).lines());
        let [one, other] = [one, other].map(|it| it.index(lines.len()));
        let drawn = lines[one.min(other)..=one.max(other)]
            .iter()
            .zip(lots.iter().cycle());
        let kept = drawn
            .filter(|(_, lot)| **lot <= share)
            .map(|(line, _)| *line);
        let text = format!("Thanks!\n\n{ZOHO}\n{}", Vec::from_iter(kept).join("\n"));
        let request = sample.read(&text).unwrap_or(Request::Orders(Vec::new()));
        prop_assert_eq!(request, Request::Orders(Vec::new()), "{}", text);
        Ok(())
    });
    outcome.unwrap();
}

#[tokio::test]
async fn an_order_is_heard_wherever_it_is_typed_into_a_whole_quotation() {
    let samples = samples().await;
    let orders = prop::sample::select(
        &[
            "ready",
            "halt",
            "pass",
            "italy debt",
            "move brabant",
            "standing italy keep 5",
        ][..],
    );
    let cases = (any::<[Index; 3]>(), orders, 50..90_usize, any::<bool>());
    let outcome = runner().run(
        &cases,
        |([sample, copy, place], order, width, has_marks)| {
            let sample = sample.get(&samples);
            let copy = wrapped(&sample.copies[copy.index(3)], width);
            let paragraphs = Vec::from_iter(copy.split("\n\n"));
            let (upper, lower) = paragraphs.split_at(place.index(paragraphs.len() + 1));
            let quote = |part: &[&str]| {
                if has_marks {
                    marked(&part.join("\n\n"))
                } else {
                    part.join("\n\n")
                }
            };
            let text = format!("{ZOHO}\n{}\n\n{order}\n\n{}", quote(upper), quote(lower));
            prop_assert_eq!(
                sample.read(&text),
                Ok(Request::Orders(vec![order.to_owned()])),
                "{}",
                text
            );
            Ok(())
        },
    );
    outcome.unwrap();
}
