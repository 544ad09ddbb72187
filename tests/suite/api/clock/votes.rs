//! A vote to pause or resume is counted again whenever those who can vote change.

use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Browser, POWERS, Reply, Server, Table};

async fn vote(table: &Table, seat: &str, pause: bool) -> Reply {
    let (player, path) = (table.client(seat), table.api("/vote"));
    player.post(&path, json!({"pause": pause})).await
}

/// The game's status once three of six have voted, and a fourth seat has met with `then`.
async fn status_after(server: &Server, pause: bool, then: &str) -> Value {
    let table = Table::started(server).await;
    if !pause {
        table.act(json!({"act": "pause"})).await.ok();
    }
    for seat in &POWERS[..3] {
        let status = vote(&table, seat, pause).await.ok()["status"].take();
        assert_eq!(status == "playing", pause);
    }
    match then {
        "erase" => {
            let erase = table.client(POWERS[3]).request(Method::DELETE, "/api/me");
            Reply::to(erase).await.expect(204);
        }
        act => drop(table.act(json!({"act": act, "seat": POWERS[3]})).await.ok()),
    }
    assert!(table.report(1).await.contains("The players have voted"));
    table.view("stranger").await["status"].take()
}

#[tokio::test]
async fn three_votes_carry_once_only_five_people_play() {
    let server = Server::start().await;
    let input = include_str!("../../../inputs/06-vote-recount.toml");
    let input: Value = toml::from_str(input).unwrap();
    let (pause, then) = (
        input["pause"].as_bool().unwrap(),
        input["then"].as_str().unwrap(),
    );
    assert_eq!(status_after(&server, pause, then).await, input["status"]);
    for then in ["hand_to_bot", "replace", "erase"] {
        assert_eq!(status_after(&server, true, then).await, "paused", "{then}");
        assert_eq!(
            status_after(&server, false, then).await,
            "playing",
            "{then}"
        );
    }
}

#[tokio::test]
async fn a_seat_that_a_bot_plays_has_no_vote_and_its_old_one_does_not_come_back() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    vote(&table, "spain", true).await.ok();
    let act = async |act| table.act(json!({"act": act, "seat": "spain"})).await.ok();
    assert_eq!(act("hand_to_bot").await["votes"], json!([]));
    assert!(vote(&table, "spain", true).await.error(422).contains("bot"));
    assert_eq!(act("hand_back").await["votes"], json!([]));
}

#[tokio::test]
async fn withdrawing_a_vote_from_an_old_page_casts_none_the_other_way() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    vote(&table, "spain", true).await.ok();
    let spain = Browser::new(table.client("spain"));
    let withdraw = spain.open(&table.page("")).await.form("Withdraw my vote");
    table.act(json!({"act": "pause"})).await.ok();
    assert_eq!(spain.send(&withdraw).await.status, 200);
    assert_eq!(table.view("stranger").await["votes"], json!([]));
}
