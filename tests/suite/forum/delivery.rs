//! What reaches the forum, in what order, and what happens when it does not.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use chancery::service::GameId;
use chancery::service::admin;
use serde_json::json;

use super::Scene;
use super::mock::{KEY, Mock, MockResponse};

impl Scene {
    /// Ends the first report with numbered rulings in it, of about 2000 characters each.
    async fn end_long_report(&self, rulings: usize) {
        for number in 0..rulings {
            let text = format!("Ruling{number}: @everyone {}", "🎲 *long* ".repeat(210));
            self.table
                .act(json!({"act": "ruling", "text": text}))
                .await
                .ok();
        }
        self.end_first_report().await;
    }

    fn assert_whole_and_in_order(&self, rulings: usize) {
        let posts = self.mock.posts();
        let (turn, parts) = posts.split_last().unwrap();
        assert!(turn.contains("waiting for") && parts.len() > 1);
        for (part, number) in parts.iter().zip(1..) {
            assert!(part.ends_with(&format!("*Report 1, part {number} of {}.*", parts.len())));
        }
        for number in 0..rulings {
            assert_eq!(
                parts.concat().matches(&format!("Ruling{number}:")).count(),
                1
            );
        }
    }
}

#[tokio::test]
async fn discord_gets_a_long_report_once_and_in_order_through_a_rate_limit() {
    let scene = Scene::connected(Mock::discord).await;
    scene
        .table
        .write("spain", &["france"], "A secret")
        .await
        .ok();
    scene.end_long_report(3).await;
    let limited =
        json!({"message": "You are being rate limited.", "retry_after": 599.5, "global": false});
    scene
        .mock
        .log()
        .script
        .extend([MockResponse::Served, MockResponse::json(429, limited)]);

    scene.deliver_after(0).await;
    assert!(scene.failure().await.contains("rate limited"));
    scene
        .table
        .act(json!({"act": "rename", "title": "A name that would move every cut"}))
        .await
        .ok();
    scene.deliver_after(300).await;
    assert_eq!(scene.mock.log().requests, 2);
    scene.deliver_after(300).await;

    scene.assert_whole_and_in_order(3);
    assert!(!scene.mock.posts().concat().contains("A secret"));
    assert_eq!(scene.failure().await, "");
    assert!(matches!(&scene.mock.log().files[..], [map] if map.starts_with(b"\x89PNG")));
}

#[tokio::test]
async fn discourse_gets_a_long_report_once_though_an_answer_is_lost() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.end_long_report(16).await;
    let limited = (
        StatusCode::TOO_MANY_REQUESTS,
        [("retry-after", "600")],
        "Slow down",
    );
    scene.mock.log().script.extend([
        MockResponse::Answered(limited.into_response()),
        MockResponse::Served,
        MockResponse::Lost,
    ]);

    // A retry first looks at the topic.
    for (seconds, requests) in [(0, 1), (300, 1), (300, 3)] {
        scene.deliver_after(seconds).await;
        assert_eq!(scene.mock.log().requests, requests);
    }
    scene.deliver_after(60).await;
    scene.assert_whole_and_in_order(16);
    let all = scene.mock.posts().concat();
    assert!(all.contains(&format!(
        "{}{}",
        scene.server.base,
        scene.table.page("/map.png?report=1")
    )));
    assert!(!all.contains("@everyone"));
    assert_eq!(scene.failure().await, "");
}

#[tokio::test]
async fn a_turn_that_is_no_longer_true_is_dropped() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.table.advance_to("spain", "italy").await;
    scene.deliver_after(0).await;
    let mut turns = scene.mock.posts();
    turns.retain(|post| post.contains("waiting for"));
    assert!(
        matches!(&turns[..], [turn] if turn.contains("Spain") && !turn.contains("Sweden")),
        "{turns:?}"
    );
}

#[tokio::test]
async fn a_whole_game_reaches_discourse_and_ends_with_its_result() {
    let scene = Scene::connected(Mock::discourse).await;
    scene.table.finish().await;
    scene.deliver_after(0).await;
    let posts = scene.mock.posts();
    let (result, reports) = posts.split_last().unwrap();
    assert!(result.contains("The game is over") && reports.len() > 2);
    for (post, number) in reports.iter().zip(1..) {
        assert_eq!(post, scene.table.report(number).await.trim());
    }
}

#[tokio::test]
async fn a_deleted_webhook_is_not_tried_again_until_it_is_connected_again() {
    let scene = Scene::connected(Mock::discord).await;
    scene.end_first_report().await;
    let deleted = json!({"message": "Unknown Webhook", "code": 10015});
    scene
        .mock
        .log()
        .script
        .push_back(MockResponse::json(404, deleted));
    scene.deliver_after(0).await;
    scene.table.advance().await;
    scene.deliver_after(3600).await;
    assert_eq!(scene.mock.log().requests, 1);
    assert!(
        scene
            .failure()
            .await
            .contains("no longer knows this webhook")
    );

    scene.connect(scene.mock.discord()).await.ok();
    scene.deliver_after(0).await;
    let posts = scene.mock.posts();
    assert_eq!(posts.concat().matches("*Report 1.*").count(), 1);
    assert!(posts.last().unwrap().contains("waiting for"));
    assert_eq!(scene.failure().await, "");
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let (scene, elsewhere) = (Scene::connected(Mock::discourse).await, Mock::start().await);
    let redirect = Redirect::temporary(&format!("http://{}/posts.json", elsewhere.host));
    scene
        .mock
        .log()
        .script
        .push_back(MockResponse::Answered(redirect.into_response()));
    scene.deliver_after(0).await;
    assert_eq!(elsewhere.log().requests, 0);
    assert!(scene.failure().await.contains("redirects"));
}

#[tokio::test]
async fn a_refusal_shows_on_the_desk_without_the_key_and_holds_up_nothing() {
    let scene = Scene::connected(Mock::discourse).await;
    let refusal = json!({"errors": [format!("The key {KEY} is invalid.")]});
    scene
        .mock
        .log()
        .script
        .push_back(MockResponse::json(403, refusal));
    scene.deliver_after(0).await;
    assert_eq!(
        scene.failure().await,
        "The forum answered 403 Forbidden: “The key … is invalid.”"
    );

    scene.table.advance().await;
    scene.deliver_after(5).await;
    assert_eq!(scene.failure().await, "");
}

#[tokio::test]
async fn parts_that_wait_do_not_outlive_a_players_erasure() {
    let scene = Scene::connected(Mock::discord).await;
    scene.end_long_report(3).await;
    scene
        .mock
        .log()
        .script
        .extend([MockResponse::Served, MockResponse::json(500, json!({}))]);
    scene.deliver_after(0).await;
    let kept = "SELECT count(*) FROM outbox WHERE contents LIKE '%Ruling2%'";
    assert_eq!(scene.server.count(kept), 1);
    let (service, game) = (&scene.server.service, GameId(scene.table.id.clone()));
    admin::forget(
        service,
        admin::player_in(service, &game, Some("spain"))
            .await
            .unwrap(),
    )
    .await
    .unwrap();
    assert_eq!(scene.server.count(kept), 0);
    scene.deliver_after(60).await;
    assert!(scene.mock.posts()[1].contains("Report 1 is not given whole"));
}
