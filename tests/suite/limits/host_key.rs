//! A server on which only those with the host key create games.

use chancery::service::LimitedAction;
use serde_json::json;
use tempfile::TempDir;

use super::{a_game, says};
use crate::harness::{Browser, Client, Process, Reply, Server, Settings, Table, command};

const KEY: &str = "Münster 1648";

async fn closed(most: fn(LimitedAction) -> u32) -> Server {
    Server::with(Settings {
        host_key: KEY,
        rates: Some(most),
        ..Settings::default()
    })
    .await
}

async fn create(client: &Client, key: &str) -> Reply {
    let mut game = a_game();
    game["host_key"] = key.into();
    client.post("/api/games", game).await
}

#[tokio::test]
async fn creating_a_game_needs_it_and_joining_does_not() {
    let server = closed(LimitedAction::most).await;
    let refused = server.post("/api/games", a_game()).await;
    says(&refused.error(403), "needs the host key");
    says(&create(&server, "Münster").await.error(403), "not this");
    assert_eq!(server.count("SELECT count(*) FROM players"), 0);

    let table = Table::started_with(&server, json!({"host_key": " Mu\u{308}nster 1648\n"})).await;
    assert_eq!(table.view("spain").await["status"], "playing");
    create(table.client("spain"), "").await.error(403);
}

#[tokio::test]
async fn both_forms_ask_for_it_and_come_back_as_they_were() {
    let server = closed(LimitedAction::most).await;
    let browser = Browser::new(&server);
    says(&browser.open("/").await.text("#closed"), "host key");
    for (path, button) in [("/", "Play now"), ("/host", "Create the game")] {
        let form = browser.open(path).await.form(button);
        let form = form.with("title", "The diet").with("name", "Anna");
        let page = browser.send(&form.with("host_key", "Osnabrück")).await;
        assert_eq!(page.status, 403);
        says(&page.text(".refusal"), "not this server’s host key");
        let form = page.form(button);
        assert_eq!(form.value("host_key"), "Osnabrück");
        let game = browser.send(&form.with("host_key", KEY)).await;
        assert!(game.path.starts_with("/games/"), "{}", game.html);
    }
    let open = Browser::new(&*Server::start().await);
    for path in ["/", "/host"] {
        assert!(!open.open(path).await.html.contains("host_key"));
    }
}

#[tokio::test]
async fn after_too_many_guesses_the_right_one_looks_like_any_other() {
    let server = closed(|_| 2).await;
    for (guess, status) in [("a", 403), ("b", 403), ("c", 429), (KEY, 429)] {
        create(&server, guess).await.error(status);
    }
}

#[tokio::test]
async fn it_is_set_by_a_variable_that_help_does_not_show() {
    let data = TempDir::new().unwrap();
    let server = Process::serve_by(command().env("CHANCERY_HOST_KEY", KEY), data.path());
    create(&server.client, "").await.error(403);
    create(&server.client, KEY).await.expect(201);

    let help = command()
        .env("CHANCERY_HOST_KEY", KEY)
        .arg("--help")
        .output();
    let help = String::from_utf8(help.unwrap().stdout).unwrap();
    assert!(help.contains("--host-key") && !help.contains(KEY));
}
