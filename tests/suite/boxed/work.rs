//! No pack can make one order, or one write, do unbounded work.

use chancery::engine::{Applied, Entry};
use serde_json::json;

use super::{NORTH, pack, told};
use crate::harness::{self, Server};
use crate::properties::table::Table;

/// Almost as long as a formula can be.
fn long_sum() -> String {
    vec!["1"; 240].join("+")
}

fn bytes(applied: &Applied) -> usize {
    applied.events.iter().map(|it| it.prose.bytes()).sum()
}

fn many_reminders() -> String {
    let reminders = vec!["{text=\"a\"}"; 20_000].join(",");
    pack(&format!(
        "turns = 9999\nphases = [{{ id = \"move\", seats = [\"north\"], remind = [{reminders}] }}]"
    ))
}

/// An action that checks 400 long formulas, and one that runs it 199 times.
fn nested_formulas() -> String {
    let requirements = vec![format!("\"{}\"", long_sum()); 400].join(",");
    let runs = vec!["\"run inner\""; 199].join(",");
    pack(&format!(
        "action = [{{ id = \"inner\", require = [{requirements}] }}, {{ id = \"outer\", steps = [{runs}] }}]"
    ))
}

#[test]
fn a_report_lists_twenty_reminders_and_counts_the_rest() {
    let applied = Table::of(&many_reminders()).send(NORTH, "done");
    let report = told(&applied, None);
    assert_eq!(report.matches("Reminder: a").count(), 20);
    assert!(report.ends_with("Each player’s page has 19980 more reminders."));
}

#[test]
fn an_action_of_too_many_formulas_is_refused() {
    let refusal = Table::of(&nested_formulas()).refusal(NORTH, "do outer");
    assert!(refusal.contains("more than 150000 characters"), "{refusal}");
}

#[test]
fn an_action_as_large_as_the_limits_on_steps_and_formulas_allow_is_taken() {
    let steps = vec![format!("\"a = {}\"", long_sum()); 200].join(",");
    let mut table = Table::of(&pack(&format!(
        "action = [{{ id = \"sum\", steps = [{steps}] }}]"
    )));
    table.send(NORTH, "do sum");
    assert_eq!(table.key(None, "result.a"), "240");
    let refusal = table.refusal(NORTH, &"do sum\n".repeat(100));
    assert!(
        refusal.starts_with("Line 3: That is too much for one order"),
        "{refusal}"
    );
}

#[test]
fn an_action_cannot_write_megabytes() {
    let text = "a".repeat(4000);
    let runs = vec!["\"run inner\""; 199].join(",");
    let mut table = Table::of(&pack(&format!(
        "action = [{{ id = \"inner\", key = 1, rows = [{{ at = 1, reroll = 1, text = \"{text}\" }}] }},
                   {{ id = \"outer\", steps = [\"a = d6\", {runs}] }}]"
    )));
    let applied = table.send(NORTH, "do outer");
    assert!(bytes(&applied) < 1000 && told(&applied, None).contains("more than 150000"));
}

#[test]
fn an_order_ends_only_so_many_phases() {
    let mut table = Table::of(&pack("phases = [{ id = \"move\", seats = [\"north\"] }]"));
    assert_eq!(table.send(NORTH, &"done\n".repeat(10)).endings.len(), 10);
    let refusal = table.refusal(NORTH, &"done\n".repeat(100));
    assert!(refusal.contains("too much for one order"), "{refusal}");
}

#[test]
fn heavy_phases_that_wait_for_nobody_come_to_wait_for_all() {
    let steps = vec![format!("\"a = {}\"", long_sum()); 200].join(",");
    let mut table = Table::of(&pack(&format!(
        "phases = [{{ id = \"move\", seats = [\"north\"], when = \"turn == 1\" }},
                   {{ id = \"chores\", seats = [], start = [{steps}] }}]"
    )));
    assert!(table.send(NORTH, "done").work < 500_000);
    assert_eq!(table.game.progress().awaiting.len(), 2);
}

#[test]
fn the_position_keeps_only_so_many_labels_and_secrets() {
    let trackers = Vec::from_iter((0..200).map(|n| format!("{{ id = \"t{n}\", keyed = true }}")));
    let steps = Vec::from_iter((0..200).map(|n| format!("\"t{n}[at] = 1\"")));
    let says = "a".repeat(4000);
    let mut table = Table::of(&pack(&format!(
        "tracker = [{}]\naction = [{{ id = \"mark\", inputs = {{ at = \"label\" }}, steps = [{}] }},
         {{ id = \"plot\", secret = true, says = \"{says}\" }}]",
        trackers.join(","),
        steps.join(",")
    )));
    for _ in 0..60 {
        table.send(NORTH, "do plot");
    }
    assert!(table.refusal(NORTH, "show 1").contains("no secret 1"));
    table.send(NORTH, "show 20");
    for label in 0..25 {
        table.send(NORTH, &format!("do mark r{label}"));
    }
    assert!(
        table
            .refusal(NORTH, "do mark r25")
            .contains("at most 5000 labels")
    );
    let text = "set t0 r25 1".to_owned();
    assert!(table.game.apply(&Entry::Host { text }).is_err());
    table.send(NORTH, "do mark r24");
}

#[test]
fn a_take_back_names_twenty_of_the_rolls_that_were_seen() {
    let mut table = Table::of(&pack(""));
    for _ in 0..500 {
        table.send(NORTH, "roll d6");
    }
    let applied = table.game.apply(&Entry::Rewind { report: 1 }).unwrap();
    assert!(told(&applied, None).contains("north/roll 20 and 480 more."));
}

async fn turn_and_status(table: &harness::Table) -> (u64, String) {
    let view = table.view("stranger").await;
    let status = view["status"].as_str().unwrap().to_owned();
    (view["position"]["turn"].as_u64().unwrap(), status)
}

#[tokio::test]
async fn bots_stop_when_a_turn_passes_with_no_person_awaited() {
    let server = Server::start().await;
    let demo = json!({"game": "table", "options": {"pack": "demo"}, "deadline_seconds": 3600});
    let table = harness::Table::started_with(&server, demo).await;
    table.advance().await;
    table
        .order("south", "roll secret d6 \"The ambush\"")
        .await
        .ok();
    table
        .act(json!({"act": "hand_to_bot", "seat": "north"}))
        .await
        .ok();
    assert_eq!(turn_and_status(&table).await, (2, "paused".into()));
    assert!(table.report(3).await.contains("no person awaited"));

    // Neither time, a post nor an order moves the bots on.
    server.wait(jiff::SignedDuration::from_hours(9)).await;
    table.write("south", &[], "Anyone?").await.ok();
    table.order("south", "roll d6").await.ok();
    assert_eq!(turn_and_status(&table).await, (2, "paused".into()));
    let export = server.get(&table.api("/export")).await.text();
    assert!(!export.contains("ambush"));

    table.act(json!({"act": "resume"})).await.ok();
    assert_eq!(turn_and_status(&table).await, (3, "paused".into()));
    table
        .act(json!({"act": "hand_back", "seat": "north"}))
        .await
        .ok();
    assert_eq!(turn_and_status(&table).await, (3, "playing".into()));
    table.order("north", "done").await.ok();
}

#[tokio::test]
async fn bots_play_on_for_as_long_as_each_turn_waits_for_a_person() {
    let server = Server::start().await;
    let phases =
        "phases = [{ id = \"a\", seats = [\"north\"] }, { id = \"b\", seats = [\"south\"] },
                            { id = \"c\", seats = [\"north\"] }]";
    let new = json!({"game": "table", "scenario": pack(phases), "bots": ["north"]});
    let table = harness::Table::started_with(&server, new).await;
    for turn in 1..4 {
        assert_eq!(turn_and_status(&table).await, (turn, "playing".into()));
        table.order("south", "done").await.ok();
    }
}

#[tokio::test]
async fn a_heavy_pack_with_a_bot_stores_little_and_stops() {
    let server = Server::start().await;
    let new = json!({"game": "table", "scenario": many_reminders(), "bots": ["north"]});
    let table = harness::Table::started_with(&server, new).await;
    assert_eq!(turn_and_status(&table).await, (2, "paused".into()));
    assert!(server.count("SELECT count(*) FROM events") < 60);

    let when = long_sum();
    let phases = (0..100).map(|n| {
        let remind = vec![format!("{{ text = \"a\", when = \"{when}\" }}"); 4].join(",");
        format!("{{ id = \"p{n}\", seats = [\"north\"], remind = [{remind}] }}")
    });
    let phases = format!("phases = [{}]", Vec::from_iter(phases).join(","));
    let new = json!({"game": "table", "scenario": pack(&phases), "bots": ["north"]});
    let table = harness::Table::started_with(&server, new).await;
    assert_eq!(turn_and_status(&table).await, (1, "paused".into()));
    assert!(table.view("south").await["report"].as_u64() < Some(10));
}
