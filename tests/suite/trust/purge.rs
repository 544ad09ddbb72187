//! An erasure reaches the log and the mail folder, holds up nobody, and claims only what is so.

use std::fs;

use chancery::channels::mail_out::Transport;
use chancery::service::{DATABASE, MAIL_FOLDER};
use mail_parser::MessageParser;
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use super::{is_on_the_disk, operate, until};
use crate::harness::{Browser, Database, Mailer, Process, Reply, Server, Table};

/// Holds a view of the database, as a backup does while it copies.
fn backup_under_way(data: &TempDir) -> Database {
    let mut reader = Database::open(data.path().join(DATABASE));
    reader.run("BEGIN; SELECT count(*) FROM games");
    reader
}

#[tokio::test]
async fn an_erasure_during_a_backup_says_that_bytes_are_left_and_purges_them_after_it() {
    let data = TempDir::new().unwrap();
    let server = Process::serve(data.path());
    let (table, other) = (
        Table::started(&server.client).await,
        Table::started(&server.client).await,
    );
    for seat in ["spain", "france", "sweden"] {
        table.write(seat, &[], "Zebulon’s post.").await.ok();
    }
    let backup = backup_under_way(&data);

    let erase = table.client("spain").request(Method::DELETE, "/api/me");
    Reply::to(erase).await.expect(202);
    let browser = Browser::new(table.client("france"));
    let form = browser.open("/me/forget").await.form("Erase my data");
    let page = browser.send(&form.with("sure", "yes")).await;
    assert_eq!(page.text("h1"), "Your data is being erased");

    let (folder, id) = (data.path().to_owned(), table.id.clone());
    let forget = move || operate(&folder, &[&"forget", &"--game", &id, &"--seat=sweden"]);
    let forgetting = tokio::task::spawn_blocking(forget);
    // This is 503 once writes have waited for four seconds.
    until(async || {
        server.client.get("/healthz").await.expect(200);
        forgetting.is_finished()
    })
    .await;
    other.order("spain", "ready").await.ok();
    let said = forgetting.await.unwrap().succeeded();
    assert!(said.contains("not yet overwritten"), "{said}");
    assert!(is_on_the_disk(data.path(), "Zebulon"));

    drop(server);
    let _server = Process::serve(data.path());
    drop(backup);
    until(async || !is_on_the_disk(data.path(), "Zebulon")).await;
}

/// Each mail in the folder, as its recipient and its text.
fn filed(server: &Server) -> Vec<String> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let raw = fs::read(entry.unwrap().path()).unwrap();
        let mail = MessageParser::default().parse(&raw).unwrap();
        let (to, text) = (mail.header_raw("To").unwrap(), mail.body_text(0).unwrap());
        format!("{to} {text}")
    };
    let entries = fs::read_dir(server.folder().join(MAIL_FOLDER)).unwrap();
    entries.map(read).collect()
}

#[tokio::test]
async fn the_servers_own_mail_files_go_with_a_player_or_a_game_and_no_others_do() {
    let server = Server::start().await;
    let mut post = Mailer::of(&server).await;
    let table = post.table(&server, json!({})).await;
    let mut other = Table::hosted(&server, json!({})).await;
    let joining = json!({"name": "Kept", "email": "kept@players.example"});
    other
        .join(&other.invitations["spain"].clone(), joining)
        .await;
    post.worker.transport = Transport::Folder(server.folder().join(MAIL_FOLDER));
    post.deliver().await;
    for (from, to, words) in [
        ("spain", "france", "Zebulon"),
        ("dutch", "sweden", "Tulips"),
    ] {
        table.write(from, &[to], words).await.ok();
    }
    server.wait(jiff::SignedDuration::from_hours(1)).await;
    post.deliver().await;
    let has = |text: &str| filed(&server).iter().any(|mail| mail.contains(text));
    let spains = ["spain@players.example", "Envoy of spain", "Zebulon"];
    assert!(spains.into_iter().all(has) && has("Tulips"));

    let erase = table.client("spain").request(Method::DELETE, "/api/me");
    Reply::to(erase).await.expect(204);
    assert!(!spains.into_iter().any(has) && has("Tulips"));

    operate(server.folder(), &[&"remove", &table.id]).succeeded();
    assert!(!has(&table.id) && !has("Tulips") && has("kept@players.example"));
}
