//! "Answer the routine for me".

use chancery::engine::bot::Style;
use chancery::engine::simulate::StandingOrders;
use chancery::engine::{Options, Secret};
use chancery::games;
use serde_json::json;

use crate::harness::{Browser, Server, Table};

#[test]
fn with_the_routine_alone_bots_wait_at_most_55_times() {
    let rules = games::find("westphalia")
        .unwrap()
        .standard(&Options::new())
        .unwrap();
    let waits = |standing| {
        let seeds = (0..8).map(|game| Secret(format!("routine/{game}")).seed([]));
        seeds
            .map(|seed| {
                rules
                    .simulate(seed, &[Style::Sensible], standing)
                    .unwrap()
                    .waits
            })
            .sum::<u32>()
            / 8
    };
    let (with, without) = (
        waits(StandingOrders::Routine),
        waits(StandingOrders::Unused),
    );
    assert!(with <= 55 && without > 70, "{with} and {without}");
}

#[tokio::test]
async fn one_press_on_taking_a_seat_says_what_it_will_do_and_does_it() {
    let server = Server::start().await;
    let mut table = Table::hosted(&server, json!({})).await;
    let (browser, code) = (
        Browser::new(&server),
        table.invitations.remove("dutch").unwrap(),
    );
    let page = browser.open(&format!("/invitations/{code}")).await;
    assert!(
        page.text("#routine").contains("ships"),
        "{}",
        page.text("#routine")
    );
    browser
        .send(
            &page
                .form("Take")
                .with("name", "Pauw")
                .with("routine", "true"),
        )
        .await;
    for code in table.invitations.clone().values() {
        table.join(code, json!({"name": "Envoy"})).await;
    }
    table.advance().await;
    assert!(!table.awaiting().await.contains(&"dutch".to_owned()));
    let news = browser.open(&table.page("")).await.text("#headlines");
    assert!(
        news.contains("Answered in your name") && news.contains("ships"),
        "{news}"
    );
}

#[tokio::test]
async fn a_players_own_standing_order_comes_first_and_the_routine_can_be_cleared() {
    let server = Server::start().await;
    for (orders, is_asked) in [
        ("standing routine", false),
        ("standing routine\nstanding clear routine", true),
    ] {
        let table = Table::started(&server).await;
        table.order("dutch", orders).await.ok();
        table.advance().await;
        assert_eq!(table.awaiting().await == ["dutch"], is_asked, "{orders}");
    }
    let table = Table::started(&server).await;
    table
        .order("dutch", "standing routine\nstanding ships 0")
        .await
        .ok();
    assert_eq!(table.advance().await["position"]["dutch.units"], 10);
}
