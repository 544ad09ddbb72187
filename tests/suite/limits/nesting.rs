//! JSON, TOML and Markdown that are nested without end. A stack that overflowed would end the tests.

use std::ffi::OsStr;

use chancery::service::limits::MESSAGE;
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use super::{a_game, post_form, says};
use crate::harness::{Browser, Mailer, Reply, Server, Table, chancery};

const DEEP: usize = 100_000;
/// About as many bytes as a request or a file may have.
const ROOM: usize = 255 * 1024;

/// Nested [`DEEP`], as deep as there is room for, and just within the parser's own limit.
fn nests(open: &str, close: &str, accepted: usize) -> [String; 3] {
    let nest = |depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    [DEEP, ROOM / (open.len() + close.len()), accepted].map(nest)
}

fn deep_json() -> Vec<String> {
    [nests("[", "]", 120), nests(r#"{"a":"#, "}", 120)].concat()
}

fn deep_toml(game: &str) -> Vec<String> {
    let values = [nests("[", "]", 75), nests("{a=", "}", 75)].concat();
    let values = values.into_iter().map(|it| format!("format = {it}"));
    let keys = nests("a.", "", 75).into_iter();
    let keys = keys.flat_map(|it| [format!("{it} = 1"), format!("[{it}]")]);
    let files = values.chain(keys);
    Vec::from_iter(files.map(|it| format!("game = \"{game}\"\n{it}\n")))
}

#[track_caller]
fn is_refused(status: u16, what: &str) {
    assert!([400, 413, 422].contains(&status), "{status}: {what:.80}");
}

#[tokio::test]
async fn trial_42_deep_json_is_refused_by_every_route_that_takes_json() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let joining = format!("/api/invitations/{}", table.invitations["spain"]);
    for nest in deep_json() {
        for (who, method, path, field) in [
            ("stranger", Method::POST, "/api/games".into(), "options"),
            ("stranger", Method::POST, "/api/games".into(), "pace"),
            ("stranger", Method::POST, joining.clone(), "unknown"),
            ("spain", Method::POST, table.api("/orders"), "unknown"),
            ("spain", Method::POST, table.api("/messages"), "to"),
            ("spain", Method::POST, table.api("/absence"), "until"),
            ("spain", Method::POST, table.api("/vote"), "pause"),
            ("moderator", Method::POST, table.api("/advance"), "question"),
            ("moderator", Method::POST, table.api("/acts"), "unknown"),
            ("moderator", Method::PUT, table.api("/forum"), "unknown"),
        ] {
            let body = format!(r#"{{"{field}": {{"a": {nest}}}}}"#);
            let request = table.client(who).request(method, &path);
            let reply = Reply::to(request.body(body)).await;
            is_refused(reply.status, &path);
            assert!(reply.json()["error"].is_string());
        }
    }
    table.give_default("spain").await;
}

#[tokio::test]
async fn trial_42_a_deep_scenario_or_option_is_refused_by_the_api_and_the_form() {
    let server = Server::start().await;
    let browser = Browser::new(&server);
    for game in ["westphalia", "hre", "table"] {
        let page = browser.open(&format!("/host?game={game}")).await;
        let form = page.form("Create the game").with("title", "Deep");
        let form = form.with("name", "Anna");
        for scenario in deep_toml(game) {
            let mut body = a_game();
            (body["game"], body["scenario"]) = (game.into(), scenario.as_str().into());
            is_refused(server.post("/api/games", body).await.status, &scenario);
        }
        let scenario = deep_toml(game).remove(0);
        let sent = browser.send(&form.clone().with_scenario(&scenario)).await;
        is_refused(sent.status, &scenario);
        let sent = browser.send(&form.with("option.a", &deep_json()[0])).await;
        is_refused(sent.status, "an option");
    }
    assert_eq!(server.count("SELECT count(*) FROM games"), 0);
}

#[test]
fn trial_42_deep_files_are_refused_by_every_command_that_reads_one() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("deep");
    let refuses = |command: &str, text: &str| {
        std::fs::write(&file, text).unwrap();
        let words = Vec::from_iter(command.split(' '));
        let mut args = Vec::from_iter(words.iter().map(|word| word as &dyn AsRef<OsStr>));
        args.push(&file);
        let ran = chancery(&args);
        assert_eq!(ran.code, 2, "{command} on {text:.80}: {:.200}", ran.err);
        says(&ran.err, "deep");
    };
    for text in deep_toml("table") {
        refuses("check", &text);
        refuses("referee", &text);
        refuses("simulate --game table --games 1 --scenario", &text);
    }
    for nest in deep_json() {
        refuses("verify", &format!(r#"{{"options": {{"a": {nest}}}}}"#));
    }
}

#[tokio::test]
async fn trial_42_deep_markdown_is_refused_or_shown_on_every_channel() {
    let server = Server::start().await;
    let post = Mailer::of(&server).await;
    let bots = ["austria", "bavaria", "sweden", "dutch"];
    let table = post.table(&server, json!({"bots": bots})).await;
    let spain = table.client("spain");
    for (open, close) in [(">", ""), ("- ", ""), ("*", "*"), ("![", "](a)")] {
        let nest = |depth| format!("{}core{}", open.repeat(depth), close.repeat(depth));
        table.write("spain", &[], &nest(DEEP)).await.error(413);
        let sent = post_form(spain, &table.page("/letters"), &[("body", &nest(DEEP))]).await;
        sent.expect(413);

        let deepest = nest((MESSAGE.chars - 4) / (open.len() + close.len()));
        table.write("spain", &[], &deepest).await.ok();
        table.write("spain", &["france"], &deepest).await.ok();
    }
    for rest in ["", "/letters", "/letters?to=france", "/feed.atom"] {
        let shown = spain.get(&table.page(rest)).await.expect(200).text();
        assert!(shown.matches("core").count() >= 4, "{rest}");
    }
    let mails: String = post.deliver().await.iter().map(|it| it.html()).collect();
    assert!(mails.matches("core").count() >= 4);
}
