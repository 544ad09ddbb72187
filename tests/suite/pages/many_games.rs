//! A player with more games than one page holds.

use std::collections::BTreeSet;

use jiff::SignedDuration;
use serde_json::json;

use super::desk::assert_says;
use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn the_oldest_game_leads_the_list_if_it_waits_and_no_game_is_left_out() {
    let server = Server::start().await;
    let pace = json!({"schedule": {"kind": "period", "seconds": 60}, "when_late": "wait"});
    let oldest = json!({"game": "table", "title": "The oldest", "pace": pace});
    let oldest = Table::started_with(&server, oldest).await;
    let appoint = json!({"act": "appoint", "seat": "north"});
    oldest.act(appoint).await.ok();
    server.wait(SignedDuration::from_mins(2)).await;
    let player = oldest.client("north");
    for _ in 0..500 {
        Table::hosted(player, json!({"game": "table"})).await;
    }

    let browser = Browser::new(player);
    for list in ["/me", "/desk"] {
        let first = browser.open(list).await;
        assert_eq!(first.text(".urgent h3 a"), "The oldest", "{list}");
        let second = browser
            .open(&first.attributes("a[rel=next]", "href")[0])
            .await;
        let links = [first, second].map(|page| page.attributes(".register h3 a", "href"));
        assert_eq!(links.each_ref().map(Vec::len), [500, 1], "{list}");
        assert_eq!(BTreeSet::from_iter(links.concat()).len(), 501, "{list}");
    }
    assert_says(&browser.open("/me/forget").await.text("main"), "The oldest");
}
