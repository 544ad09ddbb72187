//! Choosing a pack, or bringing one.

use serde_json::json;

use super::{PACK, open, own_pack, says};
use crate::harness::{Browser, Form, Server, Table};

async fn form(browser: &Browser, query: &str) -> Form {
    let page = browser.open(&format!("/host?game=table{query}")).await;
    let form = page.form("Create");
    form.with("title", "Our evening").with("name", "Host")
}

#[tokio::test]
async fn every_pack_on_the_front_page_can_be_hosted_and_downloaded() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let front = browser.open("/").await;
    let titles = front.text("#editions-table h3");
    says(&titles, "Empires in Arms");
    let links = front.attributes("#editions-table a", "href");
    for (title, links) in titles.split(" | ").zip(links.chunks(2)) {
        let page = browser.open(&links[0]).await;
        says(&page.text("#summary"), "judges no moves");
        let form = page
            .form("Create")
            .with("title", "Ours")
            .with("name", "Host");
        says(&browser.send(&form).await.text(".game-head"), title);
        says(&server.get(&links[1]).await.expect(200).text(), title);
    }
    let unknown = server
        .get("/rules/table/scenario.toml?option.pack=chess")
        .await;
    unknown.expect(404);
}

#[tokio::test]
async fn the_manual_on_packs_is_a_link_away_and_has_no_dead_link() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let links = browser
        .open("/host?game=table")
        .await
        .attributes("#own a", "href");
    let manual = browser.open(&links[0]).await;
    says(&manual.text("h1"), "pack");
    for link in manual.attributes("article a", "href") {
        if !link.starts_with('#') && !link.starts_with("https:") {
            assert_eq!(browser.open(&link).await.status, 200, "{link}");
        }
    }
}

#[tokio::test]
async fn a_host_names_the_seats_of_a_plain_table_and_its_turns() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let named = form(&browser, "")
        .await
        .with("option.seats", "Rome, Carthage, Gaul");
    let page = browser
        .send(&named.with("option.first_turn", "12").and("review", "true"))
        .await;
    assert_eq!(
        page.attributes("[name=bot]", "value"),
        ["rome", "carthage", "gaul"]
    );
    let game = browser
        .send(&page.form("Create").with("seat", "gaul"))
        .await;
    says(&game.text(".game-head"), "You play Gaul");
    says(&game.text("#options"), "12");
}

#[tokio::test]
async fn an_uploaded_pack_is_kept_while_its_host_chooses_among_its_seats() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let form = form(&browser, "&option.pack=1812")
        .await
        .with("seat", "russia");
    let page = browser.send(&form.with_scenario(PACK)).await;
    says(&page.text(".refusal"), "not those that you chose from");
    assert_eq!(page.attributes("[name=bot]", "value"), ["left", "right"]);
    let game = browser
        .send(&page.form("Create").with("seat", "right"))
        .await;
    says(
        &game.text(".game-head"),
        "The <Ford> & Mill · You play Right",
    );
    let copy = server.get(&format!("{}/scenario.toml", game.path)).await;
    assert_eq!(copy.text().trim_end(), PACK.trim_end());
}

#[tokio::test]
async fn a_faulty_pack_is_refused_with_its_line_and_the_form_is_kept() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let faulty = PACK.replace("d6 + depth", "d6 + width");
    let form = form(&browser, "&option.pack=1812")
        .await
        .with("seat", "russia");
    let page = browser.send(&form.with_scenario(&faulty)).await;
    let body = json!({"game": "table", "title": "Ours", "scenario": faulty});
    let by_api = server.post("/api/games", body).await.error(422);
    for refusal in [page.text(".refusal"), by_api] {
        says(&refusal, "The pack and options cannot be used: line 21: ");
        says(&refusal, "width");
    }
    let kept = page.form("Create");
    let values = ["title", "seat", "option.pack"].map(|name| kept.value(name));
    assert_eq!(values, ["Our evening", "russia", "1812"]);
}

#[tokio::test]
async fn bots_cannot_have_every_seat() {
    let server = Server::start().await;
    let body = json!({"game": "table", "title": "Ours", "bots": ["north", "south"]});
    says(
        &server.post("/api/games", body).await.error(422),
        "left for a person",
    );
    let table = Table::started_with(&server, json!({"game": "table", "bots": ["north"]})).await;
    let refused = table
        .act(json!({"act": "hand_to_bot", "seat": "south"}))
        .await;
    says(&refused.error(422), "left for a person");
}

#[tokio::test]
async fn the_pack_is_named_and_credited_and_no_map_is_shown() {
    let server = Server::start().await;
    let hosted = Table::hosted(&server, own_pack()).await;
    let invitation = format!("/invitations/{}", hosted.invitations["left"]);
    let invitation = Browser::new(&server).open(&invitation).await.text("main");
    for words in [
        "The <Ford> & Mill",
        "Made up for these tests.",
        "judges no moves",
    ] {
        says(&invitation, words);
    }

    let table = Table::started_with(&server, own_pack()).await;
    table.advance().await;
    for rest in ["", "/reports/1"] {
        let (_, page) = open(&table, "left", rest).await;
        assert_eq!(page.text("#credit"), "Made up for these tests.");
        assert!(!page.html.contains("/map."), "{rest}");
    }
    for rest in ["/reports/1.md", "/reports/1.bbcode", "/feed.rss"] {
        let text = server.get(&table.page(rest)).await.expect(200).text();
        assert!(text.contains("Mill") && !text.contains("/map."), "{text}");
    }
    for rest in ["/map.svg", "/map.png", "/map.png?report=1"] {
        for game in [&hosted, &table] {
            server.get(&game.page(rest)).await.expect(404);
        }
    }
}
