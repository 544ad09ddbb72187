//! Games whose names are hidden until the end.

use serde_json::json;

use super::{fill, open_game, publish, reports};
use crate::harness::{Server, Table};

const NAMES: [&str; 6] = [
    "Annabel",
    "Bonifaz",
    "Cyrillus",
    "Deodata",
    "Eduardus",
    "Florentia",
];

/// All that someone can read of a game.
async fn seen_by(table: &Table, who: &str) -> String {
    let pages = [
        "",
        "/join",
        "/players",
        "/letters",
        "/desk",
        "/reports/1",
        "/feed.atom",
    ];
    let api = ["", "/messages", "/desk", "/export", "/catch-up"];
    let paths = (pages.map(|it| table.page(it)).into_iter())
        .chain(api.map(|it| table.api(it)))
        .chain(
            [
                "/",
                "/lobby",
                "/lobby/feed.atom",
                "/api/lobby",
                "/me",
                "/desk",
            ]
            .map(str::to_owned),
        );
    let mut seen = String::new();
    for path in paths {
        seen += &table.client(who).get(&path).await.text();
    }
    seen
}

#[tokio::test]
async fn nobody_is_named_or_linked_until_the_end() {
    let server = Server::start().await;
    let mut table = open_game(
        &server,
        json!({"anonymous": true, "moderator_name": "Hostilia"}),
    )
    .await;
    let mut hidden = Vec::from(NAMES.map(str::to_owned));
    let players = fill(&mut table, &NAMES[..5]).await;
    hidden.push(publish(&players[0]).await);
    let host = table
        .moderator
        .put(
            "/api/me/profile",
            json!({"public": true, "name": "Hostilia"}),
        )
        .await;
    hidden.extend(["Hostilia", host.ok()["handle"].as_str().unwrap()].map(str::to_owned));
    let mut seen = seen_by(&table, "stranger").await + &seen_by(&table, "moderator").await;

    let last = fill(&mut table, &NAMES[5..]).await.remove(0);
    let (rival, writer) = (
        table.find(&last).await.unwrap(),
        table.find(&players[0]).await.unwrap(),
    );
    table.write(&writer, &[], "Greetings").await.ok();
    players[1]
        .post(&table.api("/resign"), json!({"bot": true}))
        .await
        .ok();
    last.post(&table.api("/block"), json!({"seat": writer}))
        .await
        .ok();
    seen += &last.get("/api/me/blocks").await.text();
    seen += &(seen_by(&table, "stranger").await + &seen_by(&table, "moderator").await);
    seen += &seen_by(&table, &rival).await.replace(NAMES[5], "");
    assert!(seen.contains("The envoy of Spain"));
    for secret in &hidden {
        assert!(!seen.contains(secret), "{secret}");
    }

    table.finish().await;
    let told = reports(&table).await;
    for name in NAMES.iter().filter(|&&it| it != NAMES[1]) {
        assert!(told.contains(name), "{name}");
    }
    assert!(seen_by(&table, "stranger").await.contains(&hidden[6]));
}
