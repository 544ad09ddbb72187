use jiff::SignedDuration;
use reqwest::Method;
use serde_json::json;

use super::{link, readers, says, scene, to};
use crate::harness::{Browser, Mailer, Reply, Server, Table};

#[tokio::test]
async fn an_address_gets_one_confirmation_and_nothing_else_until_it_answers() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let mut table = Table::hosted(&server, json!({})).await;
    for (seat, code) in table.invitations.clone() {
        table
            .join(&code, json!({"name": seat, "email": "one@players.example"}))
            .await;
    }
    let mail = post.deliver().await;
    let path = link(to(&mail, "one"), "/mail/confirm/");
    let browser = Browser::new(&server);
    let page = browser.open(&path).await;
    server
        .service
        .accounts()
        .mail_sign_in("one@players.example")
        .await
        .unwrap();
    table
        .write("spain", &["austria"], "Well?")
        .await
        .expect(200);
    assert!(post.deliver().await.is_empty());

    browser.send(&page.form("Confirm")).await;
    let mail = post.deliver().await;
    let (turns, others): (Vec<_>, _) = mail
        .iter()
        .partition(|it| it.text().contains("It is your turn"));
    assert_eq!((turns.len(), others.len()), (1, 1));
    says(others[0], &["Is this your address?"]);
}

#[tokio::test]
async fn a_bad_address_keeps_the_form_and_the_invitation() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    let (browser, path) = (
        Browser::new(&server),
        format!("/invitations/{}", table.invitations["spain"]),
    );
    let form = browser
        .open(&path)
        .await
        .form("Take the seat")
        .with("name", "Envoy");
    let page = browser.send(&form.with("email", "envoy at home")).await;
    assert_eq!(
        (page.status, page.form("Take the seat").value("email")),
        (422, "envoy at home")
    );
    assert_eq!(server.get(&format!("/api{path}")).await.ok()["used"], false);
}

#[tokio::test]
async fn a_mailed_link_signs_in_once_and_not_for_long() {
    let (server, post, _) = scene(json!({})).await;
    let browser = Browser::new(&server);
    for email in [
        "Spain@players.example",
        "nobody@players.example",
        "france@players.example",
    ] {
        let form = browser.open("/sign-in").await.form("Mail me a link");
        assert_eq!(browser.send(&form.with("email", email)).await.status, 200);
    }
    let mail = post.deliver().await;
    assert_eq!(readers(&mail), ["france", "spain"]);
    let form = browser
        .open(&link(to(&mail, "spain"), "/mail/sign-in/"))
        .await
        .form("Sign in");
    assert!(
        browser
            .send(&form)
            .await
            .text("main")
            .contains("The congress")
    );
    assert_eq!(browser.send(&form).await.status, 409);

    for n in 0..5 {
        let asked = server
            .service
            .accounts()
            .mail_sign_in("spain@players.example")
            .await;
        assert_eq!(asked.is_ok(), n < 2);
    }
    assert_eq!(post.deliver().await.len(), 2);
    server.wait(SignedDuration::from_mins(30)).await;
    assert_eq!(
        browser
            .open(&link(to(&mail, "france"), "/mail/sign-in/"))
            .await
            .status,
        409
    );
}

#[tokio::test]
async fn only_the_mailed_copy_of_an_invitation_confirms_its_address() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = Table::hosted(
        &server,
        json!({"bots": ["austria", "bavaria", "sweden", "dutch"]}),
    )
    .await;
    let moderator = Browser::new(&table.moderator);
    let invite = async |seat: &str, email: &str| {
        let form = moderator
            .open(&table.page("/invite"))
            .await
            .form("Mail the invitation");
        let form = form
            .with("invitation", &table.invitations[seat])
            .with("email", email);
        moderator.send(&form).await.status
    };
    invite("spain", "spain@players.example").await;
    invite("spain", "spain@players.example").await;
    invite("france", "france@players.example").await;
    let mail = post.deliver().await;
    says(to(&mail, "spain"), &["You are offered the seat of Spain"]);
    for n in 3..=21 {
        let status = invite("spain", &format!("guest{n}@players.example")).await;
        assert_eq!(status, if n <= 20 { 200 } else { 429 });
    }

    let guest = Browser::new(&server);
    let form = guest
        .open(&link(to(&mail, "spain"), "/invitations/"))
        .await
        .form("Take the seat");
    guest.send(&form.with("name", "Envoy")).await;
    let plain = moderator
        .open(&format!("/invitations/{}", table.invitations["france"]))
        .await;
    let form = plain.form("Take the seat").with("name", "Host");
    moderator
        .send(&form.with("email", "france@players.example"))
        .await;
    let mail = post.deliver().await;
    assert_eq!(readers(&mail), ["france", "spain"]);
    says(to(&mail, "spain"), &["It is your turn"]);
    says(to(&mail, "france"), &["Is this your address?"]);
}

#[tokio::test]
async fn one_post_from_anywhere_unsubscribes_and_a_look_does_not() {
    let (server, post, table) = scene(json!({})).await;
    let write = async || {
        table.write("spain", &["france"], "Well?").await.expect(200);
        post.deliver().await
    };
    let letter = write().await.remove(0);
    let path = link(&letter, "/mail/unsubscribe/");
    assert_eq!(
        letter.header("List-Unsubscribe"),
        format!("<{}{path}>", server.base)
    );
    assert_eq!(
        letter.header("List-Unsubscribe-Post"),
        "List-Unsubscribe=One-Click"
    );
    server.get(&path).await.expect(200);
    assert_eq!(write().await.len(), 1);
    let click = server
        .request(Method::POST, &path)
        .header("origin", "https://mail.example");
    Reply::to(click.body("List-Unsubscribe=One-Click"))
        .await
        .expect(200);
    assert!(write().await.is_empty());
}

#[tokio::test]
async fn a_digest_gathers_the_day_but_does_not_sit_on_a_near_deadline() {
    let server = Server::start().await;
    server.clock.set("2030-05-03T09:00Z".parse().unwrap());
    let post = Mailer::of(&server).await;
    let table = post.table(&server, super::a_day()).await;
    post.deliver().await;
    let browser = Browser::new(table.client("france"));
    let form = browser.open("/me/mail").await.form("Save");
    browser.send(&form.with("preference", "digest")).await;
    table
        .write("spain", &["france"], "The first")
        .await
        .expect(200);
    table
        .write("dutch", &["france"], "The second")
        .await
        .expect(200);
    assert!(post.deliver().await.is_empty());
    server.clock.set("2030-05-04T07:00Z".parse().unwrap());
    says(
        to(&post.deliver().await, "france"),
        &["The first", "The second"],
    );

    for act in ["pause", "resume"] {
        table.act(json!({"act": act})).await.ok();
    }
    says(
        to(&post.deliver().await, "france"),
        &["It is your turn", "4 May, 09:00 UTC"],
    );
}
