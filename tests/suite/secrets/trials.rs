//! Westphalia's secrets that are no string: its goals, decks, hand and sealed answers.

use serde_json::{Value, json};

use super::walker::{Walker, differences};
use crate::feeds::private_feed;
use crate::harness::{Server, Table};

const OUTSIDERS: [&str; 3] = ["stranger", "moderator", "sweden"];

/// Does something in secret, and checks that it changes nothing for `outsiders`.
async fn unseen_by(server: &Server, table: &Table, outsiders: &[&str], action: impl Future) {
    let mut surveys = Vec::new();
    for who in outsiders {
        let client = table.client(who);
        let mut walker = Walker::at(table, client, ["spain", "france"]);
        if table.seats.contains_key(*who) {
            let feed = private_feed(client).await;
            walker.learn("{feed}", &[feed.trim_start_matches("/feeds/")]);
        }
        surveys.push((who, walker.survey(server).await, walker));
    }
    action.await;
    for (who, before, walker) in surveys {
        let changes = differences(&before, &walker.survey(server).await);
        assert!(
            changes.is_empty(),
            "{who} can tell by {}",
            changes.join("\n")
        );
    }
}

/// Changes Austria's goal, both decks and the Dutch hand behind the server's back.
fn deal_otherwise(server: &Server) {
    let mut database = server.database();
    let stored: String = database.value("SELECT snapshot FROM games");
    let mut snapshot: Value = serde_json::from_str(&stored).unwrap();
    let secrets = &mut snapshot["state"]["secrets"];
    let goals = &mut secrets["goals"];
    let mut drawn = goals["drawn"].as_array().unwrap().iter();
    goals["kept"] = drawn.find(|&it| *it != goals["kept"]).unwrap().clone();
    for deck in ["commerce", "unrest"] {
        secrets["decks"][deck].as_array_mut().unwrap().reverse();
    }
    let card = &mut secrets["hand"][0];
    *card = json!(if *card == 2 { 3 } else { 2 });
    database.run_with(
        "UPDATE games SET snapshot = ?",
        json!([snapshot.to_string()]),
    );
}

#[tokio::test]
async fn trial_6_another_goal_deck_hand_or_sealed_answer_looks_the_same_to_others() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"public": true})).await;
    table.advance_to("dutch", "ships").await;
    table.order("dutch", "ships 6").await.ok();
    table.advance_to("spain", "italy").await;
    table.order("spain", "italy debt").await.ok();
    let outsiders = ["stranger", "moderator", "france"];
    let change = async { table.order("spain", "italy units").await.ok() };
    unseen_by(&server, &table, &outsiders, change).await;

    table.advance_to("spain", "ready").await;
    let mut before = Vec::new();
    for keeper in ["austria", "dutch"] {
        before.push((keeper, table.view(keeper).await));
    }
    let change = async { deal_otherwise(&server) };
    unseen_by(&server, &table, &OUTSIDERS, change).await;
    for (keeper, before) in before {
        assert_ne!(table.view(keeper).await, before, "{keeper}");
    }
}

#[tokio::test]
async fn trial_7_asking_the_dutch_for_a_card_tells_nothing_of_their_hand() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("dutch", "ships").await;
    // Six ships cannot fail to bring a card.
    table.order("dutch", "ships 6").await.ok();
    table.advance_to("spain", "ready").await;
    let held = table.view("dutch").await["position"]["dutch.cards"][0]
        .as_i64()
        .unwrap();
    let lacking = if held == 6 { 5 } else { 6 };

    table
        .order("spain", &format!("offer card {lacking} dutch to spain"))
        .await
        .ok();
    table
        .order("france", &format!("offer card {held} dutch to france"))
        .await
        .ok();
    unseen_by(&server, &table, &["spain", "france"], async {
        table.order("dutch", "accept spain").await.error(422)
    })
    .await;
    let view = table.order("dutch", "accept france").await.ok();
    assert_eq!(view["position"]["france.cards"], json!([held]));
}

#[tokio::test]
async fn trial_8_letters_and_offers_between_two_change_nothing_for_the_rest() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"public": true})).await;
    // Sweden could take this back, and would notice if it no longer could.
    table.order("sweden", "ready").await.ok();
    let version = table.view("france").await["version"].as_u64();

    unseen_by(&server, &table, &OUTSIDERS, async {
        table
            .write("spain", &["france"], "Two regiments?")
            .await
            .ok();
        table
            .order("spain", "offer units 2 spain to france")
            .await
            .ok();
        table
            .order("france", "decline spain\noffer units 3 spain to france")
            .await
            .ok();
        table.write("france", &["spain"], "Three.").await.ok();
    })
    .await;
    assert!(table.view("france").await["version"].as_u64() > version);

    let code = table.view("france").await["offers"][0]["code"].take();
    let code = code.as_str().unwrap();
    let real = table
        .order("sweden", &format!("accept {code}"))
        .await
        .error(422);
    table
        .order("france", &format!("withdraw {code}"))
        .await
        .ok();
    assert_eq!(
        table
            .order("sweden", &format!("accept {code}"))
            .await
            .error(422),
        real
    );
}
