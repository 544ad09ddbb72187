//! The same people again, with the powers rotated.

use futures_util::future::join_all;
use serde_json::json;

use super::newcomer;
use crate::harness::{Browser, POWERS, Server, Table};

#[tokio::test]
async fn one_press_each_seats_everyone_in_the_next_power() {
    let server = Server::start().await;
    let old = Table::started_with(&server, json!({"deadline_seconds": 7200})).await;
    let early = old
        .client("spain")
        .post(&old.api("/rematch"), json!({}))
        .await;
    assert!(early.error(422).starts_with("A rematch follows"));
    old.finish().await;
    newcomer(&server)
        .await
        .post(&old.api("/rematch"), json!({}))
        .await
        .error(403);

    let browser = Browser::new(old.client("spain"));
    let form = browser.open(&old.page("")).await.form("Play again");
    let path = browser.send(&form).await.path;
    assert_eq!(browser.send(&form).await.path, path);
    let mut new = Table::at(&server, &json!(path.trim_start_matches("/games/")));
    assert_eq!(
        new.find(old.client("france")).await,
        None,
        "it is only offered"
    );
    let prospects = Browser::new(old.client("france"))
        .open("/me")
        .await
        .text("#prospects");
    assert!(prospects.contains("A seat is kept for you."));

    let rest = old.api("/rematch");
    for answer in join_all(old.seats.values().map(|it| it.post(&rest, json!({})))).await {
        assert_eq!(answer.expect(201).json()["id"], new.id);
    }
    for (index, power) in POWERS.iter().enumerate() {
        assert_eq!(
            new.find(old.client(power)).await.unwrap(),
            POWERS[(index + 1) % 6]
        );
    }
    let view = new.view("stranger").await;
    assert_eq!(
        (&view["status"], &view["title"]),
        (&json!("playing"), &json!("Rematch: The congress"))
    );
    assert_eq!(view["pace"], old.view("stranger").await["pace"]);
}

#[tokio::test]
async fn six_who_press_at_once_make_one_game() {
    let server = Server::start().await;
    let old = Table::started(&server).await;
    old.finish().await;
    let path = old.api("/rematch");
    for answer in join_all(old.seats.values().map(|it| it.post(&path, json!({})))).await {
        answer.expect(201);
    }
    assert_eq!(
        server.count("SELECT count(*) FROM games WHERE status = 'playing'"),
        1
    );
    assert_eq!(server.count("SELECT count(*) FROM games"), 2);
}
