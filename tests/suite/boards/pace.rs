//! A table that keeps pace: posted moves, handing play over, volleys and gathered phases.

use jiff::SignedDuration;
use serde_json::json;

use super::says;
use crate::forum::mock::Mock;
use crate::forum::worker;
use crate::harness::{Browser, Server, Table, sample};

async fn house_divided(server: &Server, first_turn: u32) -> Table {
    let options = json!({"pack": "ahd", "first_turn": first_turn});
    let table = Table::started_with(
        server,
        json!({"game": "table", "options": options, "deadline_seconds": 86_400}),
    )
    .await;
    table.advance().await;
    table
}

#[tokio::test]
async fn a_posted_move_is_in_its_phases_report_and_reaches_the_forum() {
    let mock = Mock::start().await;
    let server = Server::posting_to(&mock.host).await;
    let table = house_divided(&server, 1).await;
    table
        .moderator
        .put(&table.api("/forum"), mock.discord())
        .await
        .ok();
    table
        .write("union", &[], "- McDowell to Manassas\r\n\r\n- Lyon holds")
        .await;
    table
        .attach("union", "", "turn.png", sample("board.png"))
        .await;
    table.write("union", &["csa"], "For your eyes").await;
    table.write("moderator", &[], "Good luck").await;
    table.order("union", "done").await.ok();
    let report = table.report(2).await;
    says(
        &report,
        "The Union posts:\n\n- McDowell to Manassas\n- Lyon holds\n",
    );
    says(&report, "With a picture");
    assert!(!report.contains("your eyes") && !report.contains("luck"));
    server.wait(SignedDuration::from_mins(10)).await;
    worker(&server, &mock.host).deliver().await.unwrap();
    says(&mock.posts().concat(), "McDowell to Manassas");
}

#[tokio::test]
async fn a_post_leaves_the_report_when_it_is_hidden_or_erased() {
    let server = Server::start().await;
    let table = house_divided(&server, 1).await;
    let rude = table.write("union", &[], "Something rude").await.json();
    table.write("csa", &[], "My own address").await;
    table
        .act(json!({"act": "hide", "message": rude["id"]}))
        .await
        .ok();
    let report = table.report(2).await;
    assert!(!report.contains("rude") && report.contains("My own address"));
    table.client("csa").delete("/api/me").await.expect(204);
    assert!(!table.report(2).await.contains("posts:"));
}

#[tokio::test]
async fn a_seat_that_hands_play_over_is_not_awaited_and_the_other_has_its_own_time() {
    let server = Server::start().await;
    let table = house_divided(&server, 1).await;
    server.wait(SignedDuration::from_hours(23)).await;
    let browser = Browser::new(table.client("union"));
    let form = browser
        .open(&table.page(""))
        .await
        .form("Over to you")
        .with("words.why", "Stand or retreat?");
    browser.send(&form).await;
    browser.send(&form).await;
    server.wait(SignedDuration::from_hours(23)).await;
    assert_eq!(table.awaiting().await, ["csa"]);
    assert_eq!(
        table.prompt("csa").await["text"],
        "Over to you, from the Union. “Stand or retreat?”"
    );
    table.give_default("csa").await;
    assert_eq!(table.awaiting().await, ["union"]);
    assert_eq!(table.report(2).await.matches("hands play to").count(), 2);
}

#[tokio::test]
async fn play_that_is_handed_round_a_table_comes_back() {
    let server = Server::start().await;
    let table = Table::started_with(
        &server,
        json!({"game": "table", "options": {"seats": "a, b, c"}}),
    )
    .await;
    for (seat, order, awaited) in [
        ("c", "done", "a b"),
        ("a", "over to b", "b"),
        ("b", "over to a", "a"),
        ("a", "over to c", "c"),
        ("c", "over to b", "b"),
        ("b", "done", "b c"),
        ("c", "done", "a b"),
        ("a", "done", "b"),
    ] {
        table.order(seat, order).await.ok();
        assert_eq!(
            table.awaiting().await.join(" "),
            awaited,
            "after {seat}: {order}"
        );
    }
}

#[tokio::test]
async fn a_volley_is_one_form_and_says_who_fires_at_whom_and_where() {
    let server = Server::start().await;
    let table = house_divided(&server, 1).await;
    let browser = Browser::new(table.client("union"));
    let form = browser
        .open(&table.page(""))
        .await
        .form("A volley")
        .with("words.place", "Manassas")
        .with("value.round-0", "1");
    let form = form
        .with("words.1-firer", "1st Corps")
        .with("words.1-target", "Jackson")
        .with("value.value-1", "9")
        .with("words.2-firer", "Zouaves");
    let refused = browser.send(&form).await;
    says(
        &refused.text(".refusal"),
        "Shot 2 must say who fires, and at whom",
    );
    let refused = browser
        .send(&refused.form("A volley").with("words.2-target", "Stuart"))
        .await;
    says(&refused.text(".refusal"), "Shot 2: ");
    let form = refused
        .form("A volley")
        .with("value.value-2", "0")
        .with("value.crack-2", "yes");
    let outcome = browser.send(&form).await.text("#outcome");
    says(
        &outcome,
        "fires a volley at Manassas. Round of the battle: 1.",
    );
    let (first, second) = outcome
        .split_once(
            "Zouaves fires at Stuart. Firing unit's combat value: 0; Target is a crack unit: yes.",
        )
        .unwrap();
    assert!(
        first.contains("1st Corps fires at Jackson")
            && first.contains("Hit.")
            && second.contains("Miss."),
        "{outcome}"
    );
}

#[tokio::test]
async fn a_house_divided_has_two_reports_a_turn_and_a_calendar() {
    let server = Server::start().await;
    let table = house_divided(&server, 5).await;
    let mut titles = Vec::new();
    for seat in ["union", "csa"].repeat(4) {
        assert_eq!(table.awaiting().await, [seat]);
        titles.push(table.view(seat).await["phase"].as_str().unwrap().to_owned());
        table.order(seat, "done").await.ok();
    }
    assert_eq!(
        titles[1],
        "November–December 1861 (turn 5), Confederate turn"
    );
    assert_eq!(titles[2], "January–February 1862 (turn 6), Union turn");
    assert_eq!(titles[6], "April 1862 (turn 8), Union turn");
    says(
        &table.report(8).await,
        "It is April: the Union calls its draft.",
    );
}
