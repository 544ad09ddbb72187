//! Private copies of a game.

use std::collections::BTreeMap;

use jiff::SignedDuration;
use serde_json::{Value, json};

use crate::harness::{Browser, Mailer, POWERS, Server, Settings, Table};

/// Its one client stands as the moderator, and in every seat.
async fn sandbox(table: &Table, who: &str, body: Value) -> Table {
    let made = table
        .client(who)
        .post(&table.api("/sandbox"), body)
        .await
        .expect(201)
        .json();
    let owner = table.stranger.with_token(made["token"].as_str().unwrap());
    Table {
        id: made["id"].as_str().unwrap().to_owned(),
        invitations: BTreeMap::new(),
        stranger: table.stranger.clone(),
        seats: [(who.to_owned(), owner.clone())].into(),
        moderator: owner,
    }
}

async fn view_as(copy: &Table, seat: &str) -> Value {
    copy.moderator
        .get(&copy.api(&format!("?as={seat}")))
        .await
        .ok()
}

#[tokio::test]
async fn a_sandbox_is_played_to_its_end_and_nobody_hears_of_it() {
    let server = Server::start().await;
    let mailer = Mailer::of(&server).await;
    let table = mailer
        .table(&server, json!({"public": true, "deadline_seconds": 3600}))
        .await;
    mailer.deliver().await;
    let (before, notices) = (
        table.views().await,
        server.count("SELECT count(*) FROM notices"),
    );

    let copy = sandbox(&table, "spain", json!({})).await;
    let view = copy.view("spain").await;
    assert_eq!(view["position"], table.view("spain").await["position"]);
    assert_ne!(view["commitment"], before[0]["commitment"]);
    assert!(view["deadline"].is_null() && view["expires_at"].is_string());
    while copy.give_default("spain").await["status"] != "finished" {}
    copy.moderator.get(&copy.api("/history/1/1")).await.ok();
    copy.moderator.get(&copy.api("/history/7/last")).await.ok();

    assert_eq!(table.views().await, before);
    assert_eq!(server.count("SELECT count(*) FROM notices"), notices);
    assert!(mailer.deliver().await.is_empty());
    for (client, path) in [
        (&copy.moderator, "/me"),
        (table.client("spain"), "/me"),
        (&table.stranger, "/"),
    ] {
        assert!(!client.get(path).await.text().contains(&copy.id), "{path}");
    }
    copy.moderator.get(&copy.api("/export")).await.error(422);
    copy.write("spain", &[], "Hello").await.error(422);
}

#[tokio::test]
async fn only_its_own_token_opens_it_and_that_opens_nothing_else() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let copy = sandbox(&table, "austria", json!({})).await;
    for who in ["stranger", "moderator", "austria", "dutch"] {
        for path in ["", "/export", "/history/1/1", "/forecast"].map(|it| copy.api(it)) {
            table.client(who).get(&path).await.error(404);
        }
        for path in [
            "",
            "/map.svg",
            "/map.png",
            "/feed.atom",
            "/reports/1.md",
            "/version",
            "/scenario.toml",
        ] {
            table.client(who).get(&copy.page(path)).await.expect(404);
        }
    }
    copy.moderator.get(&copy.page("/map.svg")).await.expect(200);
    copy.moderator.get(&table.api("")).await.error(403);
}

#[tokio::test]
async fn any_seat_can_be_played_and_handed_back() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let copy = sandbox(&table, "spain", json!({})).await;
    let order = json!({"orders": "offer units 1 france to spain"});
    copy.moderator
        .post(&copy.api("/orders?as=france"), order)
        .await
        .ok();
    assert_eq!(
        view_as(&copy, "spain").await["awaiting"],
        json!(["france", "spain"])
    );

    let play = async |seats: Value| {
        copy.moderator
            .post(&copy.api("/sandbox/seats"), json!({"seats": seats}))
            .await
    };
    play(json!([])).await.error(422);
    play(json!(["prussia"])).await.error(422);
    assert_eq!(play(json!(["dutch"])).await.ok()["seat"], "dutch");
    assert_eq!(view_as(&copy, "dutch").await["awaiting"], json!(["dutch"]));
    table
        .client("spain")
        .post(&table.api("/sandbox/seats"), json!({"seats": POWERS}))
        .await
        .error(422);
}

#[tokio::test]
async fn a_secret_is_kept_for_its_holder_and_dealt_afresh_for_the_rest() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("sweden", "halt").await;
    let goal = table.view("austria").await["position"]["austria.goal"].take();
    for (who, always) in [("austria", true), ("spain", false)] {
        let mut same = true;
        for _ in 0..12 {
            let copy = sandbox(&table, who, json!({})).await;
            same &= view_as(&copy, "austria").await["position"]["austria.goal"] == goal;
        }
        assert_eq!(same, always, "{who}");
    }
}

#[tokio::test]
async fn a_past_position_has_no_offer_of_the_seats_former_player() {
    let server = Server::start().await;
    let mut table = Table::started(&server).await;
    table
        .order("spain", "offer debt 7 spain to france")
        .await
        .ok();
    table
        .order("sweden", "offer public units 1 sweden to dutch")
        .await
        .ok();
    let step = server.get(&table.api("/history/1/last")).await.ok()["step"].take();
    let then = json!({"report": 1, "step": step});
    table.advance_to("sweden", "halt").await;
    let offers = async |table: &Table| {
        sandbox(table, "spain", then.clone())
            .await
            .view("spain")
            .await["offers"]
            .to_string()
    };
    assert!(offers(&table).await.contains("debt 7"));

    let code = table.replace("spain").await;
    table.join(&code, json!({"name": "Successor"})).await;
    let seen = offers(&table).await;
    assert!(
        seen.contains("units 1") && !seen.contains("debt 7"),
        "{seen}"
    );
}

#[tokio::test]
async fn it_goes_with_age_with_five_newer_with_its_game_and_with_its_maker() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let left = || server.count("SELECT count(*) FROM games WHERE origin IS NOT NULL");
    let first = sandbox(&table, "spain", json!({})).await;
    for _ in 0..5 {
        server.wait(SignedDuration::from_hours(1)).await;
        sandbox(&table, "spain", json!({})).await;
    }
    first.moderator.get(&first.api("")).await.error(404);
    assert_eq!(left(), 5);
    server.wait(SignedDuration::from_mins(70 * 60 + 30)).await;
    assert_eq!(left(), 2);

    let erase = table
        .client("spain")
        .request(reqwest::Method::DELETE, "/api/me");
    assert!(erase.send().await.unwrap().status().is_success());
    assert_eq!(left(), 0);

    table
        .act(json!({"act": "end", "reason": "Enough"}))
        .await
        .ok();
    assert_eq!(
        sandbox(&table, "dutch", json!({}))
            .await
            .view("dutch")
            .await["status"],
        "playing"
    );
    let delete = table
        .moderator
        .request(reqwest::Method::DELETE, &table.api(""));
    assert!(delete.send().await.unwrap().status().is_success());
    assert_eq!(left(), 0);
}

#[tokio::test]
async fn one_press_makes_one_sandbox_however_often_it_is_sent() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"game": "hre"})).await;
    let browser = Browser::new(&server);
    let form = browser
        .open(&table.page("/history/1/1"))
        .await
        .form("Play on from here");
    let (one, other) = tokio::join!(browser.send(&form), browser.send(&form));
    assert_eq!((one.status, &one.path), (200, &other.path));
    assert_ne!(one.path, table.page(""));
    let page = browser
        .send(&one.form("Play these").with("seat", "sweden"))
        .await;
    assert!(
        page.text(".game-head").contains("You play Sweden")
            && page.text("#standing").contains("Your turn")
    );
    assert_eq!(
        browser
            .send(&one.form("Play these").with("seat", ""))
            .await
            .status,
        422
    );
}

#[tokio::test]
async fn a_server_with_a_host_key_makes_none_for_strangers() {
    let server = Server::with(Settings {
        host_key: "sesame",
        ..Settings::default()
    })
    .await;
    let table = Table::started_with(&server, json!({"host_key": "sesame"})).await;
    server
        .post(&table.api("/sandbox"), json!({}))
        .await
        .error(403);
    sandbox(&table, "spain", json!({})).await;
}
