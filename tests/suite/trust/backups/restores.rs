//! A restored game says so, and nothing that was seen after its backup counts again.

use chancery::engine::Secret;
use chancery::service::Export;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::operate;
use crate::harness::{Process, Server, Table};

/// A backup, which can be restored once play has gone on.
struct Backup(TempDir);

impl Backup {
    fn of(server: &Server) -> Self {
        let folder = TempDir::new().unwrap();
        operate(
            server.folder(),
            &[&"backup", &folder.path().join("backup.db")],
        )
        .succeeded();
        Self(folder)
    }

    fn restore(&self, table: &mut Table) -> Process {
        let (file, data) = (self.0.path().join("backup.db"), self.0.path().join("data"));
        operate(&data, &[&"restore", &file]).succeeded();
        let restored = Process::serve(&data);
        table.move_to(&restored.client.base);
        restored
    }

    fn audit(&self) {
        operate(&self.0.path().join("data"), &[&"audit"]).succeeded();
    }
}

async fn table_with_a_deck(server: &Server) -> Table {
    let cards = Vec::from_iter((0..100).map(|n| format!("c{n} = 1"))).join(", ");
    let pack = format!(
        "format = 1\nid = \"t\"\nseats = [\"north\", \"south\"]\nturns = 2\n\
         deck = [{{ id = \"fate\", cards = {{ {cards} }} }}]"
    );
    Table::started_with(server, json!({"game": "table", "scenario": pack})).await
}

/// What North learns by rolling and drawing.
async fn luck(table: &Table) -> [Value; 2] {
    let dice = "roll d1000 * 1000000 + d1000 * 1000 + d1000 - 1001001";
    let rolled = table.order("north", dice).await.ok()["position"]["result.total"].take();
    let drawn =
        table.order("north", "draw fate 10").await.ok()["position"]["north.hand.fate"].take();
    assert!(!rolled.is_null() && !drawn.is_null());
    [rolled, drawn]
}

fn assert_all_new(seen: &[Value; 2], now: &[Value; 2]) {
    assert!(seen[0] != now[0] && seen[1] != now[1], "{seen:?}");
}

#[tokio::test]
async fn a_restored_game_has_new_dice_and_decks_that_verify_can_check() {
    let server = Server::start().await;
    let mut table = table_with_a_deck(&server).await;
    let backup = Backup::of(&server);
    let seen = luck(&table).await;
    let before = table.view("north").await;

    let _restored = backup.restore(&mut table);
    let view = table.view("north").await;
    assert!(view["version"].as_u64() > before["version"].as_u64());
    assert_eq!(view["commitment"], before["commitment"]);
    let commitment = view["later_commitments"][0].as_str().unwrap();
    let report = table.report(1).await;
    assert!(report.contains("restored from a backup") && report.contains(commitment));
    assert!(
        table
            .stranger
            .get(&table.page(""))
            .await
            .text()
            .contains(commitment)
    );
    assert_all_new(&seen, &luck(&table).await);

    // Nor does taking the game back bring the old ones again.
    let back = json!({"act": "take_back", "report": 1, "reason": "A slip"});
    table.act(back).await.ok();
    assert_all_new(&seen, &luck(&table).await);

    table.finish().await;
    backup.audit();
    let text = table.stranger.get(&table.api("/export")).await.text();
    let verified = Export::read(text.as_bytes()).unwrap().verify().unwrap();
    assert_eq!(verified.later_commitments[0].to_string(), commitment);

    // A secret that is not the one announced is found out.
    let other = Secret("other".into()).commitment().to_string();
    let mut forged = Export::read(text.replace(commitment, &other).as_bytes()).unwrap();
    forged.seal();
    assert!(
        forged
            .verify()
            .unwrap_err()
            .to_string()
            .contains("committed")
    );
}

#[tokio::test]
async fn sealed_orders_that_were_read_after_the_backup_can_be_changed() {
    let server = Server::start().await;
    let mut table = table_with_a_deck(&server).await;
    table.order("north", "seal all").await.ok();
    table
        .order("north", "file \"Hold\" \"the ford\"")
        .await
        .ok();
    let backup = Backup::of(&server);

    let _restored = backup.restore(&mut table);
    table.order("south", "file \"Go round\"").await.ok();
    assert_eq!(table.awaiting().await, ["north"]);
    assert!(!table.report(1).await.contains("Hold"));
    assert_eq!(
        table.prompt("north").await["default"],
        "file 1 \"Hold\" \"the ford\""
    );
    table.order("north", "file \"March\"").await.ok();
    assert!(table.report(1).await.contains("March"));
    backup.audit();
}

#[tokio::test]
async fn a_sealed_answer_is_asked_for_again_and_stands_as_the_default() {
    let server = Server::start().await;
    let mut table = Table::started(&server).await;
    table.advance_to("spain", "italy").await;
    let other = match table.prompt("spain").await["default"].as_str().unwrap() {
        "italy debt" => "italy units",
        _ => "italy debt",
    };
    table.order("spain", other).await.ok();
    let backup = Backup::of(&server);

    let _restored = backup.restore(&mut table);
    table.give_default("france").await;
    assert_eq!(table.awaiting().await, ["spain"]);
    assert_eq!(table.prompt("spain").await["default"], other);
    table.finish().await;
    backup.audit();
}

#[tokio::test]
async fn sealed_finances_and_bids_keep_their_lines_and_are_awaited_again() {
    let server = Server::start().await;
    let new = json!({"game": "hre", "options": {"turns": 1}});
    let mut table = Table::started_with(&server, new).await;
    while table.prompt("spain").await["text"] != "What do you bid for?" {
        table.advance().await;
    }
    table.order("spain", "bid metz 1\ndone").await.ok();
    let backup = Backup::of(&server);

    let _restored = backup.restore(&mut table);
    assert!(table.awaiting().await.contains(&"spain".to_owned()));
    table.order("spain", "cancel metz").await.ok();
    backup.audit();
}

#[tokio::test]
async fn an_answer_to_a_question_that_was_lost_answers_no_other() {
    let server = Server::start().await;
    let mut table = table_with_a_deck(&server).await;
    let backup = Backup::of(&server);
    table.advance().await;
    let lost = table.prompt("north").await;

    let _restored = backup.restore(&mut table);
    table.advance().await;
    table.answer("north", &lost, "done").await.expect(409);
}

#[tokio::test]
async fn a_game_that_is_still_seating_gets_a_new_secret() {
    let server = Server::start().await;
    let mut table = Table::hosted(&server, json!({})).await;
    let backup = Backup::of(&server);
    let before = table.view("stranger").await;

    let _restored = backup.restore(&mut table);
    let commitment = table.view("stranger").await["commitment"].take();
    assert_ne!(commitment, before["commitment"]);
    for (seat, code) in table.invitations.clone() {
        table.join(&code, json!({"name": seat})).await;
    }
    assert_eq!(table.view("stranger").await["commitment"], commitment);
    backup.audit();
}
