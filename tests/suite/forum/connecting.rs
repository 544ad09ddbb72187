//! Who can connect a game to what, and who hears of it.

use serde_json::json;

use super::mock::{KEY, Mock, TOKEN};
use super::{Scene, put, worker};
use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn a_moderator_connects_and_disconnects_in_public_and_no_credential_shows() {
    let scene = Scene::new().await;
    let (table, browser) = (&scene.table, Browser::new(&scene.table.moderator));
    let topic = scene.mock.discourse()["topic"].take();
    let form = browser
        .open(&table.page("/forum"))
        .await
        .form("Connect to Discourse");
    let form = form
        .with("topic", "https://forum.example/t/1")
        .with("user", "@referee")
        .with("api_key", KEY);
    let refused = browser.send(&form).await;
    assert!(refused.text(".refusal").contains("not to forum.example"));
    assert_eq!(refused.attributes("[name=user]", "value"), ["@referee"]);

    let page = browser
        .send(&form.with("topic", topic.as_str().unwrap()))
        .await;
    assert!(page.text("#forum").contains("posts to a Discourse topic"));
    scene.deliver_after(0).await;
    assert_eq!(scene.mock.posts().len(), 1);
    let mut seen = refused.html + &page.html;
    for path in [
        table.api("/forum"),
        table.api("/desk"),
        table.api("/export"),
        table.page("/feed.rss"),
    ] {
        seen += &table.moderator.get(&path).await.expect(200).text();
    }
    assert!(!seen.contains(KEY));

    table.advance().await;
    browser.send(&page.form("Disconnect")).await;
    scene.end_first_report().await;
    scene.deliver_after(0).await;
    assert_eq!(scene.mock.posts().len(), 1);
    let report = table.report(1).await;
    assert!(
        report.contains("connects the game to a Discourse")
            && report.contains("disconnects the game")
    );
}

#[tokio::test]
async fn connecting_twice_is_connecting_once() {
    let scene = Scene::connected(Mock::discord).await;
    scene.deliver_after(0).await;
    let answer = scene.connect(scene.mock.discord()).await.ok();
    assert_eq!(
        answer,
        json!({"forum": {"label": "a Discord channel", "stopped": false}})
    );
    scene.deliver_after(0).await;
    assert_eq!(scene.mock.posts().len(), 1);
}

#[tokio::test]
async fn only_a_moderator_can_connect_and_only_to_a_listed_host() {
    let (scene, unlisted) = (Scene::new().await, Mock::start().await);
    let table = &scene.table;
    put(table.client("spain"), table, scene.mock.discord())
        .await
        .error(403);
    table
        .client("spain")
        .get(&table.page("/forum"))
        .await
        .expect(403);
    let before = table.views().await;

    let hook = |address: String| json!({"service": "discord", "webhook": address});
    let mut spaced_key = scene.mock.discourse();
    spaced_key["key"] = json!("key\r\nHeader: value");
    for (forum, cause) in [
        (unlisted.discord(), "but not to"),
        (
            hook(format!("https://chat.example/api/webhooks/7/{TOKEN}")),
            "but not to chat.example",
        ),
        (
            hook(format!("http://{}/admin/{TOKEN}", scene.mock.host)),
            "not a webhook",
        ),
        (hook(TOKEN.to_owned()), "https://"),
        (spaced_key, "API key"),
    ] {
        let error = scene.connect(forum).await.error(422);
        assert!(error.contains(cause) && !error.contains(TOKEN), "{error}");
    }
    scene.deliver_after(0).await;
    assert_eq!(table.views().await, before);
    assert_eq!(scene.mock.log().requests + unlisted.log().requests, 0);
}

#[tokio::test]
async fn by_default_no_host_is_listed() {
    let (server, mock) = (Server::start().await, Mock::start().await);
    let table = Table::started(&server).await;
    let error = put(&table.moderator, &table, mock.discord())
        .await
        .error(422);
    assert!(error.contains("CHANCERY_FORUM_HOSTS"));
}

#[tokio::test]
async fn a_host_that_is_no_longer_listed_gets_nothing() {
    let scene = Scene::connected(Mock::discord).await;
    worker(&scene.server, "forum.example")
        .deliver()
        .await
        .unwrap();
    assert_eq!(scene.mock.log().requests, 0);
    assert!(scene.failure().await.contains("but not to"));
}
