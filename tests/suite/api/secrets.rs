//! Nothing that others can fetch tells of a secret.

use serde_json::{Value, json};

use crate::harness::{Server, Table};

/// Every address at which a game shows, without the parts that differ on each fetch.
async fn everything_seen_by(table: &Table, who: &str) -> Vec<String> {
    let api = ["", "/messages", "/export"].map(|rest| table.api(rest));
    let pages = [
        "",
        "/version",
        "/letters",
        "/reports",
        "/reports/1",
        "/reports/1.md",
        "/reports/1.bbcode",
        "/map.svg",
        "/feed.rss",
        "/feed.atom",
    ];
    let paths = api
        .into_iter()
        .chain(pages.map(|rest| table.page(rest)))
        .chain(["/".into(), "/me".into()]);
    let mut seen = Vec::new();
    for path in paths {
        let reply = table.client(who).get(&path).await;
        let text = without_form_keys(&reply.expect(200).text());
        seen.push(format!("{path} {} {text}", reply.header("etag")));
    }
    seen
}

fn without_form_keys(page: &str) -> String {
    let parts = page.split("name=\"key\" value=\"").enumerate();
    parts
        .map(|(index, part)| {
            if index == 0 {
                part
            } else {
                part.split_once('"').unwrap().1
            }
        })
        .collect()
}

/// Does something in secret, and checks that it changes nothing for `outsiders`.
async fn unseen_by(table: &Table, outsiders: &[&str], deed: impl Future) {
    let mut before = Vec::new();
    for who in outsiders {
        before.push(everything_seen_by(table, who).await);
    }
    deed.await;
    for (who, before) in outsiders.iter().zip(before) {
        for (after, before) in everything_seen_by(table, who).await.iter().zip(&before) {
            assert_eq!(after, before, "{who} can tell");
        }
    }
}

const OUTSIDERS: [&str; 3] = ["stranger", "moderator", "sweden"];

#[tokio::test]
async fn trial_6_no_goal_deck_hand_or_seed_is_shown_before_the_end() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"public": true})).await;
    table.give_default("austria").await;
    assert!(table.view("austria").await["position"]["austria.goal"].is_string());

    let mut seen = Vec::new();
    for who in OUTSIDERS {
        let position = table.view(who).await["position"].take();
        for key in [
            "austria.goal",
            "deck.commerce",
            "deck.unrest",
            "dutch.cards",
        ] {
            assert_eq!(position[key], Value::Null, "{who} sees {key}");
        }
        seen.extend(everything_seen_by(&table, who).await);
    }
    table.finish().await;
    let opened = server.get(&table.api("/export")).await.ok()["opened"].take();
    for secret in [&opened["secret"], &opened["journal"][0]["hash"]] {
        assert!(!seen.concat().contains(secret.as_str().unwrap()));
    }
}

#[tokio::test]
async fn trial_6_a_changed_goal_or_sealed_answer_looks_the_same_to_others() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"public": true})).await;
    let prompt = table.prompt("austria").await;
    let goals = prompt["answers"].as_array().unwrap();
    let goal = |index: usize| goals[index]["pattern"].as_str().unwrap();
    table.order("austria", goal(0)).await.ok();
    unseen_by(&table, &OUTSIDERS, async {
        table.order("austria", goal(1)).await.ok()
    })
    .await;

    table.advance_to("spain", "italy").await;
    table.order("spain", "italy debt").await.ok();
    let outsiders = ["stranger", "moderator", "france"];
    unseen_by(&table, &outsiders, async {
        table.order("spain", "italy units").await.ok()
    })
    .await;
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
    unseen_by(&table, &["spain", "france"], async {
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

    unseen_by(&table, &OUTSIDERS, async {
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

#[tokio::test]
async fn the_database_holds_no_key_or_invitation() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let files = std::fs::read_dir(server.folder()).unwrap();
    let stored: Vec<u8> = files
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .collect();
    let stored = String::from_utf8_lossy(&stored);

    assert!(stored.contains(&table.id));
    let tokens = table
        .seats
        .values()
        .chain([&table.moderator])
        .flat_map(|client| &client.token);
    for key in tokens.chain(table.invitations.values()) {
        assert!(!stored.contains(key));
    }
}
