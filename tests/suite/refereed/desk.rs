//! The orders that a table keeps for its moderator.

use serde_json::json;

use super::{open, own_pack, says, scene};
use crate::harness::{Mailer, Server, Table};

async fn phase(table: &Table) -> String {
    let view = table.view("stranger").await;
    view["position"]["phase"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn two_presses_cannot_end_two_phases() {
    let (_server, table) = scene().await;
    let (browser, game) = open(&table, "moderator", "").await;
    let desk = &game.attributes("#presiding", "href")[0];
    let (first, second) = (browser.open(desk).await, browser.open(desk).await);
    let next = first.form("End “March”");
    assert_eq!(browser.send(&next).await.status, 200);
    assert_eq!(browser.send(&next).await.status, 200);
    let stale = browser.send(&second.form("End “March”")).await;
    assert_eq!(stale.status, 409);
    says(&stale.text(".refusal"), "already moved on");
    assert_eq!(phase(&table).await, "fight");
}

#[tokio::test]
async fn the_api_takes_the_moderators_orders_and_nobody_elses() {
    let (_server, table) = scene().await;
    let desk = table.desk().await;
    says(&desk["prompts"].to_string(), r#""pattern":"next""#);
    let next = json!({"act": "order", "text": "next", "question": desk["question"]});
    let acts = table.api("/acts");
    table
        .client("left")
        .post(&acts, next.clone())
        .await
        .expect(403);
    table.act(next.clone()).await.ok();
    table.act(next).await.expect(409);

    let unnumbered = json!({"act": "order", "text": "next"});
    for _ in 0..2 {
        (table
            .moderator
            .post_once(&acts, "again", unnumbered.clone()))
        .await
        .ok();
    }
    assert_eq!(phase(&table).await, "march");

    let before = table.views().await;
    for (text, status) in [(" ", 422), ("dance", 422), (&"x".repeat(1001), 413)] {
        table
            .act(json!({"act": "order", "text": text}))
            .await
            .expect(status);
    }
    assert_eq!(table.views().await, before);
    let set = json!({"act": "order", "text": "set flood 4"});
    assert_eq!(table.act(set).await.ok()["position"]["flood"], 4);
}

#[tokio::test]
async fn a_game_that_keeps_no_orders_for_its_moderator_refuses_them() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let refused = table.act(json!({"act": "order", "text": "next"})).await;
    says(&refused.error(422), "takes no orders");
    assert_eq!(
        open(&table, "moderator", "/desk").await.1.text("#orders"),
        ""
    );
}

#[tokio::test]
async fn naming_the_winners_is_confirmed_first() {
    let (_server, table) = scene().await;
    let (browser, desk) = open(&table, "moderator", "/desk").await;
    let end = desk
        .form("End the game for good")
        .with("value.seat_1", "yes");
    let warning = browser.send(&end).await;
    says(&warning.text("#confirm"), "in victory for Left");
    assert_eq!(table.view("stranger").await["status"], "playing");
    browser.send(&warning.form("End the game")).await;
    assert_eq!(table.view("stranger").await["winners"], json!(["left"]));
}

#[tokio::test]
async fn a_table_that_closes_by_agreement_tells_nobody_that_they_lost() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, own_pack()).await;
    table.advance().await;
    post.deliver().await;
    for seat in ["left", "right"] {
        table.order(seat, "end").await.ok();
    }
    let verdict = open(&table, "left", "").await.1.text("#verdict");
    says(&verdict, "Ended with no winner named");
    assert!(!verdict.contains("not won"));
    let feed = server.get(&table.page("/feed.atom")).await.text();
    for text in [post.deliver().await[0].text(), feed] {
        says(&text, "No winner was named");
    }
}
