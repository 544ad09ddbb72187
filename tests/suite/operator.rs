//! The operator's page. Its tests reach only mocks that the test has started.

use chancery::service::admin::operator_link;
use jiff::SignedDuration;
use serde_json::json;
use tempfile::TempDir;

use crate::forum::mock::Mock;
use crate::harness::{
    Browser, Process, PushService, Server, SmtpServer, Table, Tls, chancery, command,
};

pub async fn address(server: &Server) -> String {
    format!(
        "/operator/{}",
        operator_link(&server.service).await.unwrap().expose()
    )
}

#[tokio::test]
async fn a_link_works_for_a_day_or_until_the_next() {
    let server = Server::start().await;
    let (first, second) = (address(&server).await, address(&server).await);
    server.get(&first).await.expect(404);
    server.submit(&first, &[("test", "push")]).await.expect(404);
    assert_eq!(
        server
            .get(&second)
            .await
            .expect(200)
            .header("cache-control"),
        "no-store"
    );
    server.wait(SignedDuration::from_hours(24)).await;
    server.get(&second).await.expect(404);
}

#[tokio::test]
async fn each_part_that_is_off_comes_with_its_cure() {
    let server = Server::start().await;
    let page = Browser::new(&server).open(&address(&server).await).await;
    for (part, cure) in [
        ("mail", "CHANCERY_SMTP_URL"),
        ("replies", "CHANCERY_IMAP_URL"),
        ("forums", "CHANCERY_FORUM_HOSTS"),
        ("backups", "CHANCERY_BACKUPS"),
    ] {
        assert_eq!(page.text(&format!("#{part} .badge")), "Off");
        assert!(page.text(&format!("#{part} .note")).contains(cure));
    }
    assert!(page.text("#disk").contains("0% of a quota"));
}

#[tokio::test(flavor = "multi_thread")]
async fn the_commands_link_opens_a_page_that_tests_each_part() {
    let (smtp, forum) = (SmtpServer::start(Tls::None).await, Mock::start().await);
    let (push, data, backups) = (
        PushService::start().await,
        TempDir::new().unwrap(),
        TempDir::new().unwrap(),
    );
    let mut serve = command();
    serve
        .env("CHANCERY_SMTP_URL", smtp.url())
        .env("CHANCERY_MAIL_FROM", "games@chancery.example")
        .env("CHANCERY_PUBLIC_URL", "https://chancery.example")
        .env("CHANCERY_FORUM_HOSTS", &forum.host)
        .env("CHANCERY_PUSH_HOSTS", &push.host)
        .env("CHANCERY_BACKUPS", backups.path());
    let server = Process::serve_by(&mut serve, data.path());
    let printed = chancery(&[&"operator", &"--data", &data.path()]).out;
    let path = printed
        .trim()
        .strip_prefix("http://127.0.0.1:8080")
        .unwrap();

    let operator = Table::hosted(&server.client, json!({})).await.moderator;
    let test = async |part: &str| {
        let form = [("test", part), ("address", "me@players.example")];
        crate::harness::Page::from(operator.submit(path, &form).await).text(&format!("#{part}"))
    };
    assert!(test("push").await.contains("Set up To try it"));
    push.subscribe(&operator, "desk").await.expect(303);
    for part in ["mail", "forums", "push", "backups"] {
        let finding = test(part).await;
        assert!(finding.contains("✓ Works."), "{finding}");
    }
    assert_eq!(smtp.take()[0].to, "me@players.example");
    assert_eq!((forum.log().requests, push.take().len()), (1, 1));

    smtp.behaviour()
        .refuses
        .push(("me@players.example".to_owned(), 550));
    let finding = test("mail").await;
    assert!(
        finding.contains("Failing") && finding.contains("550") && finding.contains("SPF"),
        "{finding}"
    );
}

#[tokio::test]
async fn a_reported_player_is_barred_until_the_bar_is_lifted() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let (report, france) = (
        json!({"seat": "france", "words": "<b>Threats</b>"}),
        table.client("france"),
    );
    for _ in 0..2 {
        table
            .client("spain")
            .post(&table.api("/abuse"), report.clone())
            .await
            .expect(204);
    }
    assert!(
        !table
            .moderator
            .get(&table.page("/desk"))
            .await
            .text()
            .contains("Threats")
    );
    let browser = Browser::new(&server);
    let page = browser.open(&address(&server).await).await;
    assert_eq!(page.text("#complaints pre"), "<b>Threats</b>");

    browser.send(&page.form("Bar Envoy of france")).await;
    let page = browser.send(&page.form("Bar Envoy of france")).await;
    assert_eq!(page.text("#complaints p"), "None is waiting.");
    france.get(&table.api("")).await.error(403);
    assert_eq!(
        table.view("stranger").await["open_seats"],
        json!(["france"])
    );
    let new = json!({"game": "westphalia", "title": "Again"});
    france.post("/api/games", new.clone()).await.error(403);
    france
        .post(
            "/api/waiting",
            json!({"game": "hre", "days": 1, "name": "Bo"}),
        )
        .await
        .error(403);

    browser.send(&page.form("Lift the bar")).await;
    france.post("/api/games", new).await.expect(201);
}

#[tokio::test]
async fn one_game_cannot_be_reported_without_end() {
    let server = Server::start().await;
    let table = Table::hosted(&server, json!({})).await;
    for number in 1..=21 {
        let sent = server
            .post(
                &table.api("/abuse"),
                json!({"words": format!("Report {number}")}),
            )
            .await;
        sent.expect(if number <= 20 { 204 } else { 422 });
    }
}

#[tokio::test]
async fn a_game_is_removed_by_its_address() {
    let server = Server::start().await;
    let (table, browser) = (Table::started(&server).await, Browser::new(&server));
    let form = browser
        .open(&address(&server).await)
        .await
        .form("Remove the game");
    let form = form.with(
        "game",
        &format!(" {}{} ", server.base, table.page("/letters")),
    );
    assert_eq!(browser.send(&form).await.status, 422);
    let form = form.with("sure", "true");
    assert_eq!(
        browser.send(&form).await.text("#done"),
        "The game is removed."
    );
    server.get(&table.api("")).await.expect(404);
    assert!(browser.send(&form).await.status < 500);
}

#[tokio::test]
async fn a_barred_hosts_games_pass_to_a_player_or_are_closed() {
    let server = Server::start().await;
    let open = json!({"public": true, "joining": "open"});
    let empty = Table::hosted(&server, open.clone()).await;
    let joined = Table::hosted(&empty.moderator, open).await;
    let ann = server.named_in(
        &server
            .post(&joined.api("/join"), json!({"name": "Ann"}))
            .await
            .ok(),
    );
    let form = [
        ("act", "bar"),
        ("game", &*empty.id),
        ("seat", " Moderator "),
    ];
    server
        .submit(&address(&server).await, &form)
        .await
        .expect(303);

    let rename = json!({"act": "rename", "title": "Rude"});
    joined.act(rename.clone()).await.error(403);
    ann.post(&joined.api("/acts"), rename).await.ok();
    let lobby = server.get("/api/lobby").await.ok()["games"].take();
    assert_eq!(
        (&lobby[0]["host"]["name"], lobby.as_array().unwrap().len()),
        (&json!("Ann"), 1)
    );
}
