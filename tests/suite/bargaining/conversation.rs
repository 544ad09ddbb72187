//! Offers among the letters of their parties, and the draft that makes them.

use serde_json::json;

use super::offers_of;
use crate::harness::{Browser, Mailer, Page, Server, Table};

async fn open(table: &Table, seat: &str, rest: &str) -> (Browser, Page) {
    let browser = Browser::new(table.client(seat));
    let page = browser.open(&table.page(rest)).await;
    (browser, page)
}

async fn only_code(table: &Table, seat: &str) -> String {
    table.view(seat).await["offers"][0]["code"]
        .as_str()
        .unwrap()
        .to_owned()
}

#[tokio::test]
async fn an_offer_its_counter_and_their_fates_stand_among_the_letters() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .write("spain", &["dutch"], "Shall we talk?")
        .await
        .ok();
    table
        .order(
            "spain",
            "offer peace; debt 4 spain to dutch\nnote \"Enough <b>war</b>\"",
        )
        .await
        .ok();
    table
        .order(
            "dutch",
            "decline spain\noffer peace; debt 2 spain to dutch\nnote \"Too dear\"",
        )
        .await
        .ok();
    let (browser, page) = open(&table, "spain", "/letters?to=dutch").await;
    assert!(page.text("section.offer .terms").contains("Was 4."));
    let page = browser.send(&page.form("Accept")).await;

    assert_eq!(page.query, "to=dutch");
    let text = page.text("main");
    let places = [
        "Shall we talk?",
        "Enough <b>war</b>",
        "Countered by",
        "Too dear",
        "The deal was struck",
    ]
    .map(|it| text.find(it));
    assert!(places[0].is_some() && places.is_sorted(), "{text}");
    let fates = offers_of(&table, "dutch")
        .await
        .into_iter()
        .map(|it| it["offer"]["fate"].clone());
    assert_eq!(Vec::from_iter(fates), ["countered", "struck"]);
    assert!(offers_of(&table, "france").await.is_empty());

    table.finish().await;
    assert!(
        !table
            .stranger
            .get(&table.api("/export"))
            .await
            .text()
            .contains("Too dear")
    );
}

#[tokio::test]
async fn a_refusal_gives_its_reason_and_what_was_declined_can_be_sent_again_with_another_number() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order("spain", "offer debt 4 spain to france")
        .await
        .ok();
    let (browser, page) = open(&table, "france", "").await;
    let refusal = page.form("Send the refusal");
    let name = page
        .attributes("[id^=reason-] input:not([type=hidden])", "name")
        .remove(0);
    let refusal = refusal.with(&name, "Never \"four\"");
    for _ in 0..2 {
        assert_eq!(browser.send(&refusal).await.status, 200);
    }

    assert!(
        open(&table, "spain", "")
            .await
            .1
            .text("#headlines")
            .contains("France declines")
    );
    let (browser, page) = open(&table, "spain", "/letters?to=france").await;
    assert_eq!(page.text("main").matches("four").count(), 1);
    let again = browser.open(&page.attributes(".fate a", "href")[0]).await;
    let refused = browser
        .send(&again.form("Offer this deal").with("amount.0", "-1"))
        .await;
    assert!(refused.status == 422 && refused.text("#draft .terms").contains("4 debt"));
    let offer = again
        .form("Offer this deal")
        .with("amount.0", "1")
        .with("note", "One, then");
    for _ in 0..2 {
        browser.send(&offer).await;
    }
    let offers = table.view("france").await["offers"].take();
    assert_eq!(offers.as_array().unwrap().len(), 1);
    assert_eq!(offers[0]["terms"], json!(["debt 1 spain to france"]));
}

#[tokio::test]
async fn a_draft_is_in_words_and_can_be_discarded() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let (browser, page) = open(&table, "sweden", "/deal?with=austria").await;
    let promise = page
        .form("Add")
        .with("pattern", "promise sweden no-enter bohemia");
    let page = browser.send(&promise).await;
    let terms = page.text("#draft .terms");
    assert!(
        terms.contains("Bohemia") && !terms.contains("no-enter"),
        "{terms}"
    );
    let page = browser.send(&page.form("Discard the draft")).await;
    assert_eq!(page.text("#draft .terms"), "");
}

#[tokio::test]
async fn a_counter_that_turns_to_another_party_declines_nothing() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table
        .order("spain", "offer debt 4 spain to france")
        .await
        .ok();
    let code = only_code(&table, "france").await;
    let (browser, page) = open(&table, "france", &format!("/deal?counter={code}")).await;
    let page = browser.send(&page.form("Remove")).await;
    let page = browser.send(&page.form("Sweden")).await;
    let page = browser
        .send(&page.form("Add").with("pattern", "units 1 france to sweden"))
        .await;
    browser.send(&page.form("Offer this deal")).await;
    assert_eq!(only_code(&table, "spain").await, code);
    assert_eq!(table.view("sweden").await["offers"][0]["from"], "france");
}

#[tokio::test]
async fn a_note_that_goes_with_no_offer_changes_nothing() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let before = table.views().await;
    let long = format!("offer peace\nnote \"{}\"", "x".repeat(501));
    for text in [
        "note \"Hello\"",
        "ready\nnote \"Hello\"",
        "ask peace\nready",
        "ask",
        &long,
    ] {
        table.order("spain", text).await.error(422);
    }
    assert_eq!(table.views().await, before);
}

#[tokio::test]
async fn mail_shows_the_note_what_a_counter_changed_and_the_words_that_accept_it() {
    let server = Server::start().await;
    let mailer = Mailer::of(&server).await;
    let table = mailer.table(&server, json!({})).await;
    table
        .order("spain", "offer peace; debt 4 spain to dutch")
        .await
        .ok();
    mailer.deliver().await;
    table
        .order(
            "dutch",
            "decline spain\noffer peace; debt 2 spain to dutch\nnote \"Too dear\"",
        )
        .await
        .ok();
    let mail = mailer.deliver().await;
    let text = mail
        .iter()
        .find(|it| it.to.starts_with("spain"))
        .unwrap()
        .text();
    for words in [
        "Too dear",
        "Was 4.",
        &format!("accept {}", only_code(&table, "spain").await),
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}
