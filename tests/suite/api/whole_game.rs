//! A whole game against the real binary, and its export.

use std::collections::BTreeSet;

use chancery::engine::{Chance, Secret};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Browser, CommandOutput, Process, Server, Table, chancery};

/// Any legal order, made from a prompt's JSON alone.
fn any_order(prompt: &Value, chance: &mut Chance) -> String {
    let answer = chance.pick(prompt["answers"].as_array().unwrap()).unwrap();
    let mut text = answer["pattern"].as_str().unwrap().to_owned();
    for field in answer["fields"].as_array().unwrap() {
        let value = match field["choices"].as_array() {
            Some(choices) => chance.pick(choices).unwrap()["value"]
                .as_str()
                .unwrap()
                .to_owned(),
            None if field["type"] == "text" => "\"words\"".to_owned(),
            None => field["max"].to_string(),
        };
        text = text.replace(&format!("{{{}}}", field["name"].as_str().unwrap()), &value);
    }
    text
}

async fn play_until(table: &Table, chance: &mut Chance, done: impl Fn(&Value) -> bool) {
    while !done(&table.view("stranger").await) {
        let seat = table.awaiting().await.remove(0);
        let prompt = table.prompt(&seat).await;
        table
            .answer(&seat, &prompt, &any_order(&prompt, chance))
            .await
            .ok();
    }
}

fn verify(export: &Value) -> CommandOutput {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("export.json");
    std::fs::write(&file, format!("{export:#}")).unwrap();
    chancery(&[&"verify", &file])
}

#[tokio::test]
async fn a_game_goes_on_after_the_server_is_killed_and_its_export_verifies() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("new data?");
    let mut chance = Secret("whole game".into()).seed([]).stream("players");
    let server = Process::serve(&data);
    let mut table = Table::started(&server.client).await;
    table
        .order(
            "spain",
            "offer units 2 spain to france; debt 3 spain to france",
        )
        .await
        .ok();
    table.order("france", "accept spain").await.ok();
    play_until(&table, &mut chance, |view| view["report"] == 4).await;

    let before = table.views().await;
    drop(server);
    let server = Process::serve(&data);
    table.move_to(&server.client.base);
    assert_eq!(table.views().await, before);

    play_until(&table, &mut chance, |view| view["status"] == "finished").await;
    table.order("spain", "ready").await.error(422);
    for number in 1..=7 {
        let page = server
            .client
            .get(&table.page(&format!("/reports/{number}")))
            .await;
        assert!(
            page.expect(200)
                .header("content-type")
                .starts_with("text/html")
        );
    }
    server
        .client
        .get(&table.page("/reports/8"))
        .await
        .expect(404);

    let export = server.client.get(&table.api("/export")).await.ok();
    assert_eq!(export["commitment"], before[0]["commitment"]);
    assert_eq!(export["opened"]["words"][2], "words of spain");
    let ran = verify(&export);
    assert_eq!(ran.code, 0, "{}", ran.err);
}

#[tokio::test]
async fn three_players_finish_a_short_holy_roman_empire_and_its_export_verifies() {
    let server = Server::start().await;
    let mut chance = Secret("short game".into()).seed([]).stream("players");
    let game = json!({"game": "hre", "options": {"players": 3, "turns": 2}});
    let table = Table::started_with(&server, game).await;
    let mut asked = BTreeSet::new();
    while let Some(seat) = table.awaiting().await.pop() {
        let page = Browser::new(table.client(&seat))
            .open(&table.page(""))
            .await;
        assert!(page.text("#standing").contains("Your turn"));
        for _ in 0..3 {
            let prompt = table.prompt(&seat).await;
            asked.insert(prompt["default"].as_str().unwrap().to_owned());
            let order = any_order(&prompt, &mut chance);
            table.answer(&seat, &prompt, &order).await.ok();
            if !table.awaiting().await.contains(&seat) {
                break;
            }
        }
        if table.awaiting().await.contains(&seat) {
            table.give_default(&seat).await;
        }
    }
    assert!(
        ["done", "ready", "halt"]
            .iter()
            .all(|it| asked.contains(*it)),
        "{asked:?}"
    );
    assert_eq!(table.view("stranger").await["status"], "finished");

    let ran = verify(&server.get(&table.api("/export")).await.ok());
    assert_eq!(ran.code, 0, "{}", ran.err);
}

#[tokio::test]
async fn one_person_plays_holy_roman_empire_to_its_end_against_five_bots() {
    let server = Server::start().await;
    let bots = ["austria", "spain", "france", "sweden", "palatine"];
    let game = json!({"game": "hre", "bots": bots, "options": {"turns": 4}});
    let table = Table::started_with(&server, game).await;
    let mut view = table.view("bavaria").await;
    while view["status"] != "finished" {
        let prompt = &view["prompts"][0];
        let order = prompt["default"].as_str().unwrap();
        view = table.answer("bavaria", prompt, order).await.ok();
    }

    let last = table.page(&format!("/reports/{}.md", view["report"]));
    server.get(&last).await.expect(200);
    let png = server.get(&table.page("/map.png")).await;
    assert!(png.expect(200).bytes.starts_with(b"\x89PNG"));

    let export = server.get(&table.api("/export")).await.ok();
    assert!(!export["opened"]["winners"].as_array().unwrap().is_empty());
    let ran = verify(&export);
    assert_eq!(ran.code, 0, "{}", ran.err);
}

#[tokio::test]
async fn verify_names_whatever_was_altered() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let unfinished = verify(&server.get(&table.api("/export")).await.ok());
    assert!(unfinished.code == 1 && unfinished.err.contains("not finished"));
    table.finish().await;
    let export = server.get(&table.api("/export")).await.ok();

    for (pointer, value, cause) in [
        ("/opened/secret", json!("another"), "committed"),
        (
            "/opened/words/0",
            json!("other words"),
            "chain breaks at entry 1",
        ),
        (
            "/opened/journal/3/entry/text",
            json!("ready firm"),
            "chain breaks at entry 4",
        ),
        (
            "/opened/journal/0/rolls/0/dice/0",
            json!(99),
            "chain breaks at entry 1",
        ),
        (
            "/opened/winners",
            json!(["dutch", "dutch"]),
            "another result",
        ),
        ("/position/spain.debt", json!(999), "another result"),
        ("/reports/0/events", json!([]), "other dice"),
        ("/title", json!("Another title"), "checksum"),
        ("/format", json!(99), "format 99"),
    ] {
        let mut altered = export.clone();
        *altered.pointer_mut(pointer).unwrap() = value;
        let ran = verify(&altered);
        assert!(
            ran.code == 1 && ran.err.contains(cause),
            "{pointer}: {}",
            ran.err
        );
    }
    assert_eq!(verify(&json!({"not": "an export"})).code, 2);
}

#[tokio::test]
async fn a_forged_die_is_found_though_the_chain_is_made_again() {
    use chancery::engine::Link;
    use chancery::service::{Discrepancy, Export};

    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.finish().await;
    let mut export: Export =
        serde_json::from_value(server.get(&table.api("/export")).await.ok()).unwrap();
    let journal = &mut export.opened.as_mut().unwrap().journal;
    let mut last = journal.pop().unwrap();
    last.rolls[0].dice[0] = last.rolls[0].dice[0] % 6 + 1;
    journal.push(Link::after(
        journal.last().unwrap().hash,
        last.entry,
        last.rolls,
    ));
    export.seal();
    assert!(matches!(export.verify(), Err(Discrepancy::Dice(_))));
}
