//! The server's room for files, and each visitor's share of it.

use chancery::service::limits::ATTACHMENT;
use chancery::service::{LimitedAction, StorageLimits};
use jiff::SignedDuration;
use serde_json::json;

use super::files_kept;
use crate::harness::{Reply, Server, Settings, Table, sample};

/// Room for three of the largest files, and so a share of one.
async fn small_server(settings: Settings) -> (Server, Table) {
    let server = Server::with(settings).await;
    let limits = StorageLimits {
        files_mib: 15,
        reserve_mib: None,
    };
    server.service.set_storage_limits(limits).await.unwrap();
    let table = Table::started(&server).await;
    (server, table)
}

async fn send_largest(table: &Table, seat: &str) -> Reply {
    let mut gif = sample("board.gif");
    gif.resize(ATTACHMENT.0, 0);
    table.attach(seat, "", "a.gif", gif).await
}

#[tokio::test]
async fn files_stop_at_a_players_share_and_at_the_servers_quota_and_play_goes_on() {
    let (server, table) = small_server(Settings::default()).await;
    let first = send_largest(&table, "spain").await.ok();
    let error = send_largest(&table, "spain").await.error(413);
    assert!(error.ends_with("yours on this server can come to at most 5 MiB."));
    for seat in ["france", "sweden"] {
        send_largest(&table, seat).await.ok();
    }
    let other = Table::started(&server).await;
    let small = || other.attach("dutch", "spain", "a.png", sample("board.png"));
    assert!(small().await.error(507).contains("at most 15 MiB"));
    assert!(other.mail_of("spain").await.is_empty());
    assert_eq!(files_kept(&server), 3);
    other.write("dutch", &[], "Words still fit").await.ok();
    other.order("dutch", "ready").await.ok();

    let hide = json!({"act": "hide", "message": first["id"]});
    table.act(hide).await.ok();
    small().await.ok();
}

#[tokio::test]
async fn a_visitor_who_becomes_many_players_has_one_share_a_day() {
    let (server, table) = small_server(Settings {
        rates: Some(LimitedAction::most),
        ..Settings::default()
    })
    .await;
    send_largest(&table, "spain").await.ok();
    let other = Table::started(&server).await;
    let error = send_largest(&other, "france").await.error(429);
    assert!(error.contains("too many files today"), "{error}");
    server.clock.advance(SignedDuration::from_hours(24));
    send_largest(&other, "france").await.ok();
}
