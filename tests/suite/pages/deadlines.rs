//! Deadlines, pauses and time zones, as players see them.

use jiff::SignedDuration;
use serde_json::json;

use super::desk::assert_says;
use crate::harness::{Browser, Form, Server, Table};

async fn host_form(browser: &Browser) -> Form {
    let form = browser.open("/host").await.form("Create");
    form.with("title", "The congress").with("name", "The host")
}

#[tokio::test]
async fn a_hosted_game_has_deadlines_unless_told_otherwise_and_a_game_against_bots_has_none() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let hosted = browser.send(&host_form(&browser).await).await;
    assert_says(&hosted.text("#pace"), "2 days to answer, or 1 day for");
    let none = host_form(&browser).await.with("schedule", "none");
    assert_says(&browser.send(&none).await.text("#pace"), "no deadlines");
    let alone = browser
        .send(&browser.open("/").await.form("Play now"))
        .await;
    assert_says(&alone.text("#time-off"), "no deadlines");
}

#[tokio::test]
async fn an_invitation_states_the_pace_that_the_host_chose() {
    let server = Server::start().await;
    let host = Browser::new(&server);
    let daily = (host_form(&host).await.with("schedule", "daily"))
        .with("hour_zone", "Berlin")
        .and("day_off", "Sunday");
    let refused = host.send(&daily).await;
    assert_says(&refused.text(".refusal"), "not a time zone");

    let mended = refused.form("Create").with("hour_zone", "Europe/Berlin");
    let links = host
        .send(&mended)
        .await
        .attributes(".copyable input", "value");
    let invitation = Browser::new(&server).open(&links[0]).await;
    assert_says(
        &invitation.text("#pace"),
        "18:00 Europe/Berlin, except on Sunday",
    );
}

#[tokio::test]
async fn every_page_of_a_game_says_who_is_awaited_and_until_when_in_the_saved_zone() {
    let server = Server::start().await;
    let table =
        Table::started_with(&server, json!({"deadline_seconds": 3600, "public": true})).await;
    let spain = Browser::new(table.client("spain"));
    let form = spain.open("/me").await.form("Save the zone");
    let refused = spain.send(&form.clone().with("zone", "Atlantis")).await;
    assert_eq!(refused.form("Save the zone").value("zone"), "Atlantis");
    spain.send(&form.with("zone", "Asia/Tokyo")).await;

    let pages =
        ["", "/deal", "/letters", "/notes", "/reports", "/reports/1"].map(|it| table.page(it));
    for path in pages.iter().map(String::as_str).chain(["/me", "/"]) {
        let page = spain.open(path).await;
        assert_says(&page.text("main"), "Sweden and the Dutch Republic");
        let due = &page.attributes("time[data-exact]", "datetime")[0];
        let hour = (due[11..13].parse::<u8>().unwrap() + 9) % 24;
        assert_says(
            &page.text("time[data-exact]"),
            &format!("{hour:02}{} JST", &due[13..16]),
        );
    }
}

#[tokio::test]
async fn the_browsers_zone_is_adopted_only_by_a_player_who_has_none() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    for (sent, saved) in [
        ("Nowhere", ""),
        ("Asia/Tokyo", "Asia/Tokyo"),
        ("Europe/Oslo", "Asia/Tokyo"),
    ] {
        let hosted = browser
            .send(&host_form(&browser).await.with("zone", sent))
            .await;
        assert_eq!(hosted.status, 200);
        assert_eq!(browser.open("/me").await.text("#zone strong"), saved);
    }
}

#[tokio::test]
async fn players_vote_a_pause_in_which_nobody_is_asked_for_orders() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let game = table.page("");
    let press = async |seat, button| {
        let browser = Browser::new(table.client(seat));
        browser.send(&browser.open(&game).await.form(button)).await
    };
    press("dutch", "Vote to pause").await;
    assert_eq!(press("dutch", "Withdraw my vote").await.text("#vote"), "");
    for seat in ["austria", "bavaria"] {
        press(seat, "Vote to pause").await;
    }
    assert_says(
        &press("france", "Vote to pause").await.text("#vote"),
        "3 of the 4 needed",
    );

    let paused = press("spain", "Vote to pause").await;
    assert_says(&paused.text("#standing"), "Paused by the players’ vote");
    assert_eq!(paused.text("#ask button"), "Vote to resume");
    let spain = Browser::new(table.client("spain"));
    let builder = spain.open(&table.page("/deal")).await;
    assert_says(&builder.text("main"), "The game is paused");
    let mine = spain.open("/me").await;
    assert_says(&mine.text("main"), "Paused");
    for page in [paused, mine] {
        assert!(
            !page
                .text("title, #standing, .register")
                .contains("Your turn")
        );
    }

    for seat in ["austria", "bavaria", "france"] {
        press(seat, "Vote to resume").await;
    }
    assert_says(
        &press("spain", "Vote to resume").await.text("#standing"),
        "Your turn",
    );
}

#[tokio::test]
async fn a_pause_for_silence_still_asks_for_the_order_that_ends_it() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"deadline_seconds": 60})).await;
    while table.view("stranger").await["status"] == "playing" {
        server.wait(SignedDuration::from_mins(2)).await;
    }
    let awaited = Browser::new(table.client(&table.awaiting().await[0]));
    let page = awaited.open(&table.page("")).await;
    assert_says(&page.text("#standing"), "Your turn");
    assert_says(&page.text("#standing"), "nobody was answering");
    assert_ne!(page.text("#ask .urgent button"), "");
}

#[tokio::test]
async fn an_absence_is_shown_to_the_table_until_the_player_is_back() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let (spain, game) = (Browser::new(table.client("spain")), table.page(""));
    let form = spain.open(&game).await.form("Declare an absence");
    let refused = spain
        .send(&form.clone().with("at", "2001-01-01T10:00"))
        .await;
    assert_says(&refused.text("#time-off[open] .refusal"), "in the future");
    assert_eq!(refused.form("Declare").value("at"), "2001-01-01T10:00");
    assert_eq!(refused.text("#stray"), "");

    let until = (server.service.now() + SignedDuration::from_hours(72)).timestamp();
    let away = spain
        .send(&form.with("at", &until.strftime("%FT%R").to_string()))
        .await;
    let seen = async || Browser::new(&server).open(&game).await.text("#time-off");
    assert_says(&seen().await, "Spain is away until");
    spain.send(&away.form("I am back")).await;
    assert!(!seen().await.contains("away"));
}

#[tokio::test]
async fn the_rules_lead_back_to_the_game_that_they_were_opened_from() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let links = spain
        .open(&table.page(""))
        .await
        .attributes("a[href^='/rules']", "href");
    assert!(links.len() > 2);
    for link in links {
        let back = spain.open(&link).await.attributes(".way-back a", "href");
        assert_eq!(back, [table.page("")], "{link}");
    }
    assert_eq!(spain.open("/rules/westphalia?game=gone").await.status, 200);
}
