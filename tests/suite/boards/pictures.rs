//! A host's pictures reach only the game's players.

use serde_json::json;

use super::{Host, own_westphalia, says};
use crate::harness::{Browser, Server, Table, sample};

const STORED: &str = "SELECT count(*) FROM attachments";

/// A game on the host's pictured board, and the picture's address in it.
async fn pictured(server: &Server) -> (Host, Table, String) {
    let host = Host::with_text(server, "westphalia-own", &own_westphalia()).await;
    let address = host
        .upload_board("board.jpg", sample("photo.jpg"))
        .await
        .attributes("image", "href")
        .remove(0);
    let table = host.start_game(server, "westphalia").await;
    let address = table.page(&format!(
        "/pictures/{}",
        address.rsplit('/').next().unwrap()
    ));
    (host, table, address)
}

#[tokio::test]
async fn players_see_the_picture_and_everyone_else_a_diagram() {
    let server = Server::start().await;
    let (_, table, address) = pictured(&server).await;
    for rest in ["", "/reports/1", "/history/1/1"] {
        for (who, pictures) in [
            ("spain", vec![address.clone()]),
            ("moderator", vec![address.clone()]),
            ("stranger", vec![]),
        ] {
            let page = Browser::new(table.client(who))
                .open(&table.page(rest))
                .await;
            assert_eq!(
                page.attributes("image", "href"),
                pictures,
                "{who} at {rest}"
            );
            assert_eq!(page.attributes("#map [data-place]", "data-place").len(), 12);
        }
    }
    let picture = table.client("spain").get(&address).await;
    assert_eq!(picture.expect(200).header("content-type"), "image/jpeg");
    says(picture.header("cache-control"), "private");
    table.stranger.get(&address).await.expect(404);
    assert!(
        !table
            .client("spain")
            .get(&table.page("/map.svg"))
            .await
            .expect(200)
            .text()
            .contains("<image")
    );
    assert!(
        table
            .stranger
            .get(&table.page("/map.png"))
            .await
            .expect(200)
            .bytes
            .starts_with(b"\x89PNG")
    );

    table.replace("spain").await;
    table.client("spain").get(&address).await.expect(404);
}

#[tokio::test]
async fn neither_a_copy_of_the_scenario_nor_a_strangers_sandbox_brings_the_picture() {
    let server = Server::start().await;
    let (_, table, address) = pictured(&server).await;
    let (hash, scenario) = (
        address.rsplit('/').next().unwrap(),
        server.get(&table.page("/scenario.toml")).await.text(),
    );
    let thief = Host::with_text(&server, "westphalia-own", &scenario).await;
    says(
        &thief.open("/board").await.text("#upload"),
        "Its picture did not come with the file",
    );
    assert_eq!(thief.open(&format!("/pictures/{hash}")).await.status, 404);
    let copy = Table::hosted(&thief.client, json!({"scenario": scenario})).await;
    copy.moderator
        .get(&copy.page(&format!("/pictures/{hash}")))
        .await
        .expect(404);

    for (who, status) in [("stranger", 404), ("spain", 200)] {
        let made = table
            .client(who)
            .post(&table.api("/sandbox"), json!({}))
            .await
            .expect(201)
            .json();
        let path = format!("/games/{}/pictures/{hash}", made["id"].as_str().unwrap());
        server.named_in(&made).get(&path).await.expect(status);
    }
    table.finish().await;
    let rematch = table
        .client("spain")
        .post(&table.api("/rematch"), json!({}))
        .await
        .expect(201)
        .json();
    let path = format!("/games/{}/pictures/{hash}", rematch["id"].as_str().unwrap());
    table.client("spain").get(&path).await.expect(200);
}

#[tokio::test]
async fn a_picture_goes_with_the_last_item_or_game_that_holds_it() {
    let server = Server::start().await;
    let (host, table, address) = pictured(&server).await;
    host.upload_board("new.png", sample("board.png")).await;
    assert_eq!(server.count(STORED), 2);
    table.client("dutch").get(&address).await.expect(200);
    host.upload_board("newer.webp", sample("board.webp")).await;
    assert_eq!(server.count(STORED), 2);
    chancery::service::admin::remove_game(&server.service, &chancery::service::GameId(table.id))
        .await
        .unwrap();
    assert_eq!(server.count(STORED), 1);
    host.client.delete("/api/me").await.expect(204);
    assert_eq!(
        [STORED, "SELECT count(*) FROM library"].map(|sql| server.count(sql)),
        [0, 0]
    );
}

#[tokio::test]
async fn a_bad_picture_is_refused_at_its_form_and_the_board_stays() {
    let server = Server::start().await;
    let host = Host::with_text(&server, "westphalia-own", &own_westphalia()).await;
    let before = host.text().await;
    for (bytes, cause) in [
        (b"<svg onload='alert(1)'/>".to_vec(), "not a picture"),
        (sample("turn.vlog"), "not a picture"),
        (sample("board.png")[..40].to_vec(), "damaged or cut short"),
        (
            b"GIF89a\xff\x0f\x01\x00\x00\x00\x00;".to_vec(),
            "too narrow",
        ),
    ] {
        says(
            &host
                .upload_board("board.png", bytes)
                .await
                .text("#upload .refusal"),
            cause,
        );
    }
    assert_eq!((host.text().await, server.count(STORED)), (before, 0));
}

#[tokio::test]
async fn a_counters_picture_is_not_drawn_for_those_to_whom_it_is_face_down() {
    let server = Server::start().await;
    let host = Host::starting(&server, "demo").await;
    let form = host
        .open("/figures")
        .await
        .form("Upload")
        .with_file("guard.png", sample("board.png"));
    says(
        &host.browser.send(&form).await.text("#readiness"),
        "Ready to play",
    );
    let table = host.start_game(&server, "table").await;
    table.advance().await;
    let pictures = async |who| {
        Browser::new(table.client(who))
            .open(&table.page(""))
            .await
            .attributes("image", "href")
            .len()
    };
    assert_eq!(
        [
            pictures("north").await,
            pictures("south").await,
            pictures("stranger").await
        ],
        [1, 1, 0]
    );
    table.order("north", "hide guard").await.ok();
    assert_eq!([pictures("north").await, pictures("south").await], [1, 0]);
}
