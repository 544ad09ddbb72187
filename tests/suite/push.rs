//! Web Push. Every request goes to a mock that the test has started.

use jiff::SignedDuration;
use serde_json::json;

use crate::harness::{Browser, Push, PushService, Server, Settings, Table};

/// A game in play, in which Spain has turned notifications on.
struct Scene {
    service: PushService,
    server: Server,
    table: Table,
}

impl Scene {
    async fn new() -> Self {
        let service = PushService::start().await;
        let server = Server::with(Settings {
            push_hosts: service.host.clone(),
            ..Settings::default()
        })
        .await;
        let table = Table::started(&server).await;
        service
            .subscribe(table.client("spain"), "phone")
            .await
            .expect(303);
        Self {
            service,
            server,
            table,
        }
    }

    async fn deliver(&self) -> Vec<Push> {
        self.server.wait(SignedDuration::from_mins(30)).await;
        self.server.checks.push.deliver().await.unwrap();
        self.service.take()
    }

    async fn letter(&self) -> Vec<Push> {
        self.table
            .write("france", &["spain"], "Savoy for Milan")
            .await
            .ok();
        self.deliver().await
    }
}

#[tokio::test]
async fn a_turn_is_pushed_under_the_key_that_the_page_gave() {
    let scene = Scene::new().await;
    scene.table.advance().await;
    while !scene.table.awaiting().await.contains(&"spain".to_owned()) {
        scene.table.advance().await;
    }
    let pushes = scene.deliver().await;
    assert_eq!(pushes.len(), 1, "{pushes:?}");
    let Push { key, message, .. } = &pushes[0];
    let page = Browser::new(scene.table.client("spain")).open("/me").await;
    assert_eq!(
        page.attributes("[data-push-key]", "data-push-key"),
        [key.as_str()]
    );
    assert_eq!(message["title"], "The congress");
    assert!(message["body"].as_str().unwrap().starts_with("Your turn. "));
    let game = format!("{}{}", scene.server.base, scene.table.page(""));
    assert!(message["url"].as_str().unwrap().starts_with(&game));
}

#[tokio::test]
async fn a_letter_is_pushed_to_each_of_its_readers_browsers_without_its_words() {
    let scene = Scene::new().await;
    for (seat, browser) in [("spain", "desk"), ("spain", "desk"), ("dutch", "other")] {
        scene
            .service
            .subscribe(scene.table.client(seat), browser)
            .await
            .expect(303);
    }
    let mut pushes = scene.letter().await;
    pushes.sort_by(|one, other| one.browser.cmp(&other.browser));
    assert_eq!(
        Vec::from_iter(pushes.iter().map(|it| &it.browser)),
        ["desk", "phone"]
    );
    let message = pushes[0].message.to_string();
    assert!(
        message.contains("France") && !message.contains("Savoy"),
        "{message}"
    );
}

#[tokio::test]
async fn a_failing_service_is_tried_again_and_a_gone_browser_is_forgotten() {
    let scene = Scene::new().await;
    scene.service.answer(503);
    assert!(scene.letter().await.is_empty());
    scene.service.answer(201);
    assert_eq!(scene.deliver().await.len(), 1);
    assert!(scene.deliver().await.is_empty());
    scene.service.answer(410);
    scene.letter().await;
    assert_eq!(
        scene
            .server
            .count("SELECT count(*) FROM push_subscriptions"),
        0
    );
}

#[tokio::test]
async fn nothing_is_pushed_once_they_are_off_or_the_browser_is_signed_out() {
    for (path, form) in [("/me/push", &[("act", "off")][..]), ("/me/sign-out", &[])] {
        let scene = Scene::new().await;
        scene
            .table
            .client("spain")
            .submit(path, form)
            .await
            .expect(303);
        assert!(scene.letter().await.is_empty(), "{path}");
    }
}

#[tokio::test]
async fn a_service_that_is_not_listed_is_refused() {
    let (service, server) = (PushService::start().await, Server::start().await);
    let table = Table::hosted(&server, json!({})).await;
    let refused = service.subscribe(&table.moderator, "phone").await;
    assert!(
        refused
            .expect(422)
            .text()
            .contains("does not push to your browser’s service")
    );
    assert_eq!(server.count("SELECT count(*) FROM push_subscriptions"), 0);
}

#[tokio::test]
async fn keys_that_cannot_be_read_are_refused() {
    let scene = Scene::new().await;
    let endpoint = format!("http://{}/desk", scene.service.host);
    let form = [("endpoint", &*endpoint), ("p256dh", "AAAA"), ("auth", "é")];
    let refused = scene.table.client("spain").submit("/me/push", &form).await;
    assert!(refused.expect(422).text().contains("keys cannot be read"));
}
