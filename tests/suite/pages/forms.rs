//! Forms that are sent twice, late, or with a fault in them.

use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn one_click_leads_to_a_seat_in_a_live_game() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let page = browser
        .send(&browser.open("/").await.form("Play now against bots"))
        .await;
    assert!(page.path.starts_with("/games/"));
    assert!(page.text("#standing").contains("Your turn"));
}

#[tokio::test(flavor = "multi_thread")]
async fn trial_3_a_form_sent_twice_makes_one_game_one_order_and_one_message() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    let host = browser
        .open("/host")
        .await
        .form("Create")
        .with("title", "Once")
        .with("name", "Host");
    let (first, second) = tokio::join!(browser.send(&host), browser.send(&host));
    assert!(first.path.starts_with("/games/") && first.path == second.path);

    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let page = spain.open(&table.page("")).await;
    let offer = page
        .form("Send the orders")
        .with("orders", "offer units 1 spain to france");
    let post = page.form("Post").with("body", "Greetings");
    for form in [&offer, &offer, &post, &post] {
        assert_eq!(spain.send(form).await.status, 200);
    }
    assert_eq!(
        table.view("spain").await["offers"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(table.mail_of("spain").await, ["Greetings"]);

    // After the Back button the form has its old key, and new words are a new message.
    spain.send(&post.with("body", "And another thing")).await;
    assert_eq!(table.mail_of("spain").await.len(), 2);
}

#[tokio::test]
async fn trial_4_a_stale_tab_is_told_what_changed_and_keeps_its_text() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let spain = Browser::new(table.client("spain"));
    let yesterday = spain
        .open(&table.page(""))
        .await
        .form("Send the orders")
        .with("orders", "ready firm");
    table.advance().await;
    table.advance_to("spain", "ready").await;

    let page = spain.send(&yesterday).await;
    assert_eq!(page.status, 409);
    assert!(page.text("[role=alert]").contains("has passed"));
    assert!(page.text("#news").contains("Italy"));
    assert_eq!(page.form("Send the orders").value("orders"), "ready firm");
    assert!(table.awaiting().await.contains(&"spain".to_owned()));
}

#[tokio::test]
async fn a_refusal_keeps_the_text_and_links_a_rule_that_is_on_the_rules_page() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.advance_to("sweden", "halt").await;
    let sweden = Browser::new(table.client("sweden"));
    let form = sweden.open(&table.page("")).await.form("Send the orders");

    let page = sweden.send(&form.with("orders", "move bohemia")).await;
    assert_eq!(page.status, 422);
    assert_eq!(page.form("Send the orders").value("orders"), "move bohemia");
    assert_eq!(
        page.attributes("[role=alert] a", "href"),
        [format!("/rules/westphalia?game={}#rule-4.2", table.id)]
    );
    let rules = sweden.open("/rules/westphalia").await;
    assert!(rules.text("[id='rule-4.2']").starts_with("Moving"));
}

#[tokio::test]
async fn a_letter_is_unread_until_its_conversation_is_opened() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    table.write("spain", &["france"], "One").await.ok();
    table.write("spain", &["france"], "Two").await.ok();
    let letters_tab = async |who| {
        let page = Browser::new(table.client(who)).open(&table.page("")).await;
        page.text("nav a[href$='/letters']")
    };
    assert!(letters_tab("france").await.contains('2'));
    assert_eq!(letters_tab("spain").await, "Letters and deals");

    Browser::new(table.client("france"))
        .open(&table.page("/letters?to=spain"))
        .await;
    assert_eq!(letters_tab("france").await, "Letters and deals");
}

#[tokio::test]
async fn notes_are_their_writers_alone() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let notes = async |who| {
        Browser::new(table.client(who))
            .open(&table.page("/notes"))
            .await
    };
    let form = notes("spain")
        .await
        .form("Save")
        .with("body", "Trust nobody");
    Browser::new(table.client("spain")).send(&form).await;

    assert_eq!(
        notes("spain").await.form("Save").value("body"),
        "Trust nobody"
    );
    for other in ["france", "moderator", "stranger"] {
        assert!(!notes(other).await.html.contains("Trust nobody"));
    }
}
