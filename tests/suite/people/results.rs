//! Verdicts, profiles and ratings.

use jiff::SignedDuration;
use serde_json::{Value, json};

use super::{NAMES, answer_for, apply, duel, fill, open_game, profile, publish, reports};
use crate::harness::{Browser, Server};

#[tokio::test]
async fn the_winner_is_named_and_their_rating_rises() {
    let server = Server::start().await;
    let mut table = duel(&server, json!({})).await;
    fill(&mut table, &["Ann", "Bo"]).await;
    table.finish().await;
    let (view, told) = (table.view("stranger").await, reports(&table).await);
    let winners = view["winners"].as_array().unwrap();
    assert!(!winners.is_empty());
    for (seat, player) in &table.seats {
        let (profile, won) = (profile(player).await, winners.contains(&json!(seat)));
        let name = profile["name"].as_str().unwrap();
        assert_eq!(told.contains(&format!("{name} wins as")), won);
        let page = Browser::new(&server).open(&table.page("")).await;
        assert_eq!(page.text("#verdict").contains(name), won);
        assert_eq!(
            (&profile["games"][0]["won"], &profile["games"][0]["rated"]),
            (&json!(won), &json!(true))
        );
        assert_eq!(profile["powers"][0]["wins"], u32::from(won));
        let rating = match (won, winners.len()) {
            (true, 1) => 1553,
            (true, _) => 1500,
            _ => 1447,
        };
        assert_eq!(
            profile["ratings"],
            json!([{"game": "hre", "rating": rating, "games": 1, "provisional": true}])
        );
    }
}

#[tokio::test]
async fn games_with_bots_and_sandboxes_and_ended_games_are_not_rated() {
    let server = Server::start().await;
    let mut table = open_game(&server, json!({})).await;
    let ann = fill(&mut table, &NAMES[..5]).await.remove(0);
    table.act(json!({"act": "fill_with_bots"})).await.ok();
    ann.post(&table.api("/sandbox"), json!({}))
        .await
        .expect(201);
    table.finish().await;
    let mut ended = open_game(&server, json!({})).await;
    apply(&ended, &ann, json!({"name": "Ann"})).await.ok();
    fill(&mut ended, &NAMES[1..6]).await;
    ended
        .act(json!({"act": "end", "reason": "Enough"}))
        .await
        .ok();
    let profile = profile(&ann).await;
    assert_eq!(
        (&profile["record"]["finished"], &profile["ratings"]),
        (&json!(1), &json!([]))
    );
    assert_eq!(profile["games"][0]["rated"], false);
}

#[tokio::test]
async fn a_result_belongs_to_whoever_answered_most() {
    for (before, after, is_the_firsts) in [(3, 1, true), (1, 3, false)] {
        let server = Server::start().await;
        let mut table = open_game(&server, json!({})).await;
        fill(&mut table, &NAMES[..6]).await;
        answer_for(&table, "spain", before).await;
        let first = table.client("spain").clone();
        first.post(&table.api("/resign"), json!({})).await.ok();
        let second = fill(&mut table, &["Heir"]).await.remove(0);
        answer_for(&table, "spain", after).await;
        table.finish().await;
        let is_told = reports(&table)
            .await
            .contains("An earlier player gave most of its answers");
        assert_eq!(is_told, is_the_firsts);
        for (player, has_it) in [(first, is_the_firsts), (second, !is_the_firsts)] {
            let profile = profile(&player).await;
            assert_eq!(profile["record"]["finished"], u32::from(has_it));
            assert_eq!(
                profile["ratings"].as_array().unwrap().len(),
                usize::from(has_it)
            );
        }
    }
}

#[tokio::test]
async fn deadlines_that_are_kept_and_missed_go_on_the_record() {
    let server = Server::start().await;
    let pace = json!({"schedule": {"kind": "period", "seconds": 3600}, "when_late": "default"});
    let mut table = open_game(&server, json!({"deadline_seconds": null, "pace": pace})).await;
    fill(&mut table, &NAMES[..6]).await;
    table.give_default("spain").await;
    server.wait(SignedDuration::from_mins(61)).await;
    table.finish().await;
    for (seat, kept, missed) in [("spain", 1, 0), ("france", 0, 1)] {
        let record = json!({"finished": 1, "resigned": 0, "kept": kept, "missed": missed});
        assert_eq!(profile(table.client(seat)).await["record"], record);
    }
}

#[tokio::test]
async fn a_profile_is_public_by_choice_names_no_unlisted_game_and_goes_with_erasure() {
    let server = Server::start().await;
    let mut table = open_game(&server, json!({"public": false, "title": "Hush"})).await;
    let players = fill(&mut table, &NAMES[..6]).await;
    let ann = &players[0];
    table.finish().await;
    assert_eq!(profile(ann).await["handle"], Value::Null);

    let address = format!("/players/{}", publish(ann).await);
    let page = Browser::new(&server).open(&address).await;
    assert!(
        page.text("#record").contains("Games finished1"),
        "{}",
        page.text("#record")
    );
    for shown in [
        page.html,
        server
            .get(&format!("/api{address}"))
            .await
            .expect(200)
            .text(),
    ] {
        assert!(!shown.contains("Hush") && !shown.contains(&table.id));
    }
    let copy = players[1]
        .put("/api/me/profile", json!({"public": true, "name": "ann."}))
        .await;
    assert!(
        copy.error(422)
            .starts_with("Another public profile has that name")
    );
    ann.put("/api/me/profile", json!({"public": false}))
        .await
        .ok();
    server.get(&address).await.expect(404);

    let address = format!("/players/{}", publish(ann).await);
    assert!(ann.delete("/api/me").await.status < 300);
    server.get(&address).await.expect(404);
    for (rows, left) in [
        ("profiles", 0),
        ("results", 5),
        ("ratings", 5),
        ("records", 5),
    ] {
        assert_eq!(
            server.count(&format!("SELECT count(*) FROM {rows}")),
            left,
            "{rows}"
        );
    }
}

#[tokio::test]
async fn an_erased_winner_is_no_longer_named() {
    let server = Server::start().await;
    let mut table = duel(&server, json!({})).await;
    let players = fill(&mut table, &["Annabel", "Bonifaz"]).await;
    table.finish().await;
    for player in players {
        assert!(player.delete("/api/me").await.status < 300);
    }
    let shown = reports(&table).await + &server.get(&table.api("/export")).await.text();
    assert!(shown.contains(" wins as") && !shown.contains("Annabel") && !shown.contains("Bonifaz"));
}
