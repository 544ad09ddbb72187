//! Invitations, "My games", and other devices.

use serde_json::json;

use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn trial_10_the_second_to_press_is_told_and_a_second_seat_is_warned_of() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    let link = |seat: &str| format!("/invitations/{}", table.invitations[seat]);
    let (first, second) = (Browser::new(&server), Browser::new(&server));
    let press = async |browser: &Browser, seat| {
        browser
            .open(&link(seat))
            .await
            .form("Take")
            .with("name", "Envoy")
    };
    let (early, late) = (press(&first, "spain").await, press(&second, "spain").await);
    let opened_before = press(&first, "france").await;

    for _ in 0..2 {
        assert_eq!(first.send(&early).await.path, table.page(""));
    }
    let told = second.send(&late).await;
    assert!(told.status == 409 && told.text("main").contains("already"));

    let warned = first.send(&opened_before).await;
    assert!(warned.status == 409 && warned.text("main").contains("second"));
    assert!(table.view("stranger").await["seats"][3]["player"].is_null());
}

#[tokio::test]
async fn a_used_invitation_leads_its_player_to_its_seat_and_helps_them_on_another_device() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    let link = |seat: &str| format!("/invitations/{}", table.invitations[seat]);
    let (laptop, phone) = (Browser::new(&server), Browser::new(&server));
    for seat in ["spain", "france"] {
        let form = laptop.open(&link(seat)).await.form("Take");
        laptop
            .send(&form.with("name", "Ann").with("second_seat", "true"))
            .await;
    }
    for (seat, name) in [("spain", "Spain"), ("france", "France")] {
        let head = laptop.open(&link(seat)).await.text(".game-head");
        assert!(head.contains(&format!("You play {name}")), "{head}");
    }

    let told = phone.open(&link("spain")).await.text("#used");
    assert!(told.contains("Spain is held by Ann") && told.contains("personal link"));
    assert!(!told.contains("Someone else"));

    table.replace("spain").await;
    let page = laptop.open(&link("spain")).await;
    assert!(page.text("#used").contains("no longer yours"));
}

#[tokio::test]
async fn only_the_moderator_sees_the_invitations() {
    let server = Server::start().await;
    let mut table = Table::hosted(&server, json!({"public": true})).await;
    table
        .join(
            &table.invitations["spain"].clone(),
            json!({"name": "Envoy"}),
        )
        .await;
    for (who, shown) in [("moderator", true), ("spain", false), ("stranger", false)] {
        let page = table.client(who).get(&table.page("")).await.text();
        assert_eq!(page.contains(&table.invitations["france"]), shown, "{who}");
    }
}

#[tokio::test]
async fn my_games_puts_those_that_wait_for_me_first() {
    let server = Server::start().await;
    let bots = ["austria", "bavaria", "france", "sweden", "dutch"];
    let waiting =
        Table::started_with(&server, json!({"title": "Waits for me", "bots": bots})).await;
    let me = waiting.client("spain");
    let seating = Table::hosted(me, json!({"title": "Waits for others"})).await;

    let links = Browser::new(me)
        .open("/me")
        .await
        .attributes("main a[href^='/games/']", "href");
    assert_eq!(links, [waiting.page(""), seating.page("")]);
}

#[tokio::test]
async fn only_public_games_are_on_the_front_page() {
    let server = Server::start().await;
    let public = Table::started_with(&server, json!({"public": true})).await;
    let unlisted = Table::started(&server).await;
    let front = server.get("/").await.text();
    assert!(front.contains(&public.id) && !front.contains(&unlisted.id));
}

#[tokio::test]
async fn a_personal_link_signs_in_another_device_until_a_new_one_is_made() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let (laptop, phone) = (Browser::new(table.client("spain")), Browser::new(&server));
    let make_link = async || {
        let page = laptop.send(&laptop.open("/me").await.form("link")).await;
        page.attributes("input[value*='/sign-in/']", "value")
            .remove(0)
    };
    let link = make_link().await;

    let offered = phone.open(&link).await;
    assert!(!phone.open("/me").await.html.contains(&table.id));
    assert!(
        phone
            .send(&offered.form("Sign in"))
            .await
            .html
            .contains(&table.id)
    );

    make_link().await;
    assert_eq!(Browser::new(&server).open(&link).await.status, 404);
    assert!(phone.open("/me").await.html.contains(&table.id));
}
