//! A game of Holy Roman Empire in a position made for a test.

use serde_json::json;

use crate::harness::{Browser, Page, Server, Table};

/// The standard scenario, with these lines in place of its own for the same keys.
pub fn scenario_with(position: &[&str]) -> String {
    let key = |line: &str| line.split(" = ").next().map(str::to_owned);
    let standard = include_str!("../../../data/hre/scenario.toml").lines();
    let kept = standard.filter(|line| position.iter().all(|ours| key(ours) != key(line)));
    let scenario = kept.collect::<Vec<_>>().join("\n");
    scenario.replace(
        "\n[position]",
        &format!("\n[position]\n{}", position.join("\n")),
    )
}

pub async fn empire(server: &Server, players: u32, position: &[&str]) -> Table {
    let scenario = scenario_with(position);
    let settings = json!({"game": "hre", "scenario": scenario, "options": {"players": players}});
    Table::started_with(server, settings).await
}

pub async fn page_of(table: &Table, seat: &str, rest: &str) -> Page {
    Browser::new(table.client(seat))
        .open(&table.page(rest))
        .await
}

/// Moves the game on until the seat is asked a question whose text has these words.
pub async fn until_asked(table: &Table, seat: &str, words: &str) {
    let asks = |text: Option<&str>| text.is_some_and(|text| text.contains(words));
    while !asks(table.prompt(seat).await["text"].as_str()) {
        table.advance().await;
    }
}
