//! A game leaves one server as a file, and comes to another.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use chancery::service::Export;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::operate;
use crate::harness::{Browser, Client, CommandOutput, Server, Table};

fn import(server: &Server, export: &Value) -> CommandOutput {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("export.json");
    fs::write(&file, export.to_string()).unwrap();
    operate(server.folder(), &[&"import", &file])
}

/// Imports a game in play, and has everyone come in by the link that is printed for them.
pub async fn move_in(file: &Path, data: &Path, client: &Client) -> Table {
    let said = operate(data, &[&"import", &file]).succeeded();
    let last = |link: &str| link.rsplit('/').next().unwrap().to_owned();
    let links = said.lines().filter_map(|line| line.split_once(": "));
    let mut invitations =
        BTreeMap::from_iter(links.map(|(who, link)| (who.to_owned(), last(link))));
    let mut table = Table {
        id: last(said.lines().next().unwrap()),
        moderator: client.with_token(&invitations.remove("moderator").unwrap()),
        stranger: client.clone(),
        seats: BTreeMap::new(),
        invitations,
    };
    for (seat, code) in table.invitations.clone() {
        table.join(&code, json!({"name": seat})).await;
    }
    table
}

async fn finished(server: &Server) -> (Table, Value) {
    let table = Table::started_with(server, json!({"bots": ["dutch"]})).await;
    table.write("spain", &[], "For all <to> read.").await.ok();
    table.write("spain", &["france"], "For France.").await.ok();
    let rude = table.write("france", &[], "Fools!").await.ok();
    table
        .act(json!({"act": "hide", "message": rude["id"]}))
        .await
        .ok();
    table.finish().await;
    let export = server.get(&table.api("/export")).await.ok();
    (table, export)
}

#[tokio::test]
async fn a_finished_game_reads_and_exports_the_same_on_another_server() {
    let (old, new) = (Server::start().await, Server::start().await);
    let (table, export) = finished(&old).await;
    assert_eq!(import(&new, &export).succeeded().lines().count(), 2);
    assert_eq!(new.get(&table.api("/export")).await.ok(), export);
    for page in ["/reports/1", "/reports/7"] {
        let read = async |server: &Server| {
            Browser::new(server)
                .open(&table.page(page))
                .await
                .text("article")
        };
        assert_eq!(read(&new).await, read(&old).await);
    }
    assert!(
        Browser::new(&new)
            .open(&table.page(""))
            .await
            .html
            .contains("Envoy of spain")
    );
    operate(new.folder(), &[&"audit"]).succeeded();
    import(&new, &export).refused("is here already");
}

#[tokio::test]
async fn a_game_in_play_moves_with_its_secrets_by_the_operators_export_alone() {
    let (old, new) = (Server::start().await, Server::start().await);
    let table = Table::started(&old).await;
    table.advance_to("spain", "italy").await;
    table.order("spain", "italy units").await.ok();
    import(&new, &old.get(&table.api("/export")).await.ok()).refused("not finished");

    let file = old.folder().join("moving.json");
    let address = format!("{}{}/desk", old.base, table.page(""));
    fs::write(
        &file,
        operate(old.folder(), &[&"export", &address]).succeeded(),
    )
    .unwrap();
    let moved = move_in(&file, new.folder(), &new).await;
    for who in ["austria", "spain", "stranger"] {
        let (before, after) = (table.view(who).await, moved.view(who).await);
        for field in [
            "position",
            "awaiting",
            "prompts",
            "optional_prompts",
            "commitment",
        ] {
            assert_eq!(after[field], before[field], "{field} of {who}");
        }
    }

    // The same orders meet the same dice.
    table.finish().await;
    moved.finish().await;
    assert_eq!(
        moved.view("stranger").await["position"],
        table.view("stranger").await["position"]
    );
}

#[tokio::test]
async fn a_doctored_export_is_refused_though_its_checksum_is_made_again() {
    let (old, new) = (Server::start().await, Server::start().await);
    let (_, export) = finished(&old).await;
    for (pointer, value, cause) in [
        ("/opened/secret", json!("another"), "committed"),
        ("/status", json!("playing"), "another result"),
        ("/seats/0/id", json!("atlantis"), "seats"),
        ("/title", json!("x".repeat(101)), "at most 100"),
        ("/seats/0/player", json!("x".repeat(61)), "at most 60"),
        ("/reports/2/number", json!(9), "reports"),
        (
            "/reports/0/events/0/audience",
            json!({"only": 1}),
            "report 1",
        ),
        ("/thread/0/id", json!("../../me"), "post's id"),
        (
            "/thread/1/id",
            export["thread"][0]["id"].clone(),
            "post's id",
        ),
    ] {
        let mut doctored = export.clone();
        *doctored.pointer_mut(pointer).unwrap() = value;
        let mut doctored: Export = serde_json::from_value(doctored).unwrap();
        doctored.seal();
        import(&new, &json!(doctored)).refused(cause);
    }
    import(&new, &json!({"not": "an export"})).refused("not a game's export");
    assert_eq!(
        new.count("SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM players)"),
        0
    );
}
