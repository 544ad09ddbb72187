//! What people type stays text.

use serde_json::json;

use crate::harness::{Browser, Server, Table};

const HOSTILE: &str = "<script>[/b]{{x}} & \"Ö\"";

#[tokio::test]
async fn trial_11_a_title_a_name_and_a_promise_are_plain_text_everywhere() {
    let server = Server::start().await;
    let bots = ["austria", "bavaria", "sweden", "dutch"];
    let mut table = Table::hosted(
        &server,
        json!({"title": HOSTILE, "public": true, "bots": bots}),
    )
    .await;
    for code in table.invitations.clone().values() {
        table.join(code, json!({"name": HOSTILE})).await;
    }
    table
        .order(
            "spain",
            "offer promise spain \"<script>[/b][/code]\"; with france",
        )
        .await
        .ok();
    table.order("france", "accept spain").await.ok();

    let browser = Browser::new(table.client("spain"));
    for path in [
        "/".into(),
        "/me".into(),
        table.page(""),
        table.page("/reports/1"),
        table.page("/letters"),
    ] {
        let page = browser.open(&path).await;
        assert!(page.text("body").contains(HOSTILE), "{path}");
        assert!(!page.html.contains("<script>"), "{path}");
    }
    assert!(
        !server
            .get(&table.page("/map.svg"))
            .await
            .text()
            .contains("<script")
    );

    let markdown = chancery::render::letter::html(&table.report(1).await);
    assert!(
        markdown.contains("&lt;script&gt;[/b]{{x}} &amp; \"Ö\""),
        "{markdown}"
    );
    let bbcode = server.get(&table.page("/reports/1.bbcode")).await.text();
    for tag in ["b", "code"] {
        let count = |mark: String| bbcode.matches(&mark).count();
        assert_eq!(
            count(format!("[{tag}]")),
            count(format!("[/{tag}]")),
            "{bbcode}"
        );
    }
}

#[tokio::test]
async fn trial_11_nothing_in_a_letter_runs_or_loads() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let body = "**Bold** [here](javascript:alert(1)) ![x](https://elsewhere.example/x.png) <img src=x onerror=alert(1)>";
    table.write("spain", &["france"], body).await.ok();

    let page = Browser::new(table.client("france"))
        .open(&table.page("/letters?to=spain"))
        .await;
    assert!(page.text("strong").contains("Bold"));
    assert!(
        page.attributes("img", "src")
            .iter()
            .all(|src| src.starts_with("/static/"))
    );
    assert!(
        page.attributes("a", "href")
            .iter()
            .all(|href| !href.contains("javascript"))
    );
    assert!(page.attributes("[onerror]", "onerror").is_empty());
}
