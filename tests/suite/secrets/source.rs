//! The server's routes: their paths as `src/web` spells them, and their methods as it answers.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use reqwest::Method;

use super::routes;
use crate::harness::{Reply, Server};

/// The paths that are not written as a plain string.
const COMPUTED: &[(&str, &[&str])] = &[
    ("all::PATH", &["/desk"]),
    ("paths::MAIL_SETTINGS", &["/me/mail"]),
    (
        r#"&format!("/lobby/{file}")"#,
        &["/lobby/feed.rss", "/lobby/feed.atom"],
    ),
    (
        r#"&format!("/games/{{id}}/{file}")"#,
        &["/games/{}/feed.rss", "/games/{}/feed.atom"],
    ),
    (
        r#"&format!("/feeds/{{code}}/{file}")"#,
        &["/feeds/{}/feed.rss", "/feeds/{}/feed.atom"],
    ),
];

fn paths_under(place: &Path, prefix: &str) -> Vec<String> {
    if place.is_file() {
        let paths = paths_in(&fs::read_to_string(place).unwrap()).into_iter();
        return Vec::from_iter(
            paths.map(|path| prefix.to_owned() + path.trim_start_matches(prefix)),
        );
    }
    let prefix = if place.ends_with("web/api") {
        "/api"
    } else {
        prefix
    };
    let entries = fs::read_dir(place).unwrap();
    Vec::from_iter(entries.flat_map(|entry| paths_under(&entry.unwrap().path(), prefix)))
}

fn paths_in(code: &str) -> Vec<String> {
    let after = |opening| code.split(opening).skip(1);
    let mut nests = after(".nest(").chain(after(".nest_service("));
    assert!(nests.all(|rest| rest.starts_with("\"/api\"")), "a new nest");
    let routed = after(".route(").chain(after(".route_service("));
    let described = after("utoipa::path(").map(|rest| rest.split_once("path = ").unwrap().1);
    let paths = routed.chain(described).flat_map(|rest| {
        let rest = rest.trim_start();
        if let Some(literal) = rest.strip_prefix('"') {
            return vec![literal.split_once('"').unwrap().0];
        }
        let expression = rest.split_once(',').unwrap().0;
        let known = COMPUTED.iter().find(|(known, _)| *known == expression);
        let (_, paths) = known.unwrap_or_else(|| panic!("add {expression} to COMPUTED"));
        paths.to_vec()
    });
    paths.map(shape).collect()
}

/// Without its query, or the names of its slots.
fn shape(address: &str) -> String {
    let parts = address.split('?').next().unwrap().split('/');
    let parts = parts.map(|part| if part.starts_with('{') { "{}" } else { part });
    Vec::from_iter(parts).join("/")
}

#[tokio::test]
async fn the_walk_knows_every_route_and_method() {
    let server = Server::start().await;
    let mut served = BTreeSet::new();
    for path in paths_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web"), "") {
        let refusal = Reply::to(server.request(Method::TRACE, &path.replace("{}", "x"))).await;
        assert_eq!(refusal.status, 405, "{path}");
        let methods = refusal.header("allow").split(',');
        served.extend((methods.filter(|&it| it != "HEAD")).map(|it| format!("{it} {path}")));
    }
    let walked = BTreeSet::from_iter(routes::all().map(|(line, _)| shape(line)));
    let unwalked = Vec::from_iter(served.difference(&walked));
    assert!(unwalked.is_empty(), "add to routes.rs: {unwalked:#?}");
    let gone = Vec::from_iter(walked.difference(&served));
    assert!(gone.is_empty(), "not found in src/web: {gone:#?}");
}
