//! The deadline that was announced is the one that holds, and nothing is announced that did not happen.

mod cases;
mod full_journal;
mod promises;
mod property;
mod votes;

use chancery::engine::Prose;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::harness::{Server, Table};

const MINUTE: SignedDuration = SignedDuration::from_mins(1);
const HOUR: SignedDuration = SignedDuration::from_hours(1);
const DAY: SignedDuration = SignedDuration::from_hours(24);

fn period(when_late: &str) -> Value {
    json!({"schedule": {"kind": "period", "seconds": 86_400}, "when_late": when_late})
}

/// A plain table of two, `north` and `south`, in its first turn.
async fn plain(server: &Server, pace: Value) -> Table {
    Table::started_with(server, json!({"game": "table", "pace": pace})).await
}

fn now(server: &Server) -> Timestamp {
    server.clock.now().timestamp()
}

fn time(value: &Value) -> Option<Timestamp> {
    serde_json::from_value(value.clone()).unwrap()
}

async fn deadline(table: &Table) -> Option<Timestamp> {
    time(&table.view("stranger").await["deadline"])
}

fn in_utc(time: Timestamp) -> String {
    time.strftime("%-d %B %Y, %H:%M UTC").to_string()
}

/// Every line of the game's reports, the oldest first.
fn lines(server: &Server, table: &Table) -> Vec<String> {
    let sql = "SELECT prose FROM events WHERE game = ? ORDER BY seq";
    let rows = server.database().column(sql, json!([table.id]));
    let read = |json: String| serde_json::from_str::<Prose>(&json).unwrap().to_string();
    rows.into_iter().map(read).collect()
}

async fn away(table: &Table, seat: &str, until: Option<Timestamp>) {
    let (player, path) = (table.client(seat), table.api("/absence"));
    player.post(&path, json!({"until": until})).await.ok();
}
