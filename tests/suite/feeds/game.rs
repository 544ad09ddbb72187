//! A game's public feed.

use std::collections::BTreeSet;

use reqwest::Method;
use serde_json::json;

use super::items;
use crate::harness::{Browser, Reply, Server, Table};

#[tokio::test]
async fn a_games_feed_has_its_reports_posts_rulings_and_turn() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.write("spain", &[], "Peace is **near**.").await.ok();
    table.write("spain", &["france"], "It is not.").await.ok();
    table
        .act(json!({"act": "ruling", "text": "No Latin."}))
        .await
        .ok();
    table.advance_to("spain", "italy").await;
    while !table.report(1).await.contains("Report 1.") {
        table.advance().await;
    }

    let items = items(&server, &table.page("")).await;
    let html = |title: &str| {
        &items
            .iter()
            .find(|item| item.title.contains(title))
            .unwrap()
            .html
    };
    assert!(html("A post from Spain").contains("Peace is <strong>near</strong>."));
    assert!(html("The moderator rules").contains("No Latin."));
    assert!(html("Report 1").contains("<table>"));
    let map = format!("src=\"{}{}\"", server.base, table.page("/map.png?report=1"));
    assert!(html("Report 1").contains(&map));
    assert!(items[0].title.contains("waiting for"));
    assert_eq!(
        items
            .iter()
            .filter(|item| item.title.contains("waiting for"))
            .count(),
        1
    );
    assert!(!format!("{items:?}").contains("It is not."));
    for item in &items {
        assert_eq!(
            Browser::new(&server)
                .open(item.link.strip_prefix(&server.base).unwrap())
                .await
                .status,
            200
        );
    }
}

#[tokio::test]
async fn a_turn_says_who_is_still_awaited_and_until_when() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let before = items(&server, &table.page("")).await.remove(0);
    assert!(before.html.contains("Sweden") && before.html.contains("no deadline"));

    let deadline = (server.service.now() + jiff::SignedDuration::from_hours(30)).timestamp();
    table
        .act(json!({"act": "set_deadline", "at": deadline}))
        .await
        .ok();
    table.give_default("sweden").await;
    let items = items(&server, &table.page("")).await;
    let after = items.iter().find(|item| item.id == before.id).unwrap();
    assert!(!after.html.contains("Sweden") && after.html.contains("Spain"));
    assert!(
        after
            .html
            .contains(&deadline.strftime("%B %Y, %H:%M UTC").to_string())
    );
}

#[tokio::test]
async fn a_hidden_posts_text_is_gone() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.write("spain", &[], "An insult").await.ok();
    let id = server.get(&table.api("/messages")).await.ok()["messages"][0]["id"].take();
    table.act(json!({"act": "hide", "message": id})).await.ok();
    let items = format!("{:?}", items(&server, &table.page("")).await);
    assert!(items.contains("has hidden this post") && !items.contains("An insult"));
}

#[tokio::test]
async fn a_feed_keeps_the_latest_fifty_items() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    for number in 1..=55 {
        table
            .write("spain", &[], &format!("Post {number}."))
            .await
            .ok();
    }
    let items = items(&server, &table.page("")).await;
    assert_eq!(items.len(), 50);
    assert!(items[0].html.contains("Post 55.") && items[49].html.contains("Post 6."));
}

#[tokio::test]
async fn a_games_pages_lead_to_its_feeds() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    let feeds = ["/feed.atom", "/feed.rss"].map(|file| table.page(file));
    let browser = Browser::new(&server);
    assert_eq!(
        browser
            .open(&table.page(""))
            .await
            .attributes("link[rel=alternate]", "href"),
        feeds
    );
    assert_eq!(
        browser
            .open(&table.page("/reports"))
            .await
            .attributes("a[href*='/feed.']", "href"),
        feeds
    );
    server.get("/games/nothing/feed.rss").await.expect(404);
}

#[tokio::test]
async fn trial_23_after_a_take_back_the_newest_item_names_the_right_player() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let opening = items(&server, &table.page("")).await.remove(0);
    table.advance_to("dutch", "ships").await;
    assert_ne!(
        items(&server, &table.page("")).await[0].title,
        opening.title
    );

    table
        .act(json!({"act": "take_back", "report": 1, "reason": "A slip."}))
        .await
        .ok();
    let newest = items(&server, &table.page("")).await.remove(0);
    assert_eq!(newest.title, opening.title);
    assert_ne!(newest.id, opening.id);
}

#[tokio::test]
async fn trial_36_no_id_changes_with_the_title_or_the_address_and_none_repeats() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    for _ in 0..2 {
        table
            .write("spain", &[], "The same \u{1} ]]> words")
            .await
            .ok();
    }
    let before = items(&server, &table.page("")).await;
    let before = Vec::from_iter(before.into_iter().map(|item| item.id));
    assert_eq!(BTreeSet::from_iter(&before).len(), 3);

    table
        .act(json!({"act": "rename", "title": "Osnabrück"}))
        .await
        .ok();
    let request = server.request(Method::GET, &table.page("/feed.atom"));
    let moved = Reply::to(request.header("host", "games.example"))
        .await
        .text();
    let moved: atom_syndication::Feed = moved.parse().unwrap();
    assert_eq!(moved.title.value, "Osnabrück");
    assert!(
        moved.entries[0].links[0]
            .href
            .starts_with("http://games.example/")
    );
    assert_eq!(
        Vec::from_iter(moved.entries.into_iter().map(|entry| entry.id)),
        before
    );
}
