//! Blocking another player.

use serde_json::{Value, json};

use super::{NAMES, apply, open_game};
use crate::harness::{Browser, Mailer, Server, Table};

#[tokio::test]
async fn a_blocked_player_cannot_join_the_blockers_games_until_it_is_undone() {
    let server = Server::start().await;
    let met = Table::started(&server).await;
    let (spain, france) = (met.client("spain"), met.client("france"));
    let browser = Browser::new(spain);
    let form = browser
        .open(&met.page("/players"))
        .await
        .form("Block")
        .with("whom", "france Envoy of france");
    for _ in 0..2 {
        assert!(
            browser
                .send(&form)
                .await
                .text("#done")
                .starts_with("They are blocked.")
        );
    }
    assert_eq!(
        spain
            .get("/api/me/blocks")
            .await
            .ok()
            .as_array()
            .unwrap()
            .len(),
        1
    );

    let (hosted, joined) = (
        open_game(spain, json!({})).await,
        open_game(&server, json!({})).await,
    );
    apply(&joined, spain, json!({"name": "Ann"})).await.ok();
    for table in [&hosted, &joined] {
        let refused = apply(table, france, json!({"name": "Bo"})).await;
        assert_eq!(
            refused.error(403),
            "Someone at this table has chosen not to play with you."
        );
    }
    browser
        .send(&browser.open("/me/profile").await.form("Unblock"))
        .await;
    apply(&hosted, france, json!({"name": "Bo"})).await.ok();
}

#[tokio::test]
async fn a_stale_page_does_not_block_a_newcomer() {
    let server = Server::start().await;
    let mut table = Table::started(&server).await;
    let browser = Browser::new(table.client("spain"));
    let form = browser
        .open(&table.page("/players"))
        .await
        .form("Block")
        .with("whom", "france Envoy of france");
    let code = table.replace("france").await;
    table.join(&code, json!({"name": "Heir"})).await;
    assert_eq!(browser.send(&form).await.status, 409);
    assert_eq!(
        table.client("spain").get("/api/me/blocks").await.ok(),
        json!([])
    );
}

#[tokio::test]
async fn a_waiting_list_keeps_them_apart() {
    let server = Server::start().await;
    let met = Table::started(&server).await;
    met.client("spain")
        .post(&met.api("/block"), json!({"seat": "france"}))
        .await
        .ok();
    for (player, name) in met.seats.values().zip(NAMES) {
        let new = json!({"game": "westphalia", "days": 2, "name": name});
        assert_eq!(
            player.post("/api/waiting", new).await.ok()["game"],
            Value::Null
        );
    }
}

#[tokio::test]
async fn their_letters_arrive_and_send_no_mail() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, json!({})).await;
    post.deliver().await;
    table
        .client("spain")
        .post(&table.api("/block"), json!({"seat": "france"}))
        .await
        .ok();
    table
        .write("france", &["spain", "dutch"], "Hear me")
        .await
        .ok();
    server.wait(jiff::SignedDuration::from_mins(30)).await;
    let told = post.deliver().await.into_iter().map(|mail| mail.to);
    assert_eq!(Vec::from_iter(told), ["dutch@players.example"]);
    assert_eq!(table.mail_of("spain").await, ["Hear me"]);
}
