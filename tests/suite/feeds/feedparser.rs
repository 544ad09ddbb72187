//! A reader that others wrote.

use std::io::Write;
use std::process::{Command, Stdio};

use scraper::{Html, Selector};
use serde_json::{Value, json};

use super::private_feed;
use crate::harness::{Reply, Server, Table};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const HOSTILE: &str =
    "<script>é</script> ]]> & &#1; &#xFFFE; \u{1}\u{ffff} [a](/me) ![b](x.png) 🎲";

fn python() -> String {
    let found = Command::new(format!("{ROOT}/scripts/install-feedparser"))
        .output()
        .unwrap();
    assert!(
        found.status.success(),
        "{}",
        String::from_utf8_lossy(&found.stderr)
    );
    String::from_utf8(found.stdout).unwrap().trim().to_owned()
}

fn read(python: &str, feed: &Reply) -> Value {
    let mut reader = Command::new(python)
        .args([
            &format!("{ROOT}/tests/suite/feeds/read.py"),
            feed.header("content-type"),
        ])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    reader.stdin.take().unwrap().write_all(&feed.bytes).unwrap();
    serde_json::from_slice(&reader.wait_with_output().unwrap().stdout).unwrap()
}

fn assert_harmless_and_absolute(entry: &Value) {
    assert_eq!(entry["dated"], true);
    assert!(entry["link"].as_str().unwrap().starts_with("http://"));
    let html = Html::parse_fragment(entry["html"].as_str().unwrap());
    for element in html.select(&Selector::parse("*").unwrap()) {
        assert_ne!(element.value().name(), "script");
        for address in ["href", "src"]
            .into_iter()
            .filter_map(|name| element.attr(name))
        {
            assert!(address.starts_with("http://"), "{address}");
        }
    }
}

#[tokio::test]
async fn trial_36_feedparser_reads_every_feed_with_no_error_flag() {
    let python = python();
    let server = Server::start().await;
    let seating = Table::hosted(&server, json!({"title": HOSTILE})).await;
    let mut table = Table::hosted(&server, json!({"title": HOSTILE})).await;
    for code in table.invitations.clone().values() {
        table.join(code, json!({"name": "<script>]]>&#1;"})).await;
    }
    let finished = Table::started(&server).await;
    finished
        .act(json!({"act": "ruling", "text": HOSTILE}))
        .await
        .ok();
    finished.finish().await;
    table.write("spain", &[], HOSTILE).await.ok();
    table.write("spain", &["france"], HOSTILE).await.ok();
    table
        .order("spain", "offer units 2 spain to france")
        .await
        .ok();
    table
        .act(json!({"act": "ruling", "text": HOSTILE}))
        .await
        .ok();
    table.act(json!({"act": "remind"})).await.ok();

    let feeds = [
        (seating.page(""), false),
        (private_feed(&seating.moderator).await, false),
        (table.page(""), true),
        (private_feed(table.client("france")).await, true),
        (finished.page(""), true),
    ];
    for (folder, has_items) in feeds {
        for (file, version) in [("feed.rss", "rss20"), ("feed.atom", "atom10")] {
            let read = read(
                &python,
                server.get(&format!("{folder}/{file}")).await.expect(200),
            );
            assert_eq!(
                (&read["error"], &read["version"]),
                (&Value::Null, &json!(version)),
                "{folder}"
            );
            assert!(read["title"].is_string());
            let entries = read["entries"].as_array().unwrap();
            assert_eq!(
                read["entries"].to_string().contains('🎲'),
                has_items,
                "{folder}"
            );
            entries.iter().for_each(assert_harmless_and_absolute);
        }
    }

    let mut broken = server.get(&table.page("/feed.rss")).await;
    broken.bytes = broken.text().replace('🎲', "\u{1}").into();
    assert!(read(&python, &broken)["error"].is_string());
}
