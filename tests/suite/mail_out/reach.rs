//! Nothing claims a mail that will not go, and the desk says who cannot be reached.

use chancery::channels::mail_in::receive;
use jiff::SignedDuration;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{readers, scene, to};
use crate::harness::{Browser, Mailer, Process, ReceivedMail, Server, Table};

async fn bounce(server: &Server, mail: &ReceivedMail, status: &str) {
    let (headers, _) = mail.raw.split_once("\r\n\r\n").unwrap();
    let raw = format!(
        "From: MAILER-DAEMON@players.example\n\
         Content-Type: multipart/report; report-type=delivery-status; boundary=b\n\n\
         --b\nContent-Type: message/delivery-status\n\n\
         Remote-MTA: dns; [5.7.1.9]\nAction: failed\nStatus: {status}\n\
         --b\nContent-Type: text/rfc822-headers\n\n{headers}\n\n--b--\n"
    );
    receive(&server.service, raw.as_bytes(), None)
        .await
        .unwrap();
}

async fn unreachable(table: &Table, seat: &str) -> Value {
    let desk = table.desk().await;
    let mut seats = desk["seats"].as_array().unwrap().iter();
    seats.find(|it| it["id"] == seat).unwrap()["unreachable"].clone()
}

async fn invite(table: &Table, seat: &str, email: &str) -> String {
    let browser = Browser::new(&table.moderator);
    let form = browser
        .open(&table.page("/invite"))
        .await
        .form("Mail the invitation");
    let form = form
        .with("invitation", &table.invitations[seat])
        .with("email", email);
    browser.send(&form).await.text("main")
}

#[tokio::test]
async fn a_reminder_says_whom_mail_reaches_and_the_desk_says_why_not() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let table = post.table(&server, json!({})).await;
    bounce(&server, to(&post.deliver().await, "sweden"), "5.1.1").await;
    for (seat, field, value) in [
        ("spain", "preference", "off"),
        ("france", "email", ""),
        ("dutch", "email", "other@players.example"),
    ] {
        let browser = Browser::new(table.client(seat));
        let form = browser.open("/me/mail").await.form("Save");
        browser.send(&form.with(field, value)).await;
    }
    post.deliver().await;
    let browser = Browser::new(&table.moderator);
    let desk = browser
        .send(&browser.open(&table.page("/desk")).await.form("Remind"))
        .await;
    assert_eq!(
        readers(&post.deliver().await),
        ["austria", "bavaria", "sweden"]
    );

    let (done, report) = (desk.text("#done"), table.report(1).await);
    assert!(
        done.contains("Mail is queued for Austria and Bavaria."),
        "{done}"
    );
    for (seat, name, code, words) in [
        ("spain", "Spain", "unsubscribed", "unsubscribed"),
        ("france", "France", "no_address", "No address"),
        ("dutch", "Dutch", "unconfirmed", "not confirmed"),
        ("sweden", "Sweden", "came_back", "came back"),
    ] {
        assert_eq!(unreachable(&table, seat).await, code);
        assert!(desk.text(&format!("#seat-{seat}")).contains(words));
        for text in [&done, &report] {
            let (_, rest) = text.split_once("Mail is not reaching").unwrap();
            assert!(rest.lines().next().unwrap().contains(name), "{text}");
        }
    }
    assert_eq!(unreachable(&table, "austria").await, Value::Null);
    assert!(!desk.html.contains("players.example"));
}

#[tokio::test]
async fn a_bounce_about_us_is_not_counted_against_the_player_nor_a_letters_shown() {
    let (server, post, table) = scene(json!({})).await;
    table.write("spain", &["france"], "Well?").await.expect(200);
    bounce(&server, to(&post.deliver().await, "france"), "5.1.1").await;
    assert_eq!(unreachable(&table, "france").await, Value::Null);
    for _ in 0..2 {
        table
            .act(json!({"act": "ruling", "text": "Carry on."}))
            .await
            .ok();
        bounce(&server, to(&post.deliver().await, "france"), "5.7.26").await;
    }
    assert_eq!(unreachable(&table, "france").await, "blocked");
}

#[tokio::test]
async fn an_invitation_that_fails_or_bounces_stays_on_the_desk_and_can_be_sent_again() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let mut table = Table::hosted(&server, json!({})).await;
    post.smtp.behaviour().refuses = vec![("spain@players.example".into(), 550)];
    for seat in ["spain", "france", "sweden"] {
        assert!(
            invite(&table, seat, &format!("{seat}@players.example"))
                .await
                .contains("is queued")
        );
    }
    bounce(&server, to(&post.deliver().await, "france"), "5.1.1").await;
    let desk = Browser::new(&table.moderator)
        .open(&table.page("/desk"))
        .await;
    let notices = desk.text("#invitations .notice");
    assert!(
        notices.contains("Spain has not arrived") && notices.contains("France has not arrived"),
        "{notices}"
    );
    assert!(!notices.contains("Sweden") && !desk.html.contains("players.example"));

    post.smtp.behaviour().refuses.clear();
    assert!(
        invite(&table, "sweden", "sweden@players.example")
            .await
            .contains("no second mail")
    );
    invite(&table, "spain", "spain@players.example").await;
    assert_eq!(readers(&post.deliver().await), ["spain"]);
    table
        .join(
            &table.invitations["france"].clone(),
            json!({"name": "Envoy"}),
        )
        .await;
    assert_eq!(table.desk().await["failed_invitations"], json!([]));
}

#[tokio::test]
async fn an_invitation_over_an_addresss_limit_is_refused_and_not_called_queued() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    for seat in table.invitations.keys() {
        invite(&table, seat, "one@players.example").await;
    }
    let other = Table::hosted(&server, json!({})).await;
    let page = invite(&other, "spain", "one@players.example").await;
    assert!(page.contains("At most 6 invitations") && !page.contains("queued"));
    server.wait(SignedDuration::from_hours(24)).await;
    assert!(
        invite(&other, "spain", "one@players.example")
            .await
            .contains("is queued")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn with_no_mail_server_every_page_about_mail_says_that_none_is_sent() {
    let data = TempDir::new().unwrap();
    let server = Process::serve(data.path());
    let open = Table::hosted(&server.client, json!({})).await;
    let table = Table::started(&server.client).await;
    let (player, moderator) = (
        Browser::new(table.client("spain")),
        Browser::new(&table.moderator),
    );
    let address = |form: crate::harness::Form| form.with("email", "spain@players.example");
    let pages = [
        player.open("/host").await,
        player
            .open(&format!("/invitations/{}", open.invitations["spain"]))
            .await,
        player
            .send(&address(player.open("/me/mail").await.form("Save")))
            .await,
        player.open("/me").await,
        player
            .send(&address(
                player.open("/sign-in").await.form("Mail me a link"),
            ))
            .await,
        moderator
            .send(&moderator.open("/desk").await.form("Remind"))
            .await,
        moderator.open(&table.page("/desk")).await,
        moderator.open(&table.page("/reports/1")).await,
    ];
    let invited = invite(&open, "spain", "spain@players.example").await;
    for text in pages.iter().map(|page| page.text("main")).chain([invited]) {
        assert!(text.contains("sends no mail"), "{text}");
        assert!(
            !["queued", "has gone", "you are told"]
                .iter()
                .any(|claim| text.contains(claim)),
            "{text}"
        );
    }
    assert_eq!(unreachable(&table, "spain").await, "no_mail_server");
}
