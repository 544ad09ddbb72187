//! Confirmations that are lost, and addresses that change.

use chancery::service::admin;
use jiff::SignedDuration;
use serde_json::json;

use super::{link, readers, scene, to};
use crate::harness::{Browser, Mailer, Server, Table};

const AGAIN: &str = "Send the confirmation again";

#[tokio::test]
async fn a_lost_confirmation_is_sent_again_on_request_but_not_without_end() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let mut table = Table::hosted(&server, json!({})).await;
    let body = json!({"name": "Envoy", "email": "spain@players.example"});
    table.join(&table.invitations["spain"].clone(), body).await;
    let browser = Browser::new(table.client("spain"));
    post.smtp.behaviour().refuses = vec![("spain@players.example".into(), 550)];
    post.deliver().await;
    post.smtp.behaviour().refuses.clear();
    let page = browser.open("/me/mail").await;
    assert!(page.text("#confirmation").contains("has not arrived"));

    let (form, mut mail) = (page.form(AGAIN), Vec::new());
    for _ in 0..3 {
        // The second is a double click.
        for _ in 0..2 {
            assert_eq!(browser.send(&form).await.status, 200);
            mail.extend(post.deliver().await);
        }
        server.wait(SignedDuration::from_mins(1)).await;
    }
    assert_eq!((mail.len(), browser.send(&form).await.status), (3, 429));
    assert!(
        server
            .service
            .mailboxes()
            .confirm_address(&mail[2].token())
            .await
            .unwrap()
    );
    assert_eq!(browser.send(&form).await.status, 409);
    assert!(post.deliver().await.is_empty());
}

/// Spain's player takes a seat in a new game, and types `email` there.
async fn join_with(server: &Server, browser: &Browser, email: &str) {
    let other = Table::hosted(server, json!({})).await;
    let page = browser
        .open(&format!("/invitations/{}", other.invitations["france"]))
        .await;
    assert!(
        page.text("main")
            .contains("mail stays with spain@players.example until you confirm")
    );
    let form = page.form("Take the seat").with("email", email);
    assert_eq!(browser.send(&form).await.status, 200);
}

#[tokio::test]
async fn the_confirmed_address_keeps_its_mail_until_one_typed_on_an_invitation_is_confirmed() {
    let (server, post, table) = scene(json!({})).await;
    let browser = Browser::new(table.client("spain"));
    join_with(&server, &browser, "new@players.example").await;
    table.write("france", &["spain"], "Well?").await.expect(200);
    let mail = post.deliver().await;
    assert_eq!(readers(&mail), ["new", "spain"]);
    assert!(!to(&mail, "new").text().contains("Well?"));
    assert!(
        browser
            .open("/me")
            .await
            .text("#mail")
            .contains("new@players.example is not confirmed yet")
    );

    let page = browser
        .open(&link(to(&mail, "new"), "/mail/confirm/"))
        .await;
    browser.send(&page.form("Confirm")).await;
    table
        .write("france", &["spain"], "And now?")
        .await
        .expect(200);
    assert_eq!(readers(&post.deliver().await), ["new", "new"]);
    let old = server
        .service
        .inbox()
        .reply_context(&to(&mail, "spain").token())
        .await;
    assert!(old.unwrap().is_none());
}

#[tokio::test]
async fn a_confirmation_confirms_only_the_address_that_it_went_to() {
    let (server, post, table) = scene(json!({})).await;
    let browser = Browser::new(table.client("spain"));
    post.smtp.behaviour().fumbles = true;
    join_with(&server, &browser, "first@players.example").await;
    let first = post.deliver().await.remove(0);
    post.smtp.behaviour().fumbles = false;
    join_with(&server, &browser, "second@players.example").await;
    let second = post.deliver().await.remove(0);
    assert!(
        !server
            .service
            .mailboxes()
            .confirm_address(&first.token())
            .await
            .unwrap()
    );
    browser
        .send(&browser.open("/me/mail").await.form("Keep the old address"))
        .await;
    assert!(
        !server
            .service
            .mailboxes()
            .confirm_address(&second.token())
            .await
            .unwrap()
    );
    table.write("france", &["spain"], "Well?").await.expect(200);
    assert_eq!(readers(&post.deliver().await), ["spain"]);
}

#[tokio::test]
async fn forgetting_an_address_takes_it_from_a_player_who_has_yet_to_confirm_it() {
    let (server, _post, table) = scene(json!({})).await;
    join_with(
        &server,
        &Browser::new(table.client("spain")),
        "new@players.example",
    )
    .await;
    admin::forget_address(&server.service, "new@players.example")
        .await
        .unwrap();
    assert_eq!(server.count("SELECT count(next_address) FROM mailboxes"), 0);
    assert_eq!(server.count("SELECT count(*) FROM mailboxes"), 6);
}

#[tokio::test]
async fn a_link_signs_in_the_browser_that_lost_the_answer_and_no_other() {
    let (server, post, _) = scene(json!({})).await;
    server
        .service
        .accounts()
        .mail_sign_in("spain@players.example")
        .await
        .unwrap();
    let path = link(&post.deliver().await[0], "/mail/sign-in/");
    let send = async |cookie: char| {
        let cookie = format!("chancery={}", cookie.to_string().repeat(32));
        let request = server
            .request(reqwest::Method::POST, &path)
            .header("cookie", cookie);
        crate::harness::Reply::to(request.header("origin", &server.base)).await
    };
    let (first, second) = (send('a').await, send('a').await);
    assert_eq!(
        first.expect(303).header("set-cookie"),
        second.expect(303).header("set-cookie")
    );
    send('b').await.expect(409);
}
