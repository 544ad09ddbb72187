//! Who is asked for a plan, and what answers in their place.

use serde_json::json;

use super::{ATTACK, before_the_attack, planning, settings_against};
use crate::harness::{Server, Table};
use crate::pages::empire::until_asked;

#[tokio::test]
async fn both_commanders_are_one_wait_and_silence_is_the_line() {
    let server = Server::start().await;
    let table = planning(&server).await;
    assert_eq!(table.awaiting().await, ["austria", "palatine"]);
    let prompt = table.prompt("palatine").await;
    assert_eq!(prompt["default"], "fight line");
    let diagram = &prompt["answers"][0]["diagram"];
    assert_eq!(diagram["top"]["counters"].as_array().unwrap().len(), 6);
    assert_eq!(diagram["bottom"]["counters"], json!([]));

    let question = table.view("stranger").await["question"].take();
    table.order("austria", "fight tercio").await.ok();
    assert_eq!(table.view("stranger").await["question"], question);
    table.advance().await;
    let report = table.report(1).await;
    assert!(report.contains("Austria fights in tercios"), "{report}");
    assert!(report.contains("The Palatine fights in line"), "{report}");
}

#[tokio::test]
async fn standing_formations_answer_at_once_and_a_plan_goes_on_afterwards() {
    let server = Server::start().await;
    let table = before_the_attack(&server).await;
    let standing = "standing formation refused flank\nstanding retreat city";
    table.order("palatine", standing).await.ok();
    let plan = format!("standing formation swedish\nplan engage {ATTACK}; halt");
    table.order("austria", &plan).await.ok();
    let report = table.report(1).await;
    assert!(
        report.contains("Austria fights in the Swedish order"),
        "{report}"
    );
    assert!(report.contains("The Palatine fights with a refused flank"));
    assert!(table.report(1).await.contains("Austria halts."));
}

#[tokio::test]
async fn a_plan_waits_for_its_owners_battle_plan_and_then_goes_on() {
    let server = Server::start().await;
    let table = before_the_attack(&server).await;
    table.order("palatine", "standing retreat city").await.ok();
    table
        .order("austria", &format!("plan engage {ATTACK}; halt"))
        .await
        .ok();
    assert_eq!(table.awaiting().await, ["austria", "palatine"]);
    super::fight(&table).await;
    assert!(table.report(1).await.contains("Austria halts."));
}

#[tokio::test]
async fn a_player_of_both_sides_plans_each() {
    let server = Server::start().await;
    let table = Table::started_with(&server, settings_against("bavaria", 2)).await;
    until_asked(&table, "austria", "It is the move of Austria").await;
    table.order("austria", ATTACK).await.ok();
    let prompts = table.view("austria").await["prompts"].take();
    let defaults = [0, 1].map(|it| prompts[it]["default"].as_str().unwrap());
    assert_eq!(defaults, ["austria: fight line", "bavaria: fight line"]);
    table.order("austria", "bavaria: fight tercio").await.ok();
    table
        .order("austria", "standing formation swedish")
        .await
        .ok();
    let report = table.report(1).await;
    assert!(
        report.contains("Austria fights in the Swedish order"),
        "{report}"
    );
    assert!(report.contains("Bavaria fights in tercios"));
}

#[tokio::test]
async fn without_the_option_there_is_no_standing_formation() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"game": "hre"})).await;
    let refusal = table.order("spain", "standing formation line").await;
    assert!(refusal.error(422).contains("no tactical battles"));
}
