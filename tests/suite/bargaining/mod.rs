//! What helps a player to deal: the forecast, the conversation, bots that haggle, and the routine.

mod conversation;
mod forecast;
mod haggling;
mod routine;

use serde_json::{Value, json};

use crate::harness::{POWERS, Server, Table};

/// A game of Westphalia in which bots have every seat but one.
pub async fn among_bots(server: &Server, seat: &str) -> Table {
    let bots = Vec::from_iter(POWERS.into_iter().filter(|&it| it != seat));
    Table::started_with(
        server,
        json!({"bots": bots, "options": {"scenario": "balanced"}}),
    )
    .await
}

async fn offers_of(table: &Table, seat: &str) -> Vec<Value> {
    let mut page = table.client(seat).get(&table.api("/offers")).await.ok();
    serde_json::from_value(page["messages"].take()).unwrap()
}
