//! The refereed table through the service: hosting, the desk, the rulebook, forms and mail.

mod clarity;
mod desk;
mod hosting;
mod playing;
mod rulebook;

use serde_json::{Value, json};

use crate::harness::{Browser, Page, Server, Table};

const PACK: &str = r#"format = 1
id = "ford"
title = "The <Ford> & Mill"
summary = "Two banks of one river."
credit = "Made up for these tests."
seats = ["left", "right"]
phases = [{ id = "march" }, { id = "fight" }]
tracker = [{ id = "flood", scope = "global", min = 0, max = 9 }]
rule = [
  { id = "boats", kind = "option", title = "Boats", text = "Boats may cross." },
  { id = "rafts", kind = "option", title = "Rafts", text = "So may rafts.", requires = ["boats"] },
  { id = "mill", kind = "erratum", title = "The Mühle", text = "It is on the left bank.", ref = "Case 7.2" },
  { id = "oars", kind = "qa", title = "Are oars needed?", text = "Yes, on rafts.", when = "on(rafts)" },
]

[[action]]
id = "wade"
title = "Wade across"
inputs = { depth = [-3, 3], laden = "flag" }
labels = { depth = "Depth", laden = "Laden" }
key = "d6 + depth + laden"
rows = [{ text = "Wet feet" }]

[[action]]
id = "pray"
title = "Pray for sun"
limit = "game"
key = "d6"
rows = [{ text = "Clouds" }]
"#;

fn own_pack() -> Value {
    json!({"game": "table", "scenario": PACK})
}

/// A table in its first phase, with boats on and rafts off.
async fn scene() -> (Server, Table) {
    let server = Server::start().await;
    let table = Table::started_with(&server, own_pack()).await;
    for seat in ["left", "right"] {
        table.order(seat, "vote boats").await.ok();
    }
    (server, table)
}

async fn open(table: &Table, who: &str, rest: &str) -> (Browser, Page) {
    let browser = Browser::new(table.client(who));
    let page = browser.open(&table.page(rest)).await;
    (browser, page)
}

#[track_caller]
fn says(text: &str, words: &str) {
    assert!(text.contains(words), "no “{words}” in:\n{text}");
}
