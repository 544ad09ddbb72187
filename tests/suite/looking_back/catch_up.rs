//! One summary of what has happened to a seat, on its page, in its mail and in the API.

use jiff::SignedDuration;
use serde_json::{Value, json};

use crate::harness::{Browser, Mailer, Server, Table};

async fn catch_up(table: &Table, seat: &str) -> Value {
    table.client(seat).get(&table.api("/catch-up")).await.ok()
}

#[tokio::test]
async fn after_three_phases_away_the_page_the_mail_and_the_api_open_with_the_same_lines() {
    let server = Server::start().await;
    let mailer = Mailer::of(&server).await;
    let table = mailer.table(&server, json!({})).await;
    table.advance_to("sweden", "halt").await;
    table
        .order("sweden", "move pomerania brandenburg saxony\nclaim austria")
        .await
        .ok();
    while table.advance().await["report"] != 5 {}
    table
        .order("spain", "offer debt 1 spain to austria")
        .await
        .ok();

    let summary = catch_up(&table, "austria").await;
    assert_eq!(summary["lost"], json!(["Saxony"]));
    let debt = table.view("austria").await["position"]["austria.debt"].take();
    assert!(
        summary["figures"]
            .as_array()
            .unwrap()
            .contains(&json!({"name": "debt", "from": 14, "to": debt}))
    );
    assert!(summary["answered"].as_array().unwrap().len() > 3);
    assert_eq!(
        (
            &summary["offers"],
            summary["questions"].as_array().unwrap().len()
        ),
        (&json!(1), 1)
    );

    let page = Browser::new(table.client("austria"))
        .open(&table.page(""))
        .await
        .text("#headlines");
    let mail = mailer
        .deliver()
        .await
        .into_iter()
        .find(|it| it.to.starts_with("austria"))
        .unwrap()
        .text();
    let mail = Vec::from_iter(mail.split_whitespace()).join(" ");
    let lines = summary["summary"].as_array().unwrap();
    assert!(
        page.starts_with("You lost territory in Saxony.") && page.contains("1 offer"),
        "{page}"
    );
    assert!(lines.len() >= 3 && page.len() < 700, "{page}");
    for line in lines.iter().map(|it| it.as_str().unwrap()) {
        assert!(
            page.contains(line) && mail.contains(line),
            "{line}\n{page}\n{mail}"
        );
    }
}

#[tokio::test]
async fn the_result_of_ones_own_order_leads_until_the_next() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("sweden", "halt").await;
    server.wait(SignedDuration::from_mins(1)).await;
    table
        .order("sweden", "move pomerania brandenburg")
        .await
        .ok();
    let summary = catch_up(&table, "sweden").await;
    assert!(
        summary["outcome"].as_str().unwrap().contains("Brandenburg"),
        "{summary}"
    );
    assert_eq!(
        (&summary["answered"], &summary["figures"]),
        (&json!([]), &json!([]))
    );
    table.stranger.get(&table.api("/catch-up")).await.error(401);
}

#[tokio::test]
async fn a_new_player_is_told_nothing_that_was_answered_for_the_last() {
    let server = Server::start().await;
    let mut table = Table::started(&server).await;
    table.advance_to("sweden", "halt").await;
    let code = table.replace("spain").await;
    table.join(&code, json!({"name": "Successor"})).await;
    let summary = catch_up(&table, "spain").await;
    assert_eq!(
        (&summary["answered"], &summary["figures"]),
        (&json!([]), &json!([]))
    );
}
