//! A game at the limit of its journal takes no orders, and every way out of it stays open.

use chancery::service::limits::JOURNAL_ENTRIES;
use reqwest::Method;
use serde_json::json;

use super::*;
use crate::harness::{Browser, Reply};

/// Only the count is raised, since playing that far would take minutes.
fn leave_room(server: &Server, table: &Table, room: u32) {
    let sql = "UPDATE games SET entries = ? WHERE id = ?";
    server
        .database()
        .run_with(sql, json!([JOURNAL_ENTRIES - room, table.id]));
}

async fn delete(table: &Table, who: &str, path: &str) {
    let request = table.client(who).request(Method::DELETE, path);
    Reply::to(request).await.expect(204);
}

#[tokio::test]
async fn a_full_game_is_left_ended_and_deleted() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    leave_room(&server, &table, 0);
    assert!(
        table
            .order("spain", "ready")
            .await
            .error(422)
            .contains("can still end")
    );
    (table
        .moderator
        .post(&table.api("/advance"), json!({}))
        .await)
        .error(422);

    // From here on a bot is awaited, and cannot answer.
    table
        .act(json!({"act": "hand_to_bot", "seat": "dutch"}))
        .await
        .ok();
    table.replace("france").await;
    delete(&table, "spain", "/api/me").await;
    let ended = table
        .act(json!({"act": "end", "reason": "Full"}))
        .await
        .ok();
    assert_eq!(ended["status"], "finished");
    delete(&table, "moderator", &table.api("")).await;
}

#[tokio::test]
async fn a_full_table_takes_from_its_moderator_only_an_order_that_ends_it() {
    let server = Server::start().await;
    let table = plain(&server, json!({})).await;
    leave_room(&server, &table, 0);
    let order = async |text| table.act(json!({"act": "order", "text": text})).await;
    order("next").await.error(422);
    assert_eq!(order("end north").await.ok()["winners"], json!(["north"]));
}

#[tokio::test]
async fn a_game_that_fills_up_says_so_once_and_its_clock_stops() {
    let server = Server::start().await;
    for room in [0, 1, 6] {
        let table = Table::started_with(&server, json!({"pace": period("default")})).await;
        leave_room(&server, &table, room);
        server.wait(DAY).await;
        assert_eq!(server.service.tick().await.unwrap(), None, "nothing is due");
        table
            .act(json!({"act": "rename", "title": "Full"}))
            .await
            .ok();
        table
            .act(json!({"act": "extend", "seconds": 60}))
            .await
            .error(422);

        let lines = lines(&server, &table);
        let count = |words| lines.iter().filter(|line| line.contains(words)).count();
        assert_eq!(count("as many orders as one game can hold"), 1);
        assert_eq!(count("The deadline passes"), usize::from(room > 0));
        assert_eq!(table.desk().await["stalled"], true);
        let page = Browser::new(table.client("dutch"))
            .open(&table.page(""))
            .await;
        assert!(page.text("#standing").contains("takes no more orders"));
        assert!(!page.text("#standing").contains("Your turn"));
    }
}
