//! The form and the thread, in a browser with no JavaScript.

use chancery::service::limits::ATTACHMENT;
use reqwest::Method;

use super::{files_kept, game};
use crate::harness::{Browser, Reply, sample};

#[tokio::test]
async fn a_picture_is_shown_and_a_log_is_offered_once_however_often_they_are_sent() {
    let (server, table) = game().await;
    let spain = Browser::new(table.client("spain"));
    let form = spain.open(&table.page("/letters")).await.form("Post");
    let picture = (form.clone().with("body", "The board")).with_file("a.png", sample("board.png"));
    let log = form.with_file("Turn <3>.vlog", sample("turn.vlog"));
    tokio::join!(spain.send(&picture), spain.send(&picture));
    spain.send(&log).await;
    let page = spain.send(&log).await;
    assert_eq!(table.mail_of("stranger").await, ["The board", ""]);

    let shown = page.attributes("#messages a img[loading=lazy][width='48']", "src");
    assert_eq!(shown, page.attributes("#messages figure a", "href"));
    assert_eq!(server.get(&shown[0]).await.bytes, sample("board.png"));
    assert_eq!(page.text("p.attached"), "Turn 3.vlog (VASSAL log, 1 KiB)");
    let offered = page.attributes("#messages a[download]", "href");
    assert_eq!(server.get(&offered[0]).await.bytes, sample("turn.vlog"));
    assert!(page.attributes("[data-quote]", "data-quote")[1].contains("> Turn 3.vlog"));
}

#[tokio::test]
async fn a_refused_file_says_why_and_keeps_the_words_and_the_recipients() {
    let (server, table) = game().await;
    let spain = Browser::new(table.client("spain"));
    let page = spain.open(&table.page("/letters/new")).await;
    let form = page.form("Send the letter").with("body", "My plan");
    for (bytes, status, cause) in [
        (b"<svg/>".to_vec(), 422, "Send a PNG, JPEG, GIF or WebP"),
        (vec![0; ATTACHMENT.0 + 300_000], 413, "at most 5 MiB"),
    ] {
        let form = form.clone().and("to", "france").with_file("a.png", bytes);
        let page = spain.send(&form).await;
        assert_eq!(page.status, status);
        assert!(
            page.text(".refusal").contains(cause),
            "{}",
            page.text(".refusal")
        );
        let kept = page.form("Send the letter");
        assert_eq!(
            (kept.value("body"), kept.value("to")),
            ("My plan", "france")
        );
    }
    let page = spain
        .send(&form.with_file("a.png", sample("board.png")))
        .await;
    assert_eq!(page.text(".refusal"), "Choose at least one recipient.");
    assert!(page.text(".attach .notice").ends_with("Choose it again."));
    assert_eq!(files_kept(&server), 0);
}

#[tokio::test]
async fn words_alone_can_be_sent_in_either_encoding() {
    let (_server, table) = game().await;
    let (client, path) = (table.client("spain"), table.page("/letters"));
    let spain = Browser::new(client);
    let form = spain.open(&path).await.form("Post").with("body", "One");
    spain.send(&form.with_file("", Vec::new())).await;
    let plain = client.request(Method::POST, &path).form(&[("body", "Two")]);
    Reply::to(plain).await.expect(303);
    assert_eq!(table.mail_of("stranger").await, ["One", "Two"]);
}
