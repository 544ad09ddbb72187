//! A table's forms, with no script, and its mail.

use super::{open, own_pack, says, scene};
use crate::harness::{Mailer, Server, Table};

#[tokio::test]
async fn a_box_that_is_not_ticked_votes_no() {
    let server = Server::start().await;
    let table = Table::started_with(&server, own_pack()).await;
    for seat in ["left", "right"] {
        let (browser, page) = open(&table, seat, "").await;
        let vote = page.form("Cast your vote");
        assert_eq!(vote.value("value.rafts"), "no");
        browser.send(&vote.with("value.boats", "yes")).await;
    }
    let options = &table.view("stranger").await["position"]["options"];
    assert_eq!(options.to_string(), r#"["boats"]"#);
}

#[tokio::test]
async fn an_actions_outcome_is_told_at_its_form_and_is_nobody_elses() {
    let (server, table) = scene().await;
    let second = jiff::SignedDuration::from_secs(1);
    let (browser, page) = open(&table, "left", "").await;
    let wade = page.form("Wade across");
    assert_eq!(wade.value("value.depth"), "0");
    server.wait(second).await;
    let page = browser.send(&wade).await;
    let outcome = page.text(".pick[open] #outcome");
    says(&outcome, "Wet feet");

    server.wait(second).await;
    table.order("right", "roll d6").await.ok();
    let page = browser.open(&format!("{}?{}", page.path, page.query)).await;
    assert_eq!(page.text("#outcome"), outcome);

    // This form can be used once, so its outcome outlasts it.
    server.wait(second).await;
    let page = browser.send(&page.form("Pray for sun")).await;
    assert!(!page.text("button").contains("Pray for sun"));
    says(&page.text("#prompt-action[open] #outcome"), "Clouds");
}

#[tokio::test]
async fn sealed_orders_keep_their_lines_when_filed_and_when_refused() {
    let (_server, table) = scene().await;
    table.order("left", "seal all").await.ok();
    let (browser, page) = open(&table, "left", "").await;
    let field = &page.attributes("#prompt-sealed textarea", "name")[0];
    let form = page.form("Seal the orders");
    let long = "March on to the mill, and over the river\n".repeat(40);
    let page = browser.send(&form.clone().with(field, &long)).await;
    says(&page.text("#prompt-sealed .refusal"), "1500");
    assert_eq!(page.form("Seal the orders").value(field), long);

    let page = browser
        .send(&form.with(field, "Guard to the mill\r\n\r\nRest; wait"))
        .await;
    assert_eq!(
        page.form("Rewrite the orders").value(field),
        "Guard to the mill\nRest; wait"
    );
    assert!(
        !open(&table, "right", "")
            .await
            .1
            .html
            .contains("Guard to the mill")
    );
}

#[tokio::test]
async fn a_mail_names_the_pack_and_spells_out_a_vote() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    post.table(&server, own_pack()).await;
    let mail = &post.deliver().await[0];
    assert_eq!(
        mail.parsed().subject(),
        Some("[The <Ford> & Mill] The congress")
    );
    for words in [
        "vote boats no rafts no",
        "Boats may cross.",
        "Made up for these tests.",
    ] {
        says(&mail.text(), words);
    }
}
