//! Giving, changing and taking back orders.

use serde_json::json;

use crate::harness::{POWERS, Server, Table};

/// A game at Sweden's first march, with every army at home.
async fn at_swedens_march(server: &Server) -> Table {
    let table = Table::started(server).await;
    table.advance_to("sweden", "halt").await;
    table
}

#[tokio::test]
async fn trial_12_untidy_orders_are_understood_and_ambiguous_ones_explained() {
    let server = Server::start().await;
    let table = at_swedens_march(&server).await;
    table.order("sweden", "move mecklenburg").await.ok();

    let sentence = table.order("sweden", "move lower").await.error(422);
    assert!(
        sentence.contains("Lower Saxony") && sentence.contains("Lower Palatinate"),
        "{sentence}"
    );
    let view = table
        .order("sweden", "\r\n  MOVE\u{a0} Lower Saxony,  Hesse.\r\n\r\n")
        .await
        .ok();
    assert_eq!(view["position"]["at.sweden"], "hesse");
}

#[tokio::test]
async fn several_lines_apply_whole_or_not_at_all() {
    let server = Server::start().await;
    let table = at_swedens_march(&server).await;
    let before = table.views().await;

    let reply = table.order("sweden", "move pomerania\nmove bohemia").await;
    assert!(reply.error(422).starts_with("Line 2: "));
    assert_eq!(reply.json()["rule"], "4.2");
    assert_eq!(table.views().await, before);

    let view = table
        .order("sweden", "move pomerania\nmove brandenburg")
        .await
        .ok();
    assert_eq!(view["position"]["at.sweden"], "brandenburg");
}

#[tokio::test]
async fn a_bad_last_line_cannot_buy_a_look_at_the_dice() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("spain", "italy").await;
    table.give_default("spain").await;

    let before = table.views().await;
    let sentence = table
        .order("france", "italy debt\nunrest 0")
        .await
        .error(422);
    assert!(sentence.contains("Nothing can follow"), "{sentence}");
    assert_eq!(table.views().await, before);
}

#[tokio::test]
async fn slips_can_be_taken_back_one_by_one() {
    let server = Server::start().await;
    let table = at_swedens_march(&server).await;
    let take_back = async || {
        table
            .client("sweden")
            .post(&table.api("/take-back"), json!({}))
            .await
    };
    table.order("sweden", "move pomerania").await.ok();
    let prompt_in_pomerania = table.prompt("sweden").await;
    assert_eq!(
        table.order("sweden", "move brandenburg").await.ok()["can_take_back"],
        "move brandenburg"
    );

    assert_eq!(take_back().await.ok()["position"]["at.sweden"], "pomerania");
    assert_eq!(take_back().await.ok()["position"]["at.sweden"], "sweden");
    take_back().await.error(422);
    assert!(table.report(2).await.contains("took back"));

    table.order("sweden", "move mecklenburg").await.ok();
    table
        .answer("sweden", &prompt_in_pomerania, "halt")
        .await
        .error(409);
}

#[tokio::test]
async fn an_order_stands_once_someone_else_has_acted_or_a_die_is_rolled() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let take_back = async |seat| {
        table
            .client(seat)
            .post(&table.api("/take-back"), json!({}))
            .await
    };
    table.order("spain", "ready").await.ok();
    table.order("france", "ready").await.ok();
    take_back("spain").await.error(422);

    table.advance_to("dutch", "ships").await;
    table.order("dutch", "ships 2").await.ok();
    take_back("dutch").await.error(422);
}

#[tokio::test]
async fn advancing_gives_each_awaited_seat_its_default_and_says_so() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    for power in POWERS
        .into_iter()
        .filter(|&power| !["austria", "spain"].contains(&power))
    {
        table.order(power, "ready").await.ok();
    }
    assert_eq!(table.advance().await["awaiting"], json!(["dutch"]));

    let report = table.report(1).await;
    let defaulted = |name: &str| {
        report
            .lines()
            .any(|line| line.contains(name) && line.contains("default"))
    };
    assert!(
        defaulted("Austria") && defaulted("Spain") && !defaulted("France"),
        "{report}"
    );
}

#[tokio::test]
async fn only_a_seat_gives_orders_and_only_the_moderator_advances() {
    let server = Server::start().await;
    let (table, other) = (Table::started(&server).await, Table::started(&server).await);
    let before = table.views().await;
    table.order("stranger", "ready").await.error(401);
    table.order("moderator", "ready").await.error(403);
    table
        .stranger
        .post(&table.api("/advance"), json!({}))
        .await
        .error(401);
    table
        .client("spain")
        .post(&table.api("/advance"), json!({}))
        .await
        .error(403);
    other
        .moderator
        .post(&table.api("/advance"), json!({}))
        .await
        .error(403);
    other
        .client("spain")
        .post(&table.api("/orders"), json!({"orders": "ready"}))
        .await
        .error(403);
    server
        .with_token(&"a".repeat(32))
        .get(&table.api(""))
        .await
        .error(401);
    assert_eq!(table.views().await, before);
}

#[tokio::test]
async fn a_report_and_its_map_are_fixed_once_the_phase_ends() {
    let server = Server::start().await;
    let table = at_swedens_march(&server).await;
    let map = async |query: &str| {
        server
            .get(&table.page(&format!("/map.svg{query}")))
            .await
            .expect(200)
            .text()
    };
    let (report, map_then, map_now) =
        (table.report(1).await, map("?report=1").await, map("").await);
    let under_way = table.report(2).await;
    server.get(&table.page("/reports/3.md")).await.expect(404);

    table.order("sweden", "move pomerania").await.ok();
    assert_ne!(table.report(2).await, under_way);
    assert_ne!(map("").await, map_now);
    table.finish().await;
    assert_eq!(
        (table.report(1).await, map("?report=1").await),
        (report, map_then)
    );

    let png = server.get(&table.page("/map.png?report=1")).await;
    assert!(png.expect(200).bytes.starts_with(b"\x89PNG"));
}
