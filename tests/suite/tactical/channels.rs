//! The drawings in mail, feeds, forums and exports.

use chancery::render::bbcode;
use serde_json::json;

use super::{ATTACK, end_report, fight, planning, settings};
use crate::forum::mock::Mock;
use crate::forum::worker;
use crate::harness::{Mailer, ReceivedMail, Server, chancery};
use crate::pages::empire::until_asked;

/// The last line of every drawing.
const FILES: &str = "   a  b  c  d  e  f  g  h  i";

fn to<'a>(mail: &'a [ReceivedMail], seat: &str) -> &'a ReceivedMail {
    mail.iter().rfind(|it| it.to.starts_with(seat)).unwrap()
}

#[tokio::test]
async fn the_questions_mail_shows_the_field_and_the_reports_mail_the_battle() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, settings()).await;
    until_asked(&table, "austria", "It is the move").await;
    table.order("austria", ATTACK).await.ok();
    let mail = post.deliver().await;
    let asked = to(&mail, "palatine").text().replace('\r', "");
    for words in [
        "Line\n7  .  .  .  .  .  .  .  .  .\n6  .  i  i  i  i  i  i  .  .\n",
        "\n    fight refused-flank\n",
        "Small letters: The Palatine. I infantry",
    ] {
        assert!(asked.contains(words), "no “{words}” in:\n{asked}");
    }
    assert_eq!(asked.matches(FILES).count(), 4);
    assert_eq!(asked.matches("a6, b6").count(), 1);

    fight(&table).await;
    end_report(&table).await;
    let drawings = table.report(1).await.matches(FILES).count();
    let mail = post.deliver().await;
    let told = to(&mail, "france");
    assert!(told.text().contains("What turned the day"));
    assert_eq!(told.text().matches(FILES).count(), drawings);
    assert_eq!(told.html().matches(FILES).count(), drawings);
}

#[tokio::test]
async fn markdown_bbcode_and_feeds_set_each_drawing_in_a_fixed_width() {
    let server = Server::start().await;
    let table = planning(&server).await;
    fight(&table).await;
    end_report(&table).await;
    let fetch = async |rest| server.get(&table.page(rest)).await.expect(200).text();
    let drawings = (fetch("/reports/1.md").await)
        .matches(&format!("{FILES}\n```"))
        .count();
    assert!(drawings > 2);
    let parts = bbcode::parts(&fetch("/reports/1.bbcode").await, 1).concat();
    assert_eq!(
        parts.matches(&format!("{FILES}\n[/code]")).count(),
        drawings
    );
    let feed = fetch("/feed.atom").await;
    assert_eq!(
        feed.matches(&format!("{FILES}\n&lt;/code")).count(),
        drawings
    );
}

#[tokio::test]
async fn discord_gets_every_drawing_whole_within_its_limit() {
    let mock = Mock::start().await;
    let server = Server::posting_to(&mock.host).await;
    let table = planning(&server).await;
    let connect = table
        .moderator
        .request(reqwest::Method::PUT, &table.api("/forum"));
    assert!(
        connect
            .json(&mock.discord())
            .send()
            .await
            .unwrap()
            .status()
            .is_success()
    );
    fight(&table).await;
    end_report(&table).await;
    worker(&server, &mock.host).deliver().await.unwrap();
    let posts = mock.posts();
    for post in &posts {
        assert!(post.encode_utf16().count() <= 2000);
        assert_eq!(post.matches("```").count(), post.matches(FILES).count() * 2);
    }
    let drawings = table.report(1).await.matches(FILES).count();
    assert_eq!(posts.concat().matches(FILES).count(), drawings);
}

#[tokio::test]
async fn an_export_has_the_drawings_and_its_dice_can_be_checked() {
    let server = Server::start().await;
    let table = planning(&server).await;
    fight(&table).await;
    table
        .act(json!({"act": "end", "reason": "Enough"}))
        .await
        .ok();
    let export = table
        .stranger
        .get(&table.api("/export"))
        .await
        .expect(200)
        .text();
    assert!(export.contains("After round 1."));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    std::fs::write(&file, export).unwrap();
    let verified = chancery(&[&"verify", &file]);
    assert_eq!(verified.code, 0, "{}", verified.err);
}
