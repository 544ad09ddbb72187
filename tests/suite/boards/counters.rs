//! Counters through the service: who is told what, and what the pages draw. The moves themselves are case files.

use chancery::service::admin;
use serde_json::json;

use super::says;
use crate::harness::{Browser, Page, Server, Table};

async fn demo() -> (Server, Table) {
    let server = Server::start().await;
    let table = Table::started_with(
        &server,
        json!({"game": "table", "options": {"pack": "demo"}}),
    )
    .await;
    table.advance().await;
    (server, table)
}

async fn open(table: &Table, who: &str, rest: &str) -> Page {
    Browser::new(table.client(who))
        .open(&table.page(rest))
        .await
}

#[tokio::test]
async fn a_report_lists_and_draws_the_moves_and_history_steps_through_them() {
    let (_server, table) = demo().await;
    let browser = Browser::new(table.client("north"));
    let form = open(&table, "north", "")
        .await
        .form("Move a counter")
        .with("value.counter", "guard");
    let refused = browser.send(&form.clone().with("words.to", "0909")).await;
    says(&refused.text(".refusal"), "The grid runs from 0101 to 0805");
    assert_eq!(refused.form("Move a counter").value("words.to"), "0909");
    browser.send(&form.with("words.to", "0102")).await;
    table
        .order(
            "north",
            "move all from 0202 to 0404 via 0303\nflip guard\ndone",
        )
        .await
        .ok();

    let report = table.report(2).await;
    for line in [
        "North moves **Guard** from Highgate to 0102.",
        "**Riders 1** and **Riders 2** from 0202 by 0303 to 0404.",
        "flips **Guard (2-3)** at 0102.",
        "map.png?report=2",
    ] {
        says(&report.replace('\\', ""), line);
    }
    assert_eq!(
        open(&table, "stranger", "/reports/2")
            .await
            .attributes(".route:not([opacity])", "class")
            .len(),
        2
    );
    assert_eq!(
        open(&table, "south", "")
            .await
            .attributes(".route[opacity]", "class")
            .len(),
        2
    );
    let mut places = Vec::new();
    for step in 1..=2 {
        let page = open(&table, "stranger", &format!("/history/2/{step}")).await;
        places.extend(page.attributes("[data-stack]:has([data-counter='riders 1'])", "data-stack"));
    }
    assert_eq!(places, ["0202", "0404"]);
}

#[tokio::test]
async fn moves_are_taken_back_until_a_die_is_rolled_or_a_face_is_shown() {
    let (_server, table) = demo().await;
    let take_back = async || {
        table
            .client("north")
            .post(&table.api("/take-back"), json!({}))
            .await
    };
    let before = table.view("north").await["position"].take();
    for order in ["move guard to 0101", "place scouts at 0101 face down"] {
        table.order("north", order).await.ok();
    }
    take_back().await.ok();
    assert_eq!(take_back().await.ok()["position"], before);
    for order in ["hide guard\nroll d6", "reveal guard"] {
        table.order("north", order).await.ok();
        says(
            &take_back().await.error(422),
            "nothing that you can take back",
        );
    }
}

#[tokio::test]
async fn a_face_down_counter_is_named_to_nobody_else_until_the_end() {
    let (_server, table) = demo().await;
    table
        .order(
            "north",
            "place scouts at 0303 face down\nmove scouts to 0304\nseal all",
        )
        .await
        .ok();
    table
        .order(
            "north",
            "file \"move scouts to 0404\" \"move guard from Highgate to 0101\" \"remove levy 1\"",
        )
        .await
        .ok();
    assert_eq!(
        open(&table, "north", "")
            .await
            .attributes(".route [stroke-dasharray]", "d")
            .len(),
        2
    );
    assert!(
        !open(&table, "south", "")
            .await
            .html
            .contains("stroke-dasharray")
    );
    table
        .order("south", r#"file "move levy 1 to 0201""#)
        .await
        .ok();

    let report = table.report(2).await.replace('\\', "");
    says(
        &report,
        "North moves 1 face-down counter from 0304 to 0404.",
    );
    says(&report, "A sealed move of South can no longer be made.");
    for who in ["south", "moderator", "stranger"] {
        let pages = [
            "",
            "/reports/2",
            "/history/2/last",
            "/map.svg",
            "/feed.atom",
        ]
        .map(|it| table.page(it));
        for path in pages.into_iter().chain([table.api("")]) {
            let seen = table
                .client(who)
                .get(&path)
                .await
                .expect(200)
                .text()
                .to_lowercase();
            assert!(!seen.contains("scouts"), "{who} at {path}");
        }
    }
    assert_eq!(
        table.view("north").await["position"]["counter.scouts-1"],
        "0404"
    );
    table.act(json!({"act": "order", "text": "end"})).await.ok();
    says(
        &table.report(2).await.replace('\\', ""),
        "North had face down: Scouts 1 (0-8) at 0404.",
    );
}

#[tokio::test]
async fn sealed_moves_that_were_made_stay_in_the_journal_when_their_player_leaves() {
    let (server, table) = demo().await;
    for (seat, order) in [
        ("north", "seal north"),
        ("north", "file \"move guard to 0404\""),
        ("north", "seal all"),
        ("north", "file \"move guard to 0505\""),
    ] {
        table.order(seat, order).await.ok();
    }
    table.replace("north").await;
    table.act(json!({"act": "order", "text": "end"})).await.ok();
    let export = server.get(&table.api("/export")).await;
    assert!(export.text().contains("move guard to 0404") && !export.text().contains("0505"));
    let elsewhere = Server::start().await;
    admin::import(
        &elsewhere.service,
        chancery::service::Export::read(&export.bytes).unwrap(),
    )
    .await
    .unwrap();
    assert_eq!(
        elsewhere.get(&table.api("")).await.ok()["position"]["counter.guard"],
        "0404"
    );
}

#[tokio::test]
async fn a_hosts_words_stay_text_on_the_board() {
    let server = Server::start().await;
    let pack = "format = 1\nid = 'x'\nseats = ['a']\nplace.p = { name = '<b>&Ö', at = [0, 0] }\n\
                counter = [{ label = '<script>x', figures = '</text>', at = 'bo' }]";
    let table = Table::started_with(&server, json!({"game": "table", "scenario": pack})).await;
    let page = open(&table, "a", "").await;
    assert_eq!(page.text("#map svg text"), "<b>&Ö | <script>x | </text>");
    table
        .stranger
        .get(&table.page("/map.png"))
        .await
        .expect(200);
}
