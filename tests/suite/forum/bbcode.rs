//! BBCode for forums that take 10,000 characters in a post.

use chancery::render::bbcode::parts;
use serde_json::json;

use crate::harness::{Browser, Server, Table};

#[track_caller]
fn assert_fit_and_whole(parts: &[String], whole: &str) {
    let mut words = String::new();
    for (part, number) in parts.iter().zip(1..) {
        assert!(part.replace('\n', "\r\n").encode_utf16().count() < 10_000);
        let footer = format!("[i]Report 1, part {number} of {}.[/i]\n", parts.len());
        words += &without_tags(part.strip_suffix(&footer).unwrap());
    }
    assert_eq!(words, without_tags(whole));
}

/// Fails unless each tag is closed, the innermost first.
fn without_tags(text: &str) -> String {
    let mut pieces = text.split('[');
    let (mut words, mut open) = (pieces.next().unwrap().to_owned(), Vec::new());
    for piece in pieces {
        let (tag, after) = piece.split_once(']').unwrap();
        match tag.strip_prefix('/') {
            Some(name) => assert_eq!(open.pop(), Some(name)),
            None => open.extend(tag.split('=').next()),
        }
        words += after;
    }
    assert_eq!(open, [""; 0]);
    words.split_whitespace().collect()
}

#[test]
fn a_cut_within_a_table_or_a_line_closes_its_tags_and_opens_them_again() {
    for whole in [
        format!("[code]\n{}[/code]", "a  1\n".repeat(5000)),
        format!("[b][u]{}[/u][/b]", "🎲".repeat(12_000)),
        format!("[i]{}[/i]", "word ".repeat(5000)),
        "x[b]y[/b]".repeat(3000),
        "[url=https://example.org/a]A link[/url]\n\n".repeat(600),
    ] {
        assert_fit_and_whole(&parts(&whole, 1), &whole);
    }
    assert_eq!(parts("[b]Short[/b]\n", 1), ["[b]Short[/b]\n"]);
}

#[tokio::test]
async fn a_long_report_is_offered_in_parts() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    for number in 0..10 {
        let text = format!("Ruling{number} {}", "[b] long ".repeat(200));
        table.act(json!({"act": "ruling", "text": text})).await.ok();
    }
    let page = Browser::new(&server).open(&table.page("/reports/1")).await;
    let mut parts = Vec::new();
    for link in page.attributes("a[href*='.bbcode?part=']", "href") {
        parts.push(server.get(&link).await.expect(200).text());
    }
    assert_eq!(
        page.attributes("textarea[id^=copy-bbcode]", "id").len(),
        parts.len()
    );
    assert_fit_and_whole(
        &parts,
        &server.get(&table.page("/reports/1.bbcode")).await.text(),
    );
    for part in [0, parts.len() + 1] {
        server
            .get(&table.page(&format!("/reports/1.bbcode?part={part}")))
            .await
            .expect(404);
    }
}
