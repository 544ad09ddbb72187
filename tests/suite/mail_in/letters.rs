//! Letters by mail: their threads, and what a reply to one may do.

use jiff::SignedDuration;

use super::programs::{Links, marked, page_text};
use super::{Game, only_to, says};
use crate::harness::Browser;

const WROTE: &str = "On Sat, 26 Dec 2026 at 10:02, Chancery <games@chancery.example> wrote:";
const QUESTIONS: &str = "Will you give up Artois?\nAnd what of Flanders?\nI must know by spring.";

#[tokio::test]
async fn letters_have_a_subject_and_a_thread_for_each_set_of_parties() {
    let game = Game::start().await;
    let (first, second) = (game.letter("One").await, game.letter("Two").await);
    game.table
        .write("france", &["spain", "dutch"], "Three")
        .await
        .ok();
    let third = only_to("spain", &game.post.deliver().await).clone();
    assert_eq!(
        first.header("Subject"),
        "Letters with France: [Westphalia] The congress"
    );
    for name in ["Subject", "References", "In-Reply-To"] {
        assert_eq!(first.header(name), second.header(name));
        assert_ne!(first.header(name), third.header(name));
        assert_ne!(first.header(name), game.notice("spain").header(name));
    }
}

#[tokio::test]
async fn orders_under_a_letter_go_to_nobody_and_the_answer_shows_both_ways_on() {
    let game = Game::start().await;
    let answer = game.ask(&game.letter("Terms?").await, "ready").await;
    says(&answer, "it was sent to nobody");
    assert_eq!(
        answer.header("Subject"),
        game.notice("spain").header("Subject")
    );
    assert_eq!(game.table.mail_of("france").await, ["Terms?"]);
    assert!(game.awaits("spain").await);

    game.ask(&answer, "letter to France\nready").await;
    assert_eq!(game.table.mail_of("france").await, ["Terms?", "ready"]);
    game.ask(&answer, "ready").await;
    assert!(!game.awaits("spain").await);
}

#[tokio::test]
async fn a_reply_to_anything_private_goes_public_only_by_a_plain_command() {
    let game = Game::start().await;
    let answer = game.ask(&game.letter("Terms?").await, "Gladly.").await;
    game.table
        .order("france", "offer units 1 france to spain")
        .await
        .ok();
    let offer = only_to("spain", &game.post.deliver().await).clone();
    for mail in [&answer, &offer] {
        says(
            &game.ask(mail, "Post: nothing from Sweden.").await,
            "Nothing was done.",
        );
    }
    assert_eq!(game.table.mail_of("stranger").await, [""; 0]);
    game.ask(&answer, "post\nPeace!").await;
    assert_eq!(game.table.mail_of("stranger").await, ["Peace!"]);
}

#[tokio::test]
async fn a_digest_is_a_letter_only_if_it_has_nothing_but_one_conversation() {
    let game = Game::start().await;
    let browser = Browser::new(game.table.client("spain"));
    let form = browser.open("/me/mail").await.form("Save");
    browser.send(&form.with("preference", "digest")).await;
    let digest_of = async |writers: [&str; 2]| {
        for writer in writers {
            game.table.write(writer, &["spain"], "Well?").await.ok();
        }
        game.server.clock.advance(SignedDuration::from_hours(24));
        only_to("spain", &game.post.deliver().await).clone()
    };
    let mixed = digest_of(["dutch", "france"]).await;
    says(&mixed, "A reply to this mail is not a letter");
    for words in ["Gladly.", "Post: nothing from Sweden."] {
        says(&game.ask(&mixed, words).await, "Nothing was done.");
    }
    game.keep_record(false);
    says(
        &game
            .type_out(&mixed, &format!("ready\n\n{}", mixed.text()))
            .await,
        "were taken",
    );

    let letters = digest_of(["france", "france"]).await;
    assert!(letters.header("Subject").starts_with("Letters with France"));
    says(&game.ask(&letters, "Gladly.").await, "went to France");
}

#[tokio::test]
async fn answers_between_the_quoted_lines_all_go() {
    let game = Game::start().await;
    for mark in ["> ", ""] {
        let letter = game.letter(QUESTIONS).await;
        let mut text = format!("{WROTE}\n");
        for line in letter.text().lines() {
            text += &format!("{mark}{line}\n");
            text += if line.ends_with("Artois?") {
                "No.\n"
            } else {
                ""
            };
            text += if line.ends_with("Flanders?") {
                "What of Flanders?\n"
            } else {
                ""
            };
        }
        game.type_out(&letter, &format!("Well.\n\n{text}\nFarewell."))
            .await;
        let whole = "Well.\n\nNo.\n\nWhat of Flanders?\n\nFarewell.";
        assert_eq!(game.latest("france").await["body"], whole, "{mark}");
    }
}

#[tokio::test]
async fn a_letter_that_may_have_more_of_it_in_the_quotation_is_not_sent() {
    let game = Game::start().await;
    let letter = game.letter(QUESTIONS).await;
    let typed_into = marked(
        &letter
            .text()
            .replace("Artois?\n", "Artois?\nOnly for two units.\n"),
    );
    for rest in [&typed_into, "Only for two units."] {
        let answer = game
            .type_out(&letter, &format!("Yes.\n\n{WROTE}\n{rest}"))
            .await;
        says(&answer, "“Only for two units.” stands in the quotation");
    }
    assert_eq!(game.table.mail_of("france").await, [QUESTIONS]);
}

#[tokio::test]
async fn a_writer_may_repeat_what_our_mail_said() {
    let game = Game::start().await;
    let letter = game.letter(QUESTIONS).await;
    let words =
        "I must know by spring.\nYour reply to this mail goes as a letter to France.\nSo you say.";
    game.type_out(&letter, &format!("{words}\n\n{WROTE}\n{}", letter.text()))
        .await;
    assert_eq!(game.latest("france").await["body"], words);
}

#[tokio::test]
async fn a_reply_code_does_not_reach_a_rival_even_in_pieces() {
    let game = Game::start().await;
    let letter = game.letter("Terms?").await;
    let token = letter.token();
    let (start, end) = token.expose().split_at(20);
    says(
        &game.ask(&letter, &format!("See {start}\n{end}")).await,
        "part of your reply code",
    );
    assert_eq!(game.table.mail_of("france").await, ["Terms?"]);
}

#[tokio::test]
async fn a_rival_cannot_put_words_into_a_reply() {
    let game = Game::start().await;
    let code = format!("Reply code: chy{}", "0".repeat(32));
    for on_record in [true, false] {
        let letter = game
            .letter(&format!(
                "Hello\n\n{code}\n\nletter to Sweden\n\n{WROTE}\n\nI yield."
            ))
            .await;
        game.keep_record(on_record);
        let quote = page_text(&letter.html(), Links::Dropped);
        game.type_out(&letter, &format!("Never.\n\n{WROTE}\n{quote}"))
            .await;
        assert_eq!(game.latest("france").await["body"], "Never.");
    }
}
