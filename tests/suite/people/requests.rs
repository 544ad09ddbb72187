//! Games whose moderator must be asked for a seat.

use serde_json::{Value, json};

use super::{NAMES, apply, open_game};
use crate::harness::{Browser, Client, Server, Table};

async fn asking(server: &Server) -> Table {
    open_game(server, json!({"joining": "ask"})).await
}

async fn ask(table: &Table, body: Value) -> Client {
    let asked = apply(table, &table.stranger, body).await.expect(202).json();
    assert_eq!(asked["seat"], Value::Null);
    table.stranger.named_in(&asked)
}

async fn requests(table: &Table) -> Vec<Value> {
    serde_json::from_value(table.desk().await["requests"].take()).unwrap()
}

#[tokio::test]
async fn the_moderator_gives_a_seat_that_was_asked_for() {
    let server = Server::start().await;
    let mut table = asking(&server).await;
    let ann = ask(
        &table,
        json!({"name": "Ann", "seat": "sweden", "note": "<i>Skål</i>"}),
    )
    .await;
    assert_eq!(table.find(&ann).await, None);
    assert!(
        Browser::new(&ann)
            .open("/me")
            .await
            .text("#prospects")
            .contains("You have asked for a seat.")
    );
    assert!(!server.get(&table.page("")).await.text().contains("Skål"));

    let browser = Browser::new(&table.moderator);
    let page = browser.open(&table.page("")).await;
    assert_eq!(page.text("#requests .note"), "“<i>Skål</i>”");
    for _ in 0..2 {
        assert_eq!(browser.send(&page.form("Give a seat")).await.status, 200);
    }
    assert_eq!(table.find(&ann).await.as_deref(), Some("sweden"));
    let stale = browser.send(&page.form("Turn down")).await;
    assert_eq!(stale.status, 409);
    assert!(requests(&table).await.is_empty());
}

#[tokio::test]
async fn a_second_request_replaces_the_first_and_can_be_withdrawn() {
    let server = Server::start().await;
    let table = asking(&server).await;
    let ann = ask(&table, json!({"name": "Ann", "note": "First"})).await;
    apply(&table, &ann, json!({"name": "Ann", "note": "Second"}))
        .await
        .expect(202);
    let waiting = requests(&table).await;
    assert_eq!((waiting.len(), &waiting[0]["note"]), (1, &json!("Second")));
    ann.delete(&table.api("/join")).await.expect(204);
    let late = table
        .act(json!({"act": "admit", "request": waiting[0]["id"]}))
        .await;
    assert_eq!(
        late.error(409),
        "That request is no longer waiting, so nothing was done."
    );
}

#[tokio::test]
async fn someone_who_is_turned_down_cannot_ask_again() {
    let server = Server::start().await;
    let table = asking(&server).await;
    let ann = ask(&table, json!({"name": "Ann"})).await;
    let id = requests(&table).await[0]["id"].take();
    table
        .act(json!({"act": "turn_down", "request": id}))
        .await
        .ok();
    assert!(
        Browser::new(&ann)
            .open("/me")
            .await
            .text("#prospects")
            .contains("has turned down your request")
    );
    ann.delete(&table.api("/join")).await.expect(204);
    let again = apply(&table, &ann, json!({"name": "Anna"})).await;
    assert_eq!(
        again.error(403),
        "The moderator has turned down your request."
    );
}

#[tokio::test]
async fn a_game_takes_twenty_requests_and_drops_the_rest_when_it_is_full() {
    let server = Server::start().await;
    let table = asking(&server).await;
    let mut askers = Vec::new();
    for name in NAMES[..10]
        .iter()
        .flat_map(|it| [format!("{it} One"), format!("{it} Two")])
    {
        askers.push(ask(&table, json!({"name": name})).await);
    }
    let refused = apply(&table, &server, json!({"name": "Lou"})).await;
    assert!(
        refused
            .error(422)
            .starts_with("This game has as many requests as it takes.")
    );
    for request in &requests(&table).await[..6] {
        table
            .act(json!({"act": "admit", "request": request["id"]}))
            .await
            .ok();
    }
    assert_eq!(table.view("stranger").await["status"], "playing");
    assert_eq!(server.count("SELECT count(*) FROM seat_requests"), 0);
    for (asker, is_told) in [(&askers[0], false), (&askers[6], true)] {
        let news = Browser::new(asker).open("/me").await.text("#prospects");
        assert_eq!(news.contains("has no seat left"), is_told);
    }
}

#[tokio::test]
async fn a_request_goes_with_its_writer() {
    let server = Server::start().await;
    let table = asking(&server).await;
    let ann = ask(&table, json!({"name": "Ann", "note": "Please"})).await;
    assert!(ann.delete("/api/me").await.status < 300);
    assert!(requests(&table).await.is_empty());
}

#[tokio::test]
async fn the_moderator_need_not_ask_or_have_a_record() {
    let server = Server::start().await;
    let table = open_game(&server, json!({"joining": "ask", "reliability": 90})).await;
    let browser = Browser::new(&table.moderator);
    let form = browser
        .open(&table.page("/join"))
        .await
        .form("Take the seat");
    browser.send(&form.with("name", "Olga")).await;
    assert_eq!(
        browser.open("/lobby").await.text("#open-games .badge"),
        "You have a seat"
    );
}
