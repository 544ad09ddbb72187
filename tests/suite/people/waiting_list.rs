//! Waiting for the next game of a kind and a pace.

use futures_util::future::join_all;
use jiff::SignedDuration;
use serde_json::{Value, json};

use super::{NAMES, lobby};
use crate::harness::{Browser, Client, POWERS, Server, Settings, Table};

const DAY: SignedDuration = SignedDuration::from_hours(24);

async fn wait(who: &Client, name: &str, seats: &[&str]) -> Value {
    let new = json!({"game": "westphalia", "days": 1, "name": name, "seats": seats});
    who.post("/api/waiting", new).await.ok()
}

async fn waiting(server: &Server) -> Value {
    server.get("/api/waiting").await.ok()[0]["waiting"].take()
}

/// Each of its players has asked for a power of their own.
async fn filled(server: &Server) -> Table {
    let mut answers = Vec::new();
    for (name, power) in NAMES.iter().zip(POWERS) {
        answers.push(wait(server, name, &[power]).await);
    }
    assert!(answers[..5].iter().all(|it| it["game"].is_null()));
    let mut table = Table::at(server, &answers[5]["game"]);
    for (answer, power) in answers.iter().zip(POWERS) {
        assert_eq!(
            table.find(&server.named_in(answer)).await.as_deref(),
            Some(power)
        );
    }
    table
}

#[tokio::test]
async fn the_sixth_starts_the_game_and_everyone_has_their_wish() {
    let server = Server::start().await;
    let view = filled(&server).await.view("spain").await;
    assert_eq!(view["status"], "playing");
    assert_eq!(server.count("SELECT count(*) FROM moderators"), 0);
    assert_eq!(view["pace"]["schedule"]["seconds"], 86_400);
    assert_eq!(waiting(&server).await, 0);
}

#[tokio::test]
async fn a_crowd_makes_whole_games_and_nobody_sits_twice() {
    let server = Server::start().await;
    let answers = join_all(
        NAMES
            .iter()
            .chain(&["Max"])
            .map(|name| wait(&server, name, &[])),
    )
    .await;
    assert_eq!(
        answers.iter().filter(|it| it["game"].is_string()).count(),
        2
    );
    assert_eq!(server.count("SELECT count(DISTINCT player) FROM seats"), 12);
    assert_eq!(waiting(&server).await, 1);
}

#[tokio::test]
async fn one_person_is_on_a_list_once_and_can_leave_it() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    for _ in 0..6 {
        let form = browser.open("/lobby").await.form("Put my name down");
        browser
            .send(&form.with("name", "Ann").with("days", "1"))
            .await;
    }
    assert_eq!(waiting(&server).await, 1);
    assert!(
        browser
            .open("/me")
            .await
            .text("#prospects")
            .contains("The next game of Westphalia")
    );
    browser
        .send(&browser.open("/lobby").await.form("Leave this list"))
        .await;
    assert_eq!(waiting(&server).await, 0);
}

#[tokio::test]
async fn a_name_that_looks_like_one_on_the_list_is_refused() {
    let server = Server::start().await;
    wait(&server, "Ann", &[]).await;
    let copy = server
        .post(
            "/api/waiting",
            json!({"game": "westphalia", "days": 1, "name": "ANN"}),
        )
        .await;
    assert!(
        copy.error(422)
            .starts_with("Someone on this list has that name")
    );
}

#[tokio::test]
async fn with_no_moderator_a_bot_always_keeps_the_clock_running() {
    let server = Server::start().await;
    let table = filled(&server).await;
    table
        .client("spain")
        .post(&table.api("/resign"), json!({"bot": false}))
        .await
        .ok();
    assert!(table.client("france").delete("/api/me").await.status < 300);
    let view = table.view("stranger").await;
    assert_eq!(view["open_seats"], json!(["france", "spain"]));
    assert_eq!(
        view["awaiting"],
        json!(["austria", "bavaria", "dutch", "sweden"])
    );
    assert!(view["deadline"].is_string());
}

#[tokio::test]
async fn a_place_lapses_after_two_weeks() {
    let server = Server::start().await;
    for name in &NAMES[..5] {
        wait(&server, name, &[]).await;
    }
    server.wait(15 * DAY).await;
    assert_eq!(wait(&server, "Flo", &[]).await["game"], Value::Null);
    assert_eq!(waiting(&server).await, 1);
}

#[tokio::test]
async fn with_no_moderator_an_absentees_seat_is_advertised() {
    let server = Server::start().await;
    let table = filled(&server).await;
    for _ in 0..40 {
        match table
            .awaiting()
            .await
            .into_iter()
            .find(|seat| seat != "spain")
        {
            Some(seat) => drop(table.give_default(&seat).await),
            None => server.wait(DAY).await,
        }
        if let Some(open) = lobby(&server).await.first() {
            return assert_eq!(open["open_seats"], json!(["spain"]));
        }
    }
    panic!("the seat is not in the lobby");
}

#[tokio::test]
async fn there_is_no_list_for_a_table_or_an_odd_pace_or_behind_a_host_key() {
    let server = Server::start().await;
    for (game, days, reason) in [
        ("table", 1, "needs a moderator"),
        ("hre", 3, "1 day, 2 days or 4 days"),
    ] {
        let new = json!({"game": game, "days": days, "name": "Ann"});
        assert!(
            server
                .post("/api/waiting", new)
                .await
                .error(422)
                .contains(reason)
        );
    }
    let closed = Server::with(Settings {
        host_key: "sesame",
        ..Settings::default()
    })
    .await;
    assert_eq!(closed.get("/api/waiting").await.ok(), json!([]));
    let new = json!({"game": "hre", "days": 1, "name": "Ann"});
    closed.post("/api/waiting", new).await.error(403);
}
