//! The list of games that want players.

use serde_json::json;

use super::{fill, lobby, open_game, publish};
use crate::feeds::items;
use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn only_public_games_that_strangers_can_join_are_listed() {
    let server = Server::start().await;
    let open = open_game(&server, json!({"title": "<b>Open</b>"})).await;
    open_game(&server, json!({"public": false, "title": "Unlisted"})).await;
    Table::hosted(&server, json!({"public": true, "title": "Invited"})).await;
    let games = lobby(&server).await;
    assert_eq!((games.len(), games[0]["id"].as_str()), (1, Some(&*open.id)));
    for path in ["/", "/lobby"] {
        let page = Browser::new(&server).open(path).await;
        assert_eq!(page.text("#open-games h3"), "<b>Open</b>");
    }
    let feed = items(&server, "/lobby").await;
    assert_eq!(feed.len(), 1);
    assert!(feed[0].title.contains("<b>Open</b>") && !feed[0].html.contains("<b>Open"));
    assert_eq!(feed[0].link, server.base.clone() + &open.page(""));
}

#[tokio::test]
async fn a_record_shows_only_beside_a_public_profile() {
    let server = Server::start().await;
    let mut table = open_game(&server, json!({})).await;
    let handle = publish(&fill(&mut table, &["Ann", "Bo"]).await[0]).await;
    let mut players = lobby(&server).await[0]["players"]
        .as_array()
        .unwrap()
        .clone();
    players.sort_by_key(|it| it["name"].to_string());
    let record = json!({"finished": 0, "resigned": 0, "kept": 0, "missed": 0});
    assert_eq!(
        players,
        [
            json!({"name": "Ann", "profile": handle, "record": record, "rating": null}),
            json!({"name": "Bo", "profile": null, "record": null, "rating": null}),
        ]
    );
}

#[tokio::test]
async fn the_lobby_has_pages_and_the_latest_game_comes_first() {
    let server = Server::start().await;
    for number in 0..31 {
        open_game(&server, json!({"title": format!("Game {number}")})).await;
        server.clock.advance(jiff::SignedDuration::from_secs(1));
    }
    let first = server.get("/api/lobby").await.ok();
    assert_eq!(
        (&first["games"][0]["title"], &first["more"]),
        (&json!("Game 30"), &json!(true))
    );
    let last = Browser::new(&server).open("/lobby?page=2").await;
    assert_eq!(last.text("#open-games h3"), "Game 0");
    let beyond = server.get("/api/lobby?page=4000000000").await.ok();
    assert_eq!(beyond, json!({"games": [], "more": false}));
}
