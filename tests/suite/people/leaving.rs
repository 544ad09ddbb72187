//! Resigning, and asking for a stand-in.

use serde_json::json;

use super::{apply, lobby, profile, reports};
use crate::harness::{Browser, Server, Table};

async fn in_play(server: &Server, joining: &str) -> Table {
    let game = json!({"public": true, "joining": joining, "deadline_seconds": 86_400});
    Table::started_with(server, game).await
}

#[tokio::test]
async fn a_resigned_seat_is_advertised_and_its_secrets_wait_for_the_substitute() {
    let server = Server::start().await;
    let table = in_play(&server, "open").await;
    table.write("france", &["spain"], "OldLetter").await.ok();
    let browser = Browser::new(table.client("spain"));
    let form = browser
        .open(&table.page("/leave"))
        .await
        .form("Resign the seat");
    for _ in 0..2 {
        assert_eq!(browser.send(&form).await.path, table.page(""));
    }
    table.client("spain").get(&table.api("")).await.error(403);
    assert_eq!(
        profile(table.client("spain")).await["record"]["resigned"],
        1
    );
    assert!(
        reports(&table)
            .await
            .contains("Envoy of spain resigns the seat of")
    );
    assert_eq!(lobby(&server).await[0]["open_seats"], json!(["spain"]));
    assert!(
        !table.awaiting().await.contains(&"spain".to_owned()),
        "the bot has answered"
    );

    let back = apply(&table, table.client("spain"), json!({"name": "Again"})).await;
    assert!(
        back.error(403)
            .starts_with("You have had a seat in this game")
    );
    assert!(
        browser
            .open(&table.page("/join"))
            .await
            .text("#unwelcome")
            .starts_with("You have had a seat")
    );
    let heir = server.named_in(&apply(&table, &server, json!({"name": "Heir"})).await.ok());
    let view = heir.get(&table.api("")).await.ok();
    assert_eq!(
        (&view["seat"], &view["open_seats"]),
        (&json!("spain"), &json!([]))
    );
    assert!(
        !heir
            .get(&table.api("/messages"))
            .await
            .text()
            .contains("OldLetter")
    );
    assert!(lobby(&server).await.is_empty());
}

#[tokio::test]
async fn a_substitute_first_sees_the_position_the_forecast_and_the_promises() {
    let server = Server::start().await;
    let table = in_play(&server, "open").await;
    let offer = "offer promise spain no-attack france; with france";
    let offered = table.order("spain", offer).await.ok();
    let accept = format!("accept {}", offered["offers"][0]["code"].as_str().unwrap());
    table.order("france", &accept).await.ok();
    table
        .client("spain")
        .post(&table.api("/resign"), json!({}))
        .await
        .ok();
    let page = Browser::new(&server).open(&table.page("/join")).await;
    let shown = page.text("#position");
    for part in [
        "Where each power is heading",
        "Spain has promised not to attack France.",
    ] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    assert!(!page.attributes("#position svg", "viewBox").is_empty());
}

#[tokio::test]
async fn a_seat_stays_its_players_until_a_stand_in_takes_it() {
    let server = Server::start().await;
    let table = in_play(&server, "open").await;
    let (spain, path) = (table.client("spain"), table.api("/stand-in"));
    let sought = spain.post(&path, json!({"bot": true})).await.ok();
    assert_eq!(
        (&sought["seat"], &sought["open_seats"]),
        (&json!("spain"), &json!(["spain"]))
    );
    assert_eq!(spain.delete(&path).await.ok()["open_seats"], json!([]));
    apply(&table, &server, json!({"name": "Heir"}))
        .await
        .error(409);

    spain.post(&path, json!({})).await.ok();
    assert_eq!(
        apply(&table, &server, json!({"name": "Heir"})).await.ok()["seat"],
        "spain"
    );
    table.client("spain").get(&table.api("")).await.error(403);
    assert_eq!(profile(spain).await["record"]["resigned"], 0);
}

#[tokio::test]
async fn among_invited_players_a_substitute_must_ask() {
    let server = Server::start().await;
    let table = in_play(&server, "invitation").await;
    table
        .client("dutch")
        .post(&table.api("/resign"), json!({}))
        .await
        .ok();
    let heir = server.named_in(
        &apply(&table, &server, json!({"name": "Heir"}))
            .await
            .expect(202)
            .json(),
    );
    let request = table.desk().await["requests"][0]["id"].take();
    table
        .act(json!({"act": "admit", "request": request}))
        .await
        .ok();
    assert_eq!(heir.get(&table.api("")).await.ok()["seat"], "dutch");
}

#[tokio::test]
async fn giving_up_a_seat_before_play_goes_on_no_record() {
    let server = Server::start().await;
    let table = super::open_game(&server, json!({})).await;
    let ann = server.named_in(&apply(&table, &server, json!({"name": "Ann"})).await.ok());
    ann.post(&table.api("/resign"), json!({"bot": true}))
        .await
        .ok();
    assert_eq!(profile(&ann).await["record"]["resigned"], 0);
    assert_eq!(
        lobby(&server).await[0]["open_seats"]
            .as_array()
            .unwrap()
            .len(),
        6
    );
    apply(&table, &ann, json!({"name": "Ann"})).await.ok();
}

#[tokio::test]
async fn bots_do_not_play_out_a_game_whose_last_person_leaves() {
    let server = Server::start().await;
    let mut table = super::open_game(&server, json!({})).await;
    let ann = super::fill(&mut table, &["Ann"]).await.remove(0);
    table.act(json!({"act": "fill_with_bots"})).await.ok();
    let left = ann
        .post(&table.api("/resign"), json!({"bot": true}))
        .await
        .ok();
    assert_eq!(
        (
            &left["status"],
            left["open_seats"].as_array().unwrap().len()
        ),
        (&json!("playing"), 1)
    );
}
