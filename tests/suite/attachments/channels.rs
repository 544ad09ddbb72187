//! Files in the mail that goes out, in feeds and in the export.

use chancery::service::Export;
use serde_json::json;

use super::{addresses, game};
use crate::harness::{Mailer, Server, sample};

#[tokio::test]
async fn a_mailed_letter_names_its_file_and_links_to_it() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, json!({})).await;
    post.deliver().await;
    let letter = table.attach("spain", "france", "plan.vlog", sample("turn.vlog"));
    let path = addresses(&table, &letter.await.ok())[1].clone() + "?as=france";
    let text = post.deliver().await[0].text();
    let line = format!("plan.vlog (VASSAL log, 1 KiB): {}{path}", server.base);
    assert!(text.contains(&line), "{text}");
    table.client("france").get(&path).await.expect(200);
}

#[tokio::test]
async fn the_feed_and_the_export_name_the_files_of_posts_and_not_of_letters() {
    let (server, table) = game().await;
    let send = |to, name| table.attach("spain", to, name, sample("board.png"));
    let post = send("", "board.png").await.ok();
    send("france", "private.png").await.ok();

    let feed = server.get(&table.page("/feed.rss")).await.text();
    let url = format!("{}{}", server.base, addresses(&table, &post)[1]);
    let link = format!("<a href=\"{url}\">board.png (picture, 1 KiB)</a>");
    assert!(
        feed.contains(&link) && !feed.contains("private.png"),
        "{feed}"
    );

    table
        .act(json!({"act": "end", "reason": "Enough"}))
        .await
        .ok();
    let export = server.get(&table.api("/export")).await;
    assert!(!export.text().contains("private.png"));
    let (size, sha256) = (&post["file"]["size"], &post["file"]["sha256"]);
    assert_eq!(
        export.ok()["thread"][0]["file"],
        json!({"name": "board.png", "kind": "png", "size": size, "sha256": sha256, "pixels": [48, 32]})
    );
    let export: Export = serde_json::from_slice(&export.bytes).unwrap();
    export.verify().unwrap();
}
