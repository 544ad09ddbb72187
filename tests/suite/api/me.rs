//! A player's erasing of their own data, and the end of a token.

use reqwest::Method;
use serde_json::json;

use crate::harness::{Client, Reply, Server, Table};

async fn forget(client: &Client) -> Reply {
    Reply::to(client.request(Method::DELETE, "/api/me")).await
}

#[tokio::test]
async fn a_token_erases_its_own_player_and_no_other() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    forget(&server).await.error(401);

    forget(table.client("spain")).await.expect(204);
    let seats = table.view("france").await["seats"].to_string();
    assert!(!seats.contains("Envoy of spain") && seats.contains("Envoy of france"));
    table.client("spain").get(&table.api("")).await.error(401);
}

/// The first order puts the token into the server's memory. Another process then takes it away.
#[tokio::test]
async fn a_token_that_is_revoked_in_mid_play_gives_no_order_and_learns_nothing() {
    for (key, orders) in [("new", "ready firm"), ("new", "dance"), ("first", "ready")] {
        let server = Server::start().await;
        let table = Table::started(&server).await;
        let (spain, path) = (table.client("spain"), table.api("/orders"));
        let first = json!({"orders": "ready"});
        spain.post_once(&path, "first", first).await.ok();
        let before = table.view("france").await;

        let sql = "DELETE FROM keys WHERE player = (SELECT player FROM seats WHERE slug = 'spain')";
        server.database().run(sql);
        for _ in 0..2 {
            let reply = spain.post_once(&path, key, json!({"orders": orders})).await;
            reply.error(401);
        }
        assert_eq!(table.view("france").await, before);
    }
}
