//! Standing orders and plans, set as order text.

use chancery::service::Export;
use serde_json::{Value, json};

use crate::harness::{Browser, Server, Table};

async fn keys(table: &Table, seat: &str) -> Value {
    let view = table.view(seat).await;
    let set = view["standing_orders"].as_array().unwrap().iter();
    set.map(|it| it["key"].clone()).collect()
}

async fn page(table: &Table, who: &str) -> String {
    Browser::new(table.client(who))
        .open(&table.page(""))
        .await
        .html
}

async fn correct(table: &Table, key: &str, value: &str) {
    let act = json!({"act": "correct", "key": key, "value": value, "reason": "A test"});
    table.act(act).await.ok();
}

#[tokio::test]
async fn nobody_else_can_tell_that_a_standing_order_is_set() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.order("france", "ready").await.ok();
    let others = async || {
        [
            table.view("stranger").await,
            table.view("moderator").await,
            table.view("france").await,
        ]
    };
    let (before, own) = (others().await, table.view("spain").await);
    assert_eq!(before[2]["can_take_back"], "ready");

    let view = table
        .order("spain", "standing italy keep 5\nplan halt")
        .await
        .ok();
    assert_eq!(others().await, before);
    assert!(view["version"].as_u64() > own["version"].as_u64());
    assert_eq!(
        keys(&table, "spain").await,
        json!(["plan-netherlands", "italy"])
    );
    table
        .moderator
        .get(&table.api("/standing"))
        .await
        .error(403);
    let topics = table
        .client("spain")
        .get(&table.api("/standing"))
        .await
        .ok();
    assert_eq!(topics["topics"][1]["set"], json!(["Halt."]));
}

#[tokio::test]
async fn one_that_answers_the_open_question_does_so_at_once_and_stays_sealed() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("spain", "italy").await;
    let stale = json!({"id": "ready-1"});
    table
        .answer("spain", &stale, "standing italy keep 0")
        .await
        .ok();

    assert_eq!(table.awaiting().await, ["france"]);
    assert!(
        page(&table, "spain")
            .await
            .contains("answered for you: <strong>Give units for Italy")
    );
    assert!(!page(&table, "stranger").await.contains("italy units"));
    assert!(table.report(1).await.contains("answered by standing order"));
    table.finish().await;
    assert!(table.report(3).await.contains("(Italy)"));
    let export = table.stranger.get(&table.api("/export")).await.ok();
    serde_json::from_value::<Export>(export)
        .unwrap()
        .verify()
        .unwrap();
}

#[tokio::test]
async fn standing_lines_and_orders_are_taken_whole_or_not_at_all() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let before = table.views().await;
    for text in [
        "standing italy debt\nhalt",
        "ready\nstanding italy sideways",
    ] {
        let error = table.order("spain", text).await.error(422);
        assert!(error.starts_with("Line 2"), "{error}");
        assert_eq!(table.views().await, before);
    }
    table
        .order("spain", "Standing Italy debt\r\nready")
        .await
        .ok();
    assert_eq!(keys(&table, "spain").await, json!(["italy"]));
    assert!(!table.awaiting().await.contains(&"spain".to_owned()));
}

#[tokio::test]
async fn a_plan_carries_on_after_an_interception_is_passed() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let plan = "plan move pomerania brandenburg silesia bohemia; claim austria; move silesia; halt";
    table.order("sweden", plan).await.ok();
    table
        .order("bavaria", "standing intercept never")
        .await
        .ok();
    table.advance_to("austria", "pass").await;
    assert_eq!(table.awaiting().await, ["austria"]);

    let view = table.order("austria", "pass").await.ok();
    assert_eq!(view["position"]["at.sweden"], "silesia");
    assert!(
        view["position"]["claims.bohemia"]
            .to_string()
            .contains("sweden")
    );
    assert_eq!(keys(&table, "sweden").await, json!([]));
}

#[tokio::test]
async fn a_plan_stops_at_an_illegal_line_and_tells_only_its_owner_why() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order("sweden", "plan move pomerania; claim austria; halt")
        .await
        .ok();
    table.advance_to("sweden", "halt").await;

    let view = table.view("sweden").await;
    assert_eq!(view["position"]["at.sweden"], "pomerania");
    let why = view["plan_stopped"].as_str().unwrap();
    assert!(
        why.contains("“Claim from Austria”") && why.contains("rule 4.3"),
        "{why}"
    );
    assert_eq!(view["standing_orders"], json!([]));
    assert!(page(&table, "sweden").await.contains("Your plan stopped"));
    assert!(!page(&table, "moderator").await.contains("plan stopped"));
}

#[tokio::test]
async fn a_plan_stops_short_of_an_attack_that_it_did_not_ask_for() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order("sweden", "plan move pomerania; halt")
        .await
        .ok();
    correct(&table, "at.austria", "pomerania").await;
    table.advance_to("sweden", "halt").await;
    let view = table.view("sweden").await;
    assert_eq!(view["position"]["at.sweden"], "sweden");
    assert!(view["plan_stopped"].to_string().contains("would attack"));
}

#[tokio::test]
async fn trial_21_a_replaced_player_leaves_no_standing_order() {
    let server = Server::start().await;
    let mut table = Table::started(&server).await;
    table.order("spain", "standing italy debt").await.ok();
    let code = table.replace("spain").await;
    table.join(&code, json!({"name": "Newcomer"})).await;
    assert_eq!(keys(&table, "spain").await, json!([]));
}

#[tokio::test]
async fn taking_the_game_back_clears_plans_and_keeps_what_lasts() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order("spain", "standing ready\nplan halt\nstanding fight 50")
        .await
        .ok();
    table.advance().await;
    table
        .act(json!({"act": "take_back", "report": 1, "reason": "A slip"}))
        .await
        .ok();
    assert_eq!(keys(&table, "spain").await, json!(["fight"]));
}

#[tokio::test]
async fn none_answers_while_the_game_is_paused() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("dutch", "ships").await;
    table.act(json!({"act": "pause"})).await.ok();
    table.order("dutch", "standing ships 2").await.ok();
    assert_eq!(table.awaiting().await, ["dutch"]);
    table.act(json!({"act": "resume"})).await.ok();
    assert_eq!(table.awaiting().await, ["france", "spain"]);
}

#[tokio::test]
async fn none_answers_while_a_bot_holds_the_seat() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.order("dutch", "standing ships 0").await.ok();
    table
        .act(json!({"act": "hand_to_bot", "seat": "dutch"}))
        .await
        .ok();
    table.order("dutch", "standing ships 1").await.error(422);
    table.advance_to("spain", "italy").await;
    assert!(!table.report(1).await.contains("standing order"));
    assert_eq!(keys(&table, "dutch").await, json!(["ships"]));
}

#[tokio::test]
async fn a_table_that_leaves_every_answer_comes_to_rest_at_the_next_closing_pause() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance().await;
    table.advance_to("spain", "ready").await;
    for (seat, text) in [
        ("austria", "plan halt"),
        ("bavaria", "plan halt"),
        ("spain", "plan halt\nstanding italy debt"),
        ("sweden", "plan halt\nstanding unrest 0"),
        ("dutch", "plan halt\nstanding ships 0"),
        (
            "france",
            "plan empire halt\nplan netherlands halt\nstanding first empire\nstanding italy debt\nstanding unrest 0",
        ),
    ] {
        table
            .order(seat, &format!("{text}\nstanding ready\nready"))
            .await
            .ok();
    }
    assert_eq!(table.view("stranger").await["phase"], "Diplomacy 2");
    assert!(
        table.prompt("spain").await["text"]
            .to_string()
            .contains("march")
    );
    assert_eq!(table.awaiting().await.len(), 6);
    let report = table.report(2).await.to_lowercase();
    assert_eq!(report.matches("standing order").count(), 2, "{report}");
}
