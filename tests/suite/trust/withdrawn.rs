//! A sealed text that left with its writer is never published, and the game still verifies.

use std::fs;

use chancery::service::Export;
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use super::{is_on_the_disk, operate};
use crate::harness::{Reply, Server, Table};

/// North has had one text opened, and has three that were not: a draft, and one in each of two rounds.
async fn with_sealed_texts(server: &Server) -> Table {
    let new = json!({"game": "table", "options": {"pack": "demo"}});
    let table = Table::started_with(server, new).await;
    for (seat, order) in [
        ("north", "seal all"),
        ("north", "file \"Hold the ford\" \"Opened\""),
        ("south", "file nothing"),
        ("north", "seal all\r\nFILE “Zebulon’s draft”"),
        (
            "north",
            "file \"Hold the ford\" \"Zebulon marches\"\nseal all",
        ),
        ("north", "file 3 \"Zebulon sails\"\nroll 2d6"),
    ] {
        table.order(seat, order).await.ok();
    }
    table
}

async fn ends_without_them(server: &Server, table: &mut Table, invitation: &str) {
    table.join(invitation, json!({"name": "An heir"})).await;
    table.order("north", "file 2 \"The heir’s own\"").await.ok();
    let elsewhere = TempDir::new().unwrap();
    let in_play = operate(server.folder(), &[&"export", &table.id]).succeeded();
    assert!(!in_play.contains("Zebulon"));
    let file = elsewhere.path().join("game.json");
    fs::write(&file, in_play).unwrap();
    operate(elsewhere.path(), &[&"import", &file]).succeeded();

    let end = json!({"act": "end", "reason": "Enough"});
    table.act(end).await.ok();
    let export = server.get(&table.api("/export")).await;
    let journal = export.ok()["opened"]["journal"].to_string();
    assert!(!export.text().contains("Zebulon"));
    for kept in ["Opened", "The heir’s own", "roll 2d6", "(withdrawn)"] {
        assert!(journal.contains(kept), "{kept}");
    }
    Export::read(&export.bytes).unwrap().verify().unwrap();
    for data in [server.folder(), elsewhere.path()] {
        assert!(operate(data, &[&"audit"]).succeeded().contains("1 sound"));
    }
}

#[tokio::test]
async fn a_replaced_players_sealed_texts_are_never_published() {
    let server = Server::start().await;
    let mut table = with_sealed_texts(&server).await;
    let invitation = table.replace("north").await;
    ends_without_them(&server, &mut table, &invitation).await;
}

#[tokio::test]
async fn an_erased_players_sealed_texts_leave_the_disk_too() {
    let server = Server::start().await;
    let mut table = with_sealed_texts(&server).await;
    assert!(is_on_the_disk(server.folder(), "Zebulon"));
    let erase = table.client("north").request(Method::DELETE, "/api/me");
    Reply::to(erase).await.expect(204);
    assert!(!is_on_the_disk(server.folder(), "Zebulon"));
    let invitation = table.desk().await["seats"][0]["invitation"].take();
    ends_without_them(&server, &mut table, invitation.as_str().unwrap()).await;
}
