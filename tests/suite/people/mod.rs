//! From strangers to a season: finding players, keeping seats filled, and remembering who won.

mod anonymous;
mod blocks;
mod joining;
mod leagues;
mod leaving;
mod lobby;
mod rematch;
mod requests;
mod results;
mod waiting_list;

use serde_json::{Value, json};

use crate::harness::{Client, Reply, Table};

const NAMES: [&str; 12] = [
    "Ann", "Bo", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou",
];

/// A public game that anyone can join. `extra` is added to the request.
async fn open_game(client: &Client, extra: Value) -> Table {
    let mut body = json!({"joining": "open", "public": true, "deadline_seconds": 86_400});
    body.as_object_mut()
        .unwrap()
        .extend(extra.as_object().unwrap().clone());
    Table::hosted(client, body).await
}

async fn apply(table: &Table, who: &Client, body: Value) -> Reply {
    who.post(&table.api("/join"), body).await
}

/// Seats a new player for each name.
async fn fill(table: &mut Table, names: &[&str]) -> Vec<Client> {
    let mut players = Vec::new();
    for name in names {
        let joined = apply(table, &table.stranger, json!({"name": name}))
            .await
            .ok();
        players.push(table.stranger.named_in(&joined));
        table.find(players.last().unwrap()).await.unwrap();
    }
    players
}

/// A player who has no seat.
async fn newcomer(client: &Client) -> Client {
    Table::hosted(client, json!({})).await.moderator
}

async fn lobby(client: &Client) -> Vec<Value> {
    serde_json::from_value(client.get("/api/lobby").await.ok()["games"].take()).unwrap()
}

async fn profile(player: &Client) -> Value {
    player.get("/api/me/profile").await.ok()
}

/// Gives its handle.
async fn publish(player: &Client) -> String {
    let profile = player
        .put("/api/me/profile", json!({"public": true}))
        .await
        .ok();
    profile["handle"].as_str().unwrap().to_owned()
}

/// Moves the game on until a seat has given so many answers of its own.
async fn answer_for(table: &Table, seat: &str, answers: usize) {
    for _ in 0..answers {
        while table.prompt(seat).await.is_null() {
            table.advance().await;
        }
        table.give_default(seat).await;
    }
}

/// Holy Roman Empire for two always has a winner.
async fn duel(client: &Client, extra: Value) -> Table {
    let mut body = json!({"game": "hre", "options": {"players": 2, "turns": 2}});
    body.as_object_mut()
        .unwrap()
        .extend(extra.as_object().unwrap().clone());
    open_game(client, body).await
}

/// Everything that has been published, as Markdown.
async fn reports(table: &Table) -> String {
    let mut all = String::new();
    for number in 1.. {
        let report = table
            .stranger
            .get(&table.page(&format!("/reports/{number}.md")))
            .await;
        if report.status == 404 {
            break;
        }
        all += &report.expect(200).text();
    }
    all
}
