//! A game's page shows each change at once, to those who may know of it and to nobody else.

use std::collections::BTreeSet;

use flate2::read::GzDecoder;
use jiff::{SignedDuration, Timestamp};
use reqwest::Method;
use serde_json::{Value, json};

use crate::harness::{Browser, Client, Page, Reply, Server, Table, without_form_keys};

const VIEWERS: [&str; 4] = ["spain", "france", "moderator", "stranger"];

/// A game whose clock is held still, so that its pages change only by what a test does.
struct Scene {
    server: Server,
    table: Table,
    now: Timestamp,
}

impl Scene {
    async fn new(game: Value) -> Self {
        let server = Server::start().await;
        Self {
            table: Table::started_with(&server, game).await,
            now: server.clock.now().timestamp(),
            server,
        }
    }

    async fn fetch(&self, client: &Client, query: &str, coding: &str) -> Reply {
        self.server.clock.set(self.now);
        let request = client.request(Method::GET, &self.table.page(query));
        Reply::to(request.header("accept-encoding", coding)).await
    }

    async fn page(&self, who: &str) -> Page {
        self.page_of(self.table.client(who), "").await
    }

    async fn page_of(&self, client: &Client, query: &str) -> Page {
        self.fetch(client, query, "identity").await.into()
    }

    /// Those whose pages show `action` at once. The rest must be exactly as they were.
    async fn shown(&self, action: impl Future) -> Vec<&'static str> {
        let mut before = Vec::new();
        for who in VIEWERS {
            // Opening the page reads the thread, which is itself a change.
            self.page(who).await;
            before.push(self.page(who).await);
        }
        action.await;
        let mut shown = Vec::new();
        for (who, before) in VIEWERS.into_iter().zip(before) {
            let after = self.page(who).await;
            if without_form_keys(&after.html) != without_form_keys(&before.html) {
                shown.push(who);
            }
        }
        shown
    }

    async fn post(&self, who: &str, rest: &str, body: Value) {
        let path = self.table.api(rest);
        self.table.client(who).post(&path, body).await.ok();
    }
}

fn keys(page: &Page) -> BTreeSet<String> {
    BTreeSet::from_iter(page.attributes("input[name=key]", "value"))
}

#[tokio::test]
async fn a_page_reaches_no_other_player_and_no_replaced_one() {
    let mut scene = Scene::new(json!({})).await;
    let offer = r#"offer promise spain "Never fear"; with dutch"#;
    scene.table.order("spain", offer).await.ok();
    assert!(scene.page("spain").await.html.contains("Never fear"));
    for who in ["france", "moderator", "stranger"] {
        let page = scene.page(who).await;
        assert!(page.text("h1") == "The congress" && !page.html.contains("Never fear"));
    }

    let former = scene.table.client("spain").clone();
    let code = scene.table.replace("spain").await;
    let page = scene.page_of(&former, "").await;
    assert!(page.text("#live").contains("watching") && !page.html.contains("Never fear"));
    scene.table.join(&code, json!({"name": "The heir"})).await;
    let page = scene.page("spain").await;
    assert!(page.text("#live").contains("You play Spain") && !page.html.contains("Never fear"));
    assert!(
        scene
            .page_of(&former, "")
            .await
            .text("#live")
            .contains("watching")
    );
}

#[tokio::test]
async fn a_player_of_two_seats_is_shown_the_one_that_they_choose() {
    let mut scene = Scene::new(json!({})).await;
    let (code, both) = (
        scene.table.replace("france").await,
        scene.table.client("spain").clone(),
    );
    let join = json!({"name": "Envoy", "second_seat": true});
    scene.server.clock.advance(SignedDuration::from_mins(1));
    both.post(&format!("/api/invitations/{code}"), join)
        .await
        .ok();
    scene.now += SignedDuration::from_hours(1);
    let plays = async |query, power: &str| {
        assert_eq!(
            scene.page_of(&both, query).await.text("#live strong"),
            power
        );
    };
    plays("", "France").await;
    plays("?as=spain", "Spain").await;
    plays("", "France").await;
    let switch = both.request(Method::POST, &scene.table.page("/seat?as=spain"));
    Reply::to(switch).await.expect(303);
    plays("", "Spain").await;
}

#[tokio::test]
async fn a_private_change_shows_at_once_to_its_parties_alone() {
    let scene = Scene::new(json!({})).await;
    let (table, both) = (&scene.table, ["spain", "france"]);
    for (order, parties) in [
        ("standing italy debt", &both[..1]),
        ("plan halt", &both[..1]),
        ("offer units 2 spain to france", &both),
        ("withdraw spain", &both),
    ] {
        let give = async { table.order("spain", order).await.ok() };
        assert_eq!(scene.shown(give).await, parties, "{order}");
    }

    let write = async { table.write("spain", &["france"], "Well?").await.ok() };
    assert_eq!(scene.shown(write).await, both);
    assert!(
        scene
            .page("france")
            .await
            .text(".tabs")
            .contains("Letters and deals 1")
    );
    let letters = table.page("/letters?to=spain");
    assert_eq!(
        scene.shown(table.client("france").get(&letters)).await,
        ["france"]
    );
    assert!(
        !scene
            .page("france")
            .await
            .text(".tabs")
            .contains("Letters and deals 1")
    );

    let zone = table.client("spain").request(Method::POST, "/me/zone");
    let zone = Reply::to(zone.form(&[("zone", "Asia/Tokyo")]));
    assert_eq!(scene.shown(zone).await, ["spain"]);
    assert!(scene.page("spain").await.html.contains("Asia/Tokyo"));
}

#[tokio::test]
async fn a_public_change_shows_at_once_to_all() {
    let scene = Scene::new(json!({"deadline_seconds": 3600})).await;
    let until = scene.now + SignedDuration::from_mins(5);
    let act = |act| ("moderator", "/acts", act);
    for (who, rest, body) in [
        ("sweden", "/orders", json!({"orders": "ready"})),
        ("sweden", "/take-back", json!({})),
        ("sweden", "/messages", json!({"to": [], "body": "Hear ye"})),
        ("sweden", "/vote", json!({"pause": true})),
        ("sweden", "/absence", json!({"until": until})),
        act(json!({"act": "extend", "seconds": 3600})),
        act(json!({"act": "pause"})),
        act(json!({"act": "resume"})),
        act(json!({"act": "ruling", "text": "No."})),
        act(json!({"act": "hand_to_bot", "seat": "dutch"})),
        act(json!({"act": "appoint", "seat": "france"})),
        ("moderator", "/advance", json!({})),
    ] {
        let shown = scene.shown(scene.post(who, rest, body.clone())).await;
        assert_eq!(shown, VIEWERS, "{rest} {body}");
    }
    let deadline = scene.server.wait(SignedDuration::from_hours(24));
    assert_eq!(scene.shown(deadline).await, VIEWERS);
    let end = scene.post(
        "moderator",
        "/acts",
        json!({"act": "end", "reason": "Enough"}),
    );
    assert_eq!(scene.shown(end).await, VIEWERS);
}

#[tokio::test]
async fn a_compressed_page_is_the_same_page() {
    let scene = Scene::new(json!({})).await;
    let spain = scene.table.client("spain");
    let plain = scene.fetch(spain, "", "gzip;q=0").await;
    assert_eq!(plain.header("content-encoding"), "");
    assert_eq!(plain.header("vary"), "accept-encoding");
    let (expected, mut seen) = (without_form_keys(&plain.text()), BTreeSet::new());
    for coding in ["gzip", "br, gzip", "gzip;q=0.5"] {
        let mut reply = scene.fetch(spain, "", coding).await;
        assert_eq!(reply.header("content-encoding"), "gzip");
        for name in ["vary", "content-type", "cache-control", "set-cookie"] {
            assert_eq!(reply.header(name), plain.header(name), "{name}");
        }
        assert!(reply.bytes.len() < expected.len() / 2);
        let html = std::io::read_to_string(GzDecoder::new(reply.bytes.as_slice()));
        reply.bytes = html.unwrap().into();
        let page = Page::from(reply);
        assert_eq!(without_form_keys(&page.html), expected);
        assert!(keys(&page).len() > 1 && keys(&page).into_iter().all(|key| seen.insert(key)));
    }
}

#[tokio::test]
async fn the_same_roll_from_two_tabs_counts_twice_and_from_one_tab_once() {
    let scene =
        Scene::new(json!({"game": "table", "options": {"seats": ["North", "South"]}})).await;
    let first = scene.page("north").await;
    let second = scene.page("north").await;

    let browser = Browser::new(scene.table.client("north"));
    let entries = || scene.server.count("SELECT entries FROM games");
    let before = entries();
    for (tab, rolls) in [(&first, 1), (&first, 1), (&second, 2), (&second, 2)] {
        let form = tab.form("Send the orders").with("orders", "roll d6");
        assert_eq!(browser.send(&form).await.status, 200);
        assert_eq!(entries() - before, rolls);
    }
    assert!(keys(&first).is_disjoint(&keys(&second)));
}
