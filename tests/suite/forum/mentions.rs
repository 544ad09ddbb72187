//! Discord hears who is awaited, and of deals as they are struck.

use serde_json::json;

use super::Scene;
use super::mock::Mock;

const ID: &str = "80351110224678912";

#[tokio::test]
async fn the_awaited_player_is_named_and_only_their_own_id_is_mentioned() {
    let scene = Scene::connected(Mock::discord).await;
    for (typed, status) in [("ann#1234", 422), (&*format!(" <@{ID}> "), 303)] {
        let form = [("act", "discord"), ("discord", typed)];
        scene
            .table
            .client("spain")
            .submit("/me/profile", &form)
            .await
            .expect(status);
    }
    let ruling = json!({"act": "ruling", "text": "<@12345678901234567> @everyone"});
    scene.table.act(ruling).await.ok();
    scene.table.advance().await;
    while !scene.table.awaiting().await.contains(&"spain".to_owned()) {
        scene.table.advance().await;
    }
    scene.deliver_after(600).await;
    let posts = scene.mock.posts().concat();
    assert!(
        posts.contains(&format!("Envoy of spain <@{ID}>")),
        "{posts}"
    );
    assert_eq!(scene.mock.log().mentioned, [ID]);
}

#[tokio::test]
async fn a_deal_is_posted_when_it_is_struck_and_an_offer_is_not() {
    let scene = Scene::connected(Mock::discord).await;
    scene.deliver_after(600).await;
    let before = scene.mock.posts().len();
    let offer = "offer promise spain no-attack france; with france";
    let offered = scene.table.order("spain", offer).await.ok();
    scene.deliver_after(600).await;
    assert_eq!(scene.mock.posts().len(), before);
    let accept = format!("accept {}", offered["offers"][0]["code"].as_str().unwrap());
    scene.table.order("france", &accept).await.ok();
    scene.deliver_after(600).await;
    let posts = scene.mock.posts().split_off(before);
    assert_eq!(posts.len(), 1);
    assert!(
        posts[0].contains("Spain") && posts[0].contains("France"),
        "{posts:?}"
    );
}
