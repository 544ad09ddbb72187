//! What protects every page.

use reqwest::Method;

use crate::harness::{Page, Reply, Server, Table};

#[tokio::test]
async fn another_sites_form_is_refused() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let send = async |name: &str, value: &str| {
        let request = table
            .client("spain")
            .request(Method::POST, &table.page("/orders"));
        Reply::to(request.header(name, value).form(&[("orders", "ready")]))
            .await
            .status
    };
    for (name, value) in [
        ("origin", "https://elsewhere.example"),
        ("origin", "null"),
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
    ] {
        assert_eq!(send(name, value).await, 403, "{name}: {value}");
    }
    assert_eq!(table.awaiting().await.len(), 6);
    assert_eq!(send("origin", &server.base).await, 303);
    assert_eq!(table.awaiting().await.len(), 5);
}

#[tokio::test]
async fn the_cookie_is_hidden_from_scripts_and_does_not_open_the_api() {
    let server = Server::start().await;
    let front = server.get("/").await;
    assert!(
        ["HttpOnly", "SameSite=Lax"]
            .iter()
            .all(|flag| front.header("set-cookie").contains(flag))
    );

    let table = Table::started(&server).await;
    let cookie = format!("chancery={}", table.client("spain").token.as_ref().unwrap());
    let view = Reply::to(
        server
            .request(Method::GET, &table.api(""))
            .header("cookie", cookie),
    )
    .await;
    assert!(view.ok()["seat"].is_null());
}

#[tokio::test]
async fn every_page_has_a_strict_policy_and_keeps_to_it() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let in_game =
        ["", "/deal", "/letters", "/notes", "/reports", "/reports/1"].map(|rest| table.page(rest));
    let others = ["/", "/host", "/me", "/rules/westphalia", "/nowhere"].map(str::to_owned);
    for path in in_game.iter().chain(&others) {
        let reply = table.client("spain").get(path).await;
        let policy = reply.header("content-security-policy");
        assert!(
            policy.starts_with("default-src 'none'") && !policy.contains("unsafe"),
            "{path}"
        );

        let page = Page::from(reply);
        assert!(page.html.starts_with("<!doctype html>"), "{path}");
        assert_eq!(page.text("style, script:not([src])"), "", "{path}");
        assert!(page.attributes("[style]", "style").is_empty(), "{path}");
        for address in [
            page.attributes("[src]", "src"),
            page.attributes("link", "href"),
        ]
        .concat()
        {
            server.get(&address).await.expect(200);
        }
    }
}
