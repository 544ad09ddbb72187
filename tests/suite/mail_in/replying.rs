//! What a reply does, and the answer that it gets.

use chancery::channels::mail_in::{MAX_MAIL_BYTES, MailOutcome};
use jiff::SignedDuration;
use serde_json::json;

use super::{Game, only_to, reply, says};
use crate::harness::{Mailer, ReceivedMail, Server, Table};

const OFFER: &str = "offer units 1 spain to france";

#[tokio::test]
async fn trial_28_the_answer_says_what_was_taken_and_what_was_passed_over() {
    let game = Game::start().await;
    let answer = (game.ask(game.notice("spain"), "Hello,\nready\nSent from my iPhone")).await;
    says(&answer, "Your orders were taken:\n\n    ready\n");
    says(
        &answer,
        "sees them:\n\n    Hello,\n    Sent from my iPhone\n",
    );
    assert!(answer.header("In-Reply-To").ends_with("@players.example>"));
    assert!(!game.awaits("spain").await);
}

#[tokio::test]
async fn a_mail_that_cannot_be_understood_changes_nothing() {
    let game = Game::start().await;
    let (notice, before) = (game.notice("spain"), game.table.views().await);
    let [own, other] = [notice, game.notice("france")].map(ReceivedMail::token);
    let garbled_copy = format!(
        "ready\n\nAbmelden: {}\nAntwortcode: {}",
        other.expose(),
        own.expose()
    );
    for (words, why) in [
        (
            "ready\nofer units 1 spain to france",
            "Did you mean “offer”?",
        ),
        ("ready\nships 4", "Order 2: "),
        (
            "I shall betray France",
            "You wrote:\n\n    I shall betray France",
        ),
        ("", "no order and no command"),
        ("letter to Narnia\nHush", "is not a seat"),
        ("letter to\nHush", "a seat of this game"),
        ("away 9999 days", "An absence must end"),
        (&garbled_copy, "cannot be told from those of our mail"),
    ] {
        let answer = game.ask(notice, words).await;
        says(&answer, "Nothing was done.");
        says(&answer, why);
    }
    assert_eq!(game.table.views().await, before);
    assert_eq!(game.table.mail_of("france").await, [""; 0]);
}

#[tokio::test]
async fn any_one_copy_of_the_token_will_do() {
    let game = Game::start().await;
    for (seat, form) in [
        (
            "spain",
            "Delivered-To: games+TOKEN@chancery.example\n\nready",
        ),
        ("france", "In-Reply-To: <TOKEN@chancery.example>\n\nready"),
        (
            "sweden",
            "References: <a@b> <TOKEN@chancery.example>\n\nready",
        ),
        ("bavaria", "Subject: mine\n\nready\n\n> Reply code: TOKEN"),
    ] {
        let token = game.notice(seat).token().expose().to_uppercase();
        game.receive(&form.replace("TOKEN", &token)).await;
        assert!(!game.awaits(seat).await, "{form}");
    }
}

#[tokio::test]
async fn a_reply_confirms_an_address_unless_a_robot_sent_it() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let mut table = Table::hosted(&server, json!({})).await;
    let (code, email) = (table.invitations["spain"].clone(), "spain@players.example");
    table
        .join(&code, json!({"name": "Envoy", "email": email}))
        .await;
    let first = post.deliver().await;
    let game = Game {
        server,
        post,
        table,
        first,
    };
    let yes = reply(game.notice("spain"), "Yes");
    game.receive(&format!("Auto-Submitted: auto-replied\r\n{yes}"))
        .await;
    assert!(game.post.deliver().await.is_empty());
    says(&game.ask(game.notice("spain"), "Yes").await, "is confirmed");
}

#[tokio::test]
async fn trial_21_a_replaced_players_reply_address_stops() {
    let mut game = Game::start().await;
    let code = game.table.replace("spain").await;
    game.table.join(&code, json!({"name": "Newcomer"})).await;
    game.post.deliver().await;
    for words in ["ready", "status"] {
        let outcome = game.receive(&reply(game.notice("spain"), words)).await;
        assert_eq!(outcome, MailOutcome::Unaddressed);
    }
    assert!(game.awaits("spain").await);
    assert!(game.post.deliver().await.is_empty());
}

fn report(mail: &ReceivedMail, action: &str) -> String {
    let (headers, _) = mail.raw.split_once("\r\n\r\n").unwrap();
    format!(
        "From: MAILER-DAEMON@players.example\n\
         Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n\
         --b\n\nready\n\
         --b\nContent-Type: message/delivery-status\n\nAction: {action}\nStatus: 5.1.1\n\
         --b\nContent-Type: message/rfc822\n\n{headers}\n\n\n--b--\n"
    )
}

#[tokio::test]
async fn trial_30_automatic_mail_gives_no_order_and_gets_no_answer() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    let away = format!("Auto-Submitted: auto-replied\r\n{}", reply(notice, "ready"));
    for raw in [&away, &notice.raw, &report(notice, "failed")] {
        assert_eq!(game.receive(raw).await, MailOutcome::Automatic);
    }
    assert!(game.awaits("spain").await);
    assert!(game.post.deliver().await.is_empty());
}

#[tokio::test]
async fn trial_30_repeated_bounces_show_on_the_desk() {
    let game = Game::start().await;
    let shows = async || game.table.desk().await.to_string().contains("bounced");
    let (first, second) = (
        game.notice("spain"),
        game.ask(game.notice("spain"), "help").await,
    );
    for raw in [
        report(first, "failed"),
        report(first, "failed"),
        report(&second, "delayed"),
    ] {
        game.receive(&raw).await;
    }
    assert!(!shows().await);
    game.receive(&report(&second, "failed")).await;
    assert!(shows().await);
}

#[tokio::test]
async fn trial_31_a_mail_that_is_delivered_twice_counts_once() {
    let game = Game::start().await;
    let raw = reply(game.notice("spain"), "post\nPeace!");
    let again = format!("Received: by another.example\r\n{raw}");
    let outcomes = <[_; 2]>::from(tokio::join!(game.receive(&raw), game.receive(&again)));
    assert!(outcomes.contains(&MailOutcome::Answered) && outcomes.contains(&MailOutcome::Repeated));
    assert_eq!(game.receive(&raw).await, MailOutcome::Repeated);
    assert_eq!(game.table.mail_of("stranger").await, ["Peace!"]);
    only_to("spain", &game.post.deliver().await);
}

#[tokio::test]
async fn a_crash_between_an_order_and_its_answer_loses_and_repeats_nothing() {
    let game = Game::start().await;
    let mut database = game.server.database();
    let crash =
        "CREATE TRIGGER crash BEFORE INSERT ON received_mail BEGIN SELECT RAISE(FAIL, 'x'); END";
    database.run(crash);
    let raw = reply(game.notice("spain"), OFFER);
    let first =
        chancery::channels::mail_in::receive(&game.server.service, raw.as_bytes(), None).await;
    assert!(first.is_err());
    database.run("DROP TRIGGER crash");
    let before = game.table.views().await;
    assert_eq!(game.receive(&raw).await, MailOutcome::Answered);
    assert_eq!(game.table.views().await, before);
    says(only_to("spain", &game.post.deliver().await), "were taken");
}

#[tokio::test]
async fn trial_31_a_reply_to_an_old_notice_is_stale_and_brings_todays_question() {
    let game = Game::start().await;
    game.table.advance().await;
    game.table.advance_to("spain", "ready").await;
    game.post.deliver().await;
    let answer = game.ask(game.notice("spain"), "ready").await;
    says(&answer, "a question that has passed");
    says(
        &answer,
        game.table.prompt("spain").await["text"].as_str().unwrap(),
    );
    let mixed = game
        .ask(game.notice("spain"), &format!("{OFFER}\nready"))
        .await;
    says(&mixed, "a question that has passed");
    assert!(game.awaits("spain").await);

    says(&game.ask(game.notice("spain"), OFFER).await, "were taken");
    game.ask(&answer, "ready").await;
    assert!(!game.awaits("spain").await);
}

#[tokio::test]
async fn trial_32_a_from_line_is_not_enough() {
    let game = Game::start().await;
    let forged = format!("games+chy{}@chancery.example", "0".repeat(32));
    for to in ["games@chancery.example", &forged] {
        let raw = format!("From: spain@players.example\nTo: {to}\n\nready");
        assert_eq!(game.receive(&raw).await, MailOutcome::Unaddressed);
    }
    assert!(game.awaits("spain").await);
    assert!(game.post.deliver().await.is_empty());
}

#[tokio::test]
async fn trial_32_a_reply_to_a_letter_goes_to_its_parties_without_the_token() {
    let game = Game::start().await;
    (game
        .table
        .write("spain", &["france", "dutch"], "Terms?")
        .await)
        .ok();
    let letters = game.post.deliver().await;
    let letter = only_to("france", &letters);
    let words = format!("Gladly.\nSee {}", letter.token().expose());
    says(&game.ask(letter, &words).await, "and to nobody else");
    for party in ["spain", "france", "dutch"] {
        assert_eq!(
            game.table.mail_of(party).await,
            ["Terms?", "Gladly.\nSee …"]
        );
    }
    for other in ["sweden", "moderator", "stranger"] {
        assert_eq!(game.table.mail_of(other).await, [""; 0]);
    }
    assert!(game.awaits("france").await);
}

#[tokio::test]
async fn commands_do_from_an_inbox_what_the_page_does() {
    let game = Game::start().await;
    let mut mail = game.notice("spain").clone();
    for (words, answer) in [
        ("help", "letter to NAME"),
        ("ready", "were taken"),
        ("take back", "taken back"),
        ("standing italy debt", "were taken"),
        (OFFER, "were taken"),
        ("status", "from Spain:"),
        ("away 3 days", "away for 3 days"),
        ("not away", "not away"),
        ("vote pause", "1 of the 4 needed"),
        ("letter to France: Hush", "went to France"),
    ] {
        mail = game.ask(&mail, words).await;
        says(&mail, answer);
    }
    assert!(game.awaits("spain").await);
    assert_eq!(game.table.mail_of("france").await, ["Hush"]);
    assert_eq!(game.table.mail_of("stranger").await, [""; 0]);
}

#[tokio::test]
async fn a_loop_is_cut_short_and_orders_still_go_through() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    for _ in 1..30 {
        game.receive(&reply(notice, "I am on holiday")).await;
    }
    assert_eq!(game.post.deliver().await.len(), 29);
    says(
        &game.ask(notice, "I am on holiday").await,
        "will be ignored",
    );
    assert_eq!(
        game.receive(&reply(notice, "post: Away")).await,
        MailOutcome::Excessive
    );
    assert_eq!(game.table.mail_of("stranger").await, [""; 0]);
    says(&game.ask(notice, "ready").await, "were taken");
    game.server.clock.advance(SignedDuration::from_hours(1));
    says(&game.ask(notice, "post: Back").await, "You posted");
}

#[tokio::test]
async fn a_mail_over_the_limit_is_not_read() {
    let game = Game::start().await;
    let mut raw = super::files::mixed(&reply(game.notice("spain"), "ready"));
    raw += "--b\r\nContent-Type: application/octet-stream\r\n\r\n";
    raw.extend(std::iter::repeat_n(
        "x".repeat(998) + "\r\n",
        MAX_MAIL_BYTES / 1000 - 100,
    ));
    raw += &"x".repeat(MAX_MAIL_BYTES - raw.len() - 9);
    raw += "\r\n--b--\r\n";
    assert_eq!(
        game.receive(&format!("{raw}x")).await,
        MailOutcome::TooLarge
    );
    assert!(game.awaits("spain").await);
    assert_eq!(game.receive(&raw).await, MailOutcome::Answered);
    assert!(!game.awaits("spain").await);
}

#[tokio::test]
async fn a_table_is_played_by_mail_and_each_answer_gives_the_outcome() {
    let game = Game::start_with(json!({"game": "table", "options": {"pack": "demo"}})).await;
    let first = game.notice("north");
    says(first, "vote storms no");
    game.table.order("south", "vote storms").await.ok();
    let answer = game.ask(first, "vote storms yes").await;
    says(&answer, "do storm SHELTER");

    let answer = game.ask(&answer, "do storm 2").await;
    let text = answer.text();
    let (news, tools) = text.split_once("Other orders").unwrap();
    assert!(news.contains("Shelter: 2"), "{text}");
    assert!(tools.contains("seal north yes south yes"), "{text}");
    let answer = game.ask(&answer, "seal north").await;
    let answer = game.ask(&answer, "file “Hold” “Then sail”").await;
    says(&answer, "North ordered:");
}
