//! Requests that arrive together, or twice.

use serde_json::{Value, json};

use crate::harness::{Server, Table};

fn figure(view: &Value, key: &str) -> i64 {
    view["position"][key].as_i64().unwrap()
}

/// A game in which only Spain and France are people, so that every step is theirs.
async fn duel(server: &Server) -> Table {
    let bots = ["austria", "bavaria", "sweden", "dutch"];
    Table::started_with(server, json!({"bots": bots})).await
}

#[tokio::test(flavor = "multi_thread")]
async fn trial_1_the_last_two_answers_at_once_resolve_the_step_once() {
    let server = Server::start().await;
    let mut races = 0;
    while races < 200 {
        let table = Table::started(&server).await;
        loop {
            let before = table.view("stranger").await;
            let awaiting = table.awaiting().await;
            match awaiting.as_slice() {
                [] => break,
                [only] => drop(table.give_default(only).await),
                [one, other] if table.view(one).await["prompts"][1].is_null() => {
                    let (a, b) = tokio::join!(table.give_default(one), table.give_default(other));
                    let question = before["question"].as_u64().unwrap();
                    let mut seen = [a, b].map(|view| view["question"].as_u64().unwrap());
                    seen.sort();
                    assert_eq!(seen, [question, question + 1]);
                    races += 1;
                }
                [first, ..] => drop(table.give_default(first).await),
            }
        }
        let export = server.get(&table.api("/export")).await;
        let export: chancery::service::Export = serde_json::from_slice(&export.bytes).unwrap();
        export.verify().unwrap();
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn trial_2_an_answer_changed_as_the_step_resolves_counts_or_is_stale() {
    let server = Server::start().await;
    for _ in 0..12 {
        let table = Table::started(&server).await;
        table.advance_to("spain", "italy").await;
        let before = table.view("stranger").await;
        let prompt = table.prompt("spain").await;
        table.answer("spain", &prompt, "italy debt").await.ok();

        let (change, _) = tokio::join!(
            table.answer("spain", &prompt, "italy units"),
            table.give_default("france")
        );
        let lost_units =
            figure(&table.view("stranger").await, "spain.units") < figure(&before, "spain.units");
        assert_eq!(change.status, if lost_units { 200 } else { 409 });
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn trial_3_a_request_sent_twice_is_carried_out_once() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = table.client("spain");

    let (path, offer) = (
        table.api("/orders"),
        json!({"orders": "offer units 1 spain to france"}),
    );
    let twice = tokio::join!(
        spain.post_once(&path, "a", offer.clone()),
        spain.post_once(&path, "a", offer.clone())
    );
    assert_eq!(twice.0.ok(), twice.1.ok());
    assert_eq!(
        table.view("france").await["offers"]
            .as_array()
            .unwrap()
            .len(),
        1
    );

    for _ in 0..2 {
        spain
            .post_once(
                &table.api("/messages"),
                "b",
                json!({"to": [], "body": "Once"}),
            )
            .await
            .ok();
    }
    assert_eq!(table.mail_of("stranger").await, ["Once"]);

    let new = json!({"game": "westphalia", "title": "Again"});
    let first = spain
        .post_once("/api/games", "c", new.clone())
        .await
        .expect(201)
        .json();
    assert_eq!(spain.post_once("/api/games", "c", new).await.json(), first);
}

#[tokio::test]
async fn an_idempotency_key_belongs_to_one_request_of_one_player() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let (path, ready) = (table.api("/orders"), json!({"orders": "ready"}));
    table
        .client("spain")
        .post_once(&path, "1", ready.clone())
        .await
        .ok();
    table
        .client("france")
        .post_once(&path, "1", ready)
        .await
        .ok();
    assert_eq!(
        table.awaiting().await,
        ["austria", "bavaria", "dutch", "sweden"]
    );

    let other = table
        .client("spain")
        .post_once(&path, "1", json!({"orders": "unready"}))
        .await;
    assert!(other.error(422).contains("different request"));
}

#[tokio::test]
async fn trial_4_a_ready_from_an_earlier_pause_is_stale() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let yesterday = table.prompt("spain").await;
    table.advance().await;
    table.advance_to("spain", "ready").await;

    let before = table.views().await;
    let sentence = table.answer("spain", &yesterday, "ready").await.error(409);
    assert!(
        sentence.contains(table.prompt("spain").await["text"].as_str().unwrap()),
        "{sentence}"
    );
    assert_eq!(table.views().await, before);
}

#[tokio::test(flavor = "multi_thread")]
async fn trial_5_advancing_twice_or_as_the_last_answer_arrives_skips_one_step() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let path = table.api("/advance");
    let press = |question: u32| table.moderator.post(&path, json!({"question": question}));

    let (first, second) = tokio::join!(press(1), press(1));
    assert_eq!(first.status + second.status, 200 + 409);
    assert_eq!(table.awaiting().await, ["dutch"]);

    let prompt = table.prompt("dutch").await;
    let (pressed, answered) = tokio::join!(press(2), table.answer("dutch", &prompt, "ships 0"));
    assert_eq!(pressed.status + answered.status, 200 + 409);
    assert_eq!(table.awaiting().await, ["france", "spain"]);
}

#[tokio::test]
async fn bots_answer_within_the_order_that_asks_them() {
    let server = Server::start().await;
    let table = duel(&server).await;
    assert_eq!(table.awaiting().await, ["france", "spain"]);

    let before = figure(&table.view("spain").await, "bavaria.prestige");
    let after = table
        .order("spain", "offer prestige 2 spain to bavaria")
        .await
        .ok();
    assert_eq!(figure(&after, "bavaria.prestige"), before + 2);
}
