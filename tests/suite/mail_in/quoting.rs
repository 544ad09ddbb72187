//! Telling a reply's own words from our mail, however that is quoted.

use chancery::service::GameId;
use chancery::service::admin;
use jiff::SignedDuration;
use serde_json::json;

use super::programs::{Links, PROGRAMS, addressed, marked, page_text, plain, wrapped};
use super::{Game, only_to, says};
use crate::harness::ReceivedMail;

pub const ZOHO: &str =
    "---- On Sat, 26 Dec 2026 10:02:00 +0100 Chancery <games@chancery.example> wrote ----";
const NO_ORDER: &str = "Your mail has no order and no command in it.";
const TAKEN: &str = "Your orders were taken:\n\n    ready\n\n";

impl Game {
    /// With `false`, it is as if every mail so far had been sent by the first release.
    pub fn keep_record(&self, keep: bool) {
        if !keep {
            assert!(self.server.count("SELECT count(*) FROM sent_mail") > 0);
            self.server.database().run("DELETE FROM sent_mail");
        }
    }

    /// Spain replies with nothing but `text`.
    pub async fn type_out(&self, mail: &ReceivedMail, text: &str) -> ReceivedMail {
        self.send_slowly(&addressed(mail, &plain(text))).await
    }

    /// Stays within the hour's allowance.
    pub async fn send_slowly(&self, raw: &str) -> ReceivedMail {
        self.server.clock.advance(SignedDuration::from_mins(3));
        self.send(raw).await
    }

    /// Checks that Spain is ready, and undoes that.
    async fn was_heard(&self, answer: &ReceivedMail, case: &str) {
        assert!(answer.text().contains(TAKEN), "{case}\n{}", answer.text());
        assert!(!self.awaits("spain").await);
        self.table.order("spain", "unready").await.ok();
    }

    async fn was_not_heard(&self, answer: &ReceivedMail, case: &str) {
        assert!(
            answer.text().contains("Nothing was done."),
            "{case}\n{}",
            answer.text()
        );
        assert!(self.awaits("spain").await, "{case}");
    }
}

/// Our mail with no marks: as it is, rewrapped, and from its HTML.
pub fn copies(mail: &ReceivedMail) -> [String; 5] {
    let from_html = |links| page_text(&mail.html(), links);
    [
        mail.text(),
        wrapped(&mail.text(), 30),
        from_html(Links::Dropped),
        wrapped(&from_html(Links::Bracketed), 45),
        html2text::from_read(mail.html().as_bytes(), 50).unwrap(),
    ]
}

#[tokio::test]
async fn in_every_mail_program_a_typed_order_is_taken_and_our_example_is_not() {
    for on_record in [true, false] {
        let game = Game::start().await;
        game.keep_record(on_record);
        for program in PROGRAMS {
            let answer = game
                .send_slowly(&program.reply(game.notice("spain"), "I need another day."))
                .await;
            assert!(
                answer.text().contains(NO_ORDER),
                "{}\n{}",
                program.name,
                answer.text()
            );
            let answer = game
                .send_slowly(&program.reply(game.notice("spain"), "ready"))
                .await;
            game.was_heard(&answer, program.name).await;
        }
    }
}

#[tokio::test]
async fn in_every_mail_program_a_letter_arrives_as_it_was_typed() {
    let game = Game::start().await;
    let words = "Agreed, für Köln.\nFrom: Flanders\nTo: Artois\nBut only if you pay.";
    for on_record in [true, false] {
        for program in PROGRAMS {
            let letter = game.letter("My **terms**, [as promised](https://example.org/t):\n\n1. Artois\n2. ready\n\n> Agreed, für Köln.").await;
            game.keep_record(on_record);
            let answer = game.send_slowly(&program.reply(&letter, words)).await;
            let body = game.latest("france").await["body"].take();
            assert_eq!(
                body.as_str().unwrap().replace("\n\n", "\n"),
                words,
                "{}\n{}",
                program.name,
                answer.text()
            );
            says(&answer, "The quotation was left out");
        }
    }
}

#[tokio::test]
async fn a_report_with_its_tables_and_map_is_known_in_every_mail_program() {
    let game = Game::start().await;
    game.table.advance_to("spain", "italy").await;
    game.table.advance_to("spain", "ready").await;
    game.table.advance().await;
    let report = only_to("spain", &game.post.deliver().await).clone();
    says(&report, "The map: ");
    let unmarked = copies(&report).map(|copy| {
        (
            "unmarked",
            addressed(&report, &plain(&format!("post\nHush\n{ZOHO}\n{copy}"))),
        )
    });
    let replies = PROGRAMS.map(|program| (program.name, program.reply(&report, "post\nHush")));
    for (name, raw) in replies.iter().chain(&unmarked) {
        let answer = game.send_slowly(raw).await;
        let sent = "public thread:\n\n    Hush\n\nThe quotation was left out";
        assert!(answer.text().contains(sent), "{name}\n{}", answer.text());
    }
}

#[tokio::test]
async fn an_order_is_heard_above_below_and_within_an_unmarked_quotation() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    for copy in copies(notice) {
        let lines = Vec::from_iter(copy.lines());
        let example = lines
            .iter()
            .position(|line| line.trim_matches([' ', '*']) == "ready")
            .unwrap();
        for at in [0, example, example + 1, lines.len()] {
            let text = [&lines[..at], &["ready"], &lines[at..]].concat().join("\n");
            for text in [format!("{ZOHO}\n\n{text}"), text] {
                game.was_heard(&game.type_out(notice, &text).await, &text)
                    .await;
            }
        }
    }
}

#[tokio::test]
async fn our_example_is_not_carried_out_however_the_quotation_is_trimmed() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    for copy in copies(notice) {
        let lines = Vec::from_iter(copy.lines().filter(|line| !line.trim().is_empty()));
        let at = lines
            .iter()
            .position(|line| line.trim_matches([' ', '*']) == "ready")
            .unwrap();
        for kept in [
            &lines[..],
            &lines[..=at],
            &lines[at..],
            &lines[at - 2..at + 3],
            &[lines[0], lines[at]],
        ] {
            for lead in ["", ZOHO] {
                let text = format!("Thanks!\n\n{lead}\n{}", kept.join("\n"));
                game.was_not_heard(&game.type_out(notice, &text).await, &text)
                    .await;
            }
        }
    }
}

#[tokio::test]
async fn what_is_left_of_a_quotation_is_no_order_and_what_is_typed_above_it_is() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    for on_record in [true, false] {
        game.keep_record(on_record);
        for text in [
            &format!("Thanks!\n\n{ZOHO}\n\nready"),
            "> If no answer comes, the default is\n“ready”.",
        ] {
            game.was_not_heard(&game.type_out(notice, text).await, text)
                .await;
        }
        for quotation in [marked(&notice.text()), notice.text()] {
            let text = format!("{ZOHO}\nready\n{quotation}");
            game.was_heard(&game.type_out(notice, &text).await, &text)
                .await;
        }
    }
}

#[tokio::test]
async fn a_link_of_ours_is_known_wherever_it_is_broken() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    let broken = String::from_iter(
        notice
            .text()
            .lines()
            .map(|line| match line.contains("://") {
                true => format!("{}\n{}\n", &line[..line.len() - 1], &line[line.len() - 1..]),
                false => format!("{line}\n"),
            }),
    );
    for quotation in [marked(&broken), broken] {
        let answer = game
            .type_out(notice, &format!("post\nHush\n\n{ZOHO}\n{quotation}"))
            .await;
        says(&answer, "public thread:\n\n    Hush\n\nThe quotation");
    }
}

#[tokio::test]
async fn a_garbled_line_of_our_mail_does_not_reach_new_readers() {
    let game = Game::start().await;
    let letter = game.letter("Let us fall on Sweden.").await;
    let text = format!(
        "letter to Sweden\nHush\n\n{ZOHO}\n{}",
        letter.text().replace("fall", "f?ll")
    );
    says(
        &game.type_out(&letter, &text).await,
        "stands in the quotation",
    );
    assert_eq!(game.table.mail_of("sweden").await, [""; 0]);
}

#[tokio::test]
async fn an_order_that_our_answer_shows_back_counts_only_when_it_is_typed_again() {
    let game = Game::start().await;
    let refusal = game
        .type_out(game.notice("spain"), "ready\nEdit: wait, not yet")
        .await;
    says(&refusal, "You wrote:\n\n    ready\n");
    for copy in copies(&refusal) {
        let text = format!("Thanks!\n\n{ZOHO}\n{copy}");
        game.was_not_heard(&game.type_out(&refusal, &text).await, &text)
            .await;
        let text = format!("ready\n\n{ZOHO}\n{copy}");
        game.was_heard(&game.type_out(&refusal, &text).await, &text)
            .await;
    }
}

#[tokio::test]
async fn nothing_further_down_a_chain_of_mails_is_read_or_sent_on() {
    let game = Game::start().await;
    let notice = game.notice("spain");
    let answer = game.type_out(notice, "status").await;
    let own = "From: Ann Lee <spain@players.example>\nSent: 26 December 2026 11:00\nTo: Chancery <games@chancery.example>\n\nready";
    let earlier = format!("{own}\n\n{ZOHO}\n{}", notice.text());
    for chain in [
        earlier.clone(),
        format!("{ZOHO}\n{}\n{earlier}", answer.text()),
        format!(
            "{ZOHO}\n{}",
            marked(&format!("{}\n{}", answer.text(), marked(&earlier)))
        ),
        format!(
            "On 26 Dec 2026 at 11:00, Ann Lee wrote:\n{}",
            marked(&format!("ready\n\n{}", marked(&answer.text())))
        ),
    ] {
        game.was_not_heard(
            &game.type_out(&answer, &format!("Thanks!\n\n{chain}")).await,
            &chain,
        )
        .await;
        game.was_heard(
            &game.type_out(&answer, &format!("ready\n\n{chain}")).await,
            &chain,
        )
        .await;
        let sent = game
            .type_out(&answer, &format!("letter to France\nHush\n\n{chain}"))
            .await;
        says(&sent, "to nobody else:\n\n    Hush\n\nThe quotation");
    }
}

#[tokio::test]
async fn second_thoughts_within_or_under_the_quotation_refuse_the_order() {
    let game = Game::start().await;
    let (notice, edit) = (game.notice("spain"), "Edit: wait, not yet");
    let within = notice
        .text()
        .replace("If no answer", &format!("{edit}\nIf no answer"));
    for quotation in [
        format!("{}\n{edit}", notice.text()),
        marked(&within),
        within,
    ] {
        let answer = game
            .type_out(notice, &format!("ready\n\n{ZOHO}\n{quotation}"))
            .await;
        game.was_not_heard(&answer, &quotation).await;
    }
}

#[tokio::test]
async fn every_kind_of_mail_is_known_by_its_frame_when_it_is_not_on_record() {
    let game = Game::start().await;
    let mut mails = vec![
        game.letter("Terms?").await,
        game.type_out(game.notice("spain"), "help").await,
    ];
    game.table
        .order("france", "offer units 1 france to spain")
        .await
        .ok();
    mails.extend(game.post.deliver().await);
    for act in [
        json!({"act": "remind"}),
        json!({"act": "pause"}),
        json!({"act": "resume"}),
    ] {
        game.table.act(act).await.ok();
        mails.extend(game.post.deliver().await);
    }
    game.keep_record(false);
    mails.retain(|mail| mail.to.starts_with("spain"));
    assert_eq!(mails.len(), 6);
    for mail in &mails {
        let answer = game
            .type_out(mail, &format!("letter to France\nHush\n\n{}", mail.text()))
            .await;
        says(&answer, "to nobody else:\n\n    Hush\n\nThe quotation");
    }
}

#[tokio::test]
async fn the_record_of_sent_mail_is_bounded_and_goes_with_a_player_or_a_game() {
    let game = Game::start().await;
    let (server, all) = (&game.server, "SELECT count(*) FROM sent_mail");
    for _ in 0..52 {
        game.letter("Again").await;
    }
    assert_eq!(server.count(all), 5 + 50);
    server.clock.advance(SignedDuration::from_hours(61 * 24));
    game.letter("Much later").await;
    assert_eq!(server.count(all), 1);

    let id = GameId(game.table.id.clone());
    let france = admin::player_in(&server.service, &id, Some("france"))
        .await
        .unwrap();
    admin::forget(&server.service, france).await.unwrap();
    assert_eq!(server.count(all), 0);
    game.post.deliver().await;
    assert!(server.count(all) > 0);
    admin::remove_game(&server.service, &id).await.unwrap();
    assert_eq!(server.count(all), 0);
}
