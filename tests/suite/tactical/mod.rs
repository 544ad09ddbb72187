//! Holy Roman Empire's tactical battles, on every channel.

mod channels;
mod pages;
mod secrecy;
mod waits;

use serde_json::{Value, json};

use crate::harness::{Server, Table};
use crate::pages::empire::{scenario_with, until_asked};

const ATTACK: &str = "march bucquoi to moravia";

/// Six units of Austria's in Vienna, and six of the Palatine's next door.
fn settings() -> Value {
    settings_against("palatine", 6)
}

fn settings_against(enemy: &str, players: u32) -> Value {
    let scenario = scenario_with(&[
        r#""leader.bucquoi" = "austria lower-austria""#,
        r#""units.lower-austria" = ["austria 4 infantry mercenary", "austria 2 reiter mercenary"]"#,
        &format!(r#""units.moravia" = ["{enemy} 6 infantry mercenary"]"#),
    ]);
    let options = json!({"players": players, "tactical-battles": true});
    json!({"game": "hre", "scenario": scenario, "options": options})
}

/// Random bots seldom bring large armies together, so here every battle goes to the field.
pub fn skirmishes() -> String {
    scenario_with(&[r#""units.moravia" = ["palatine 6 infantry mercenary"]"#])
        .replace("least_strength = 5", "least_strength = 1")
}

async fn before_the_attack(server: &Server) -> Table {
    let table = Table::started_with(server, settings()).await;
    until_asked(&table, "austria", "It is the move").await;
    table
}

/// Both commanders are asked for a plan.
async fn planning(server: &Server) -> Table {
    let table = before_the_attack(server).await;
    table.order("austria", ATTACK).await.ok();
    table
}

async fn fight(table: &Table) {
    table.order("austria", "fight swedish").await.ok();
    table.order("palatine", "fight tercio").await.ok();
}

/// Ends the turn of the battle.
async fn end_report(table: &Table) {
    while table.report(1).await.contains("still under way") {
        table.advance().await;
    }
}
