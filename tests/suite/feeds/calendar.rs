//! A player's deadlines: as a calendar, and as the next game that waits.

use serde_json::json;

use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn a_calendar_has_each_deadline_that_is_yet_to_be_met() {
    let server = Server::start().await;
    let game = json!({"title": "Peace; or, war", "deadline_seconds": 86_400});
    let table = Table::started_with(&server, game).await;
    let browser = Browser::new(table.client("spain"));
    let page = browser
        .send(&browser.open("/me").await.form("Make a calendar"))
        .await;
    let address = page
        .attributes("#calendar-address", "value")
        .remove(0)
        .replace(&server.base, "");

    let calendar = server.get(&address).await;
    assert_eq!(
        calendar.header("content-type"),
        "text/calendar; charset=utf-8"
    );
    let due: jiff::Timestamp = table.view("spain").await["deadline"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    let (text, start) = (
        calendar.text(),
        due.strftime("DTSTART:%Y%m%dT%H%M%SZ").to_string(),
    );
    for line in [
        "BEGIN:VEVENT",
        r"SUMMARY:Deadline: Peace\; or\, war",
        &start,
    ] {
        assert_eq!(
            text.split("\r\n").filter(|it| *it == line).count(),
            1,
            "{line} in {text}"
        );
    }
    server
        .get(&address.replace("deadlines.ics", "feed.atom"))
        .await
        .expect(404);

    table.give_default("spain").await;
    assert!(
        !server
            .get(&address)
            .await
            .expect(200)
            .text()
            .contains("VEVENT")
    );
    browser.send(&page.form("Revoke the calendar")).await;
    server.get(&address).await.expect(404);
}

#[tokio::test]
async fn the_next_game_is_the_one_whose_deadline_is_nearest() {
    let server = Server::start().await;
    let later = Table::started_with(&server, json!({"deadline_seconds": 86_400})).await;
    let player = later.client("spain");
    let mut sooner = Table::hosted(&server, json!({"deadline_seconds": 3600})).await;
    let path = format!("/api/invitations/{}", sooner.invitations["spain"]);
    player.post(&path, json!({"name": "Ann"})).await.ok();
    sooner.act(json!({"act": "fill_with_bots"})).await.ok();
    sooner.find(player).await;

    let browser = Browser::new(player);
    assert_eq!(browser.open("/next").await.path, sooner.page(""));
    later.give_default("spain").await;
    let page = browser.open(&format!("/next?after={}", sooner.id)).await;
    assert_eq!(page.text("#caught-up"), "No other game is waiting for you.");
}
