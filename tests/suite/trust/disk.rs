//! A disk that takes no more. A limit on the size of the server's files stands in for one, since
//! mounting a small disk needs root.

use std::process::Command;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use super::fixtures::first_release;
use super::operate;
use crate::harness::{Browser, Process, Table, command, sample};

/// Without the trap, a write past the limit would kill the server instead of failing.
fn serve(data: &TempDir) -> Process {
    let script = ["-c", r#"trap '' XFSZ; exec "$0" "$@""#];
    let mut shell = Command::new("/bin/sh");
    shell
        .env_clear()
        .args(script)
        .arg(env!("CARGO_BIN_EXE_chancery"));
    Process::serve_by(shell.stderr(std::process::Stdio::null()), data.path())
}

fn allow(server: &Process, bytes: &str) {
    let limit = [
        format!("--pid={}", server.child.id()),
        format!("--fsize={bytes}:"),
    ];
    assert!(
        Command::new("prlimit")
            .args(limit)
            .status()
            .unwrap()
            .success()
    );
}

#[tokio::test]
async fn a_full_disk_refuses_writes_keeps_their_text_and_recovers() {
    let data = TempDir::new().unwrap();
    let server = serve(&data);
    let table = Table::started(&server.client).await;
    table.write("france", &[], "Unread by Spain.").await.ok();
    let before = table.views().await;

    allow(&server, "1");
    assert!(
        table
            .order("spain", "ready")
            .await
            .error(507)
            .contains("disk is full")
    );
    let browser = Browser::new(table.client("spain"));
    let page = browser.open(&table.page("")).await;
    assert!(page.status == 200 && page.html.contains("Unread by Spain."));
    let refused = browser
        .send(&page.form("Post").with("body", "A long letter."))
        .await;
    assert_eq!(refused.status, 507);
    assert!(refused.text(".refusal").contains("disk is full"));
    assert!(refused.text("textarea").contains("A long letter."));
    assert_eq!(table.views().await, before);

    allow(&server, "unlimited");
    table.order("spain", "ready").await.ok();
    assert_eq!(table.mail_of("spain").await, ["Unread by Spain."]);
    operate(data.path(), &[&"audit"]).succeeded();
}

#[tokio::test]
async fn a_deadline_that_passes_on_a_full_disk_is_given_back() {
    let data = TempDir::new().unwrap();
    let server = serve(&data);
    let table = Table::started_with(&server.client, json!({"deadline_seconds": 3600})).await;
    let soon = jiff::Timestamp::now() + Duration::from_secs(3);
    table
        .act(json!({"act": "set_deadline", "at": soon}))
        .await
        .ok();

    allow(&server, "1");
    tokio::time::sleep(Duration::from_secs(4)).await;
    allow(&server, "unlimited");
    let report = loop {
        let report = table.report(1).await;
        if report.contains("given back") || report.contains("deadline passes") {
            break report;
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    };
    assert!(report.contains("given back"), "{report}");
}

#[tokio::test]
async fn as_the_disk_fills_files_are_refused_first_then_other_bulk_and_never_orders() {
    let data = TempDir::new().unwrap();
    let free_mib = fs4::available_space(data.path()).unwrap() >> 20;
    let with_reserve = |mib: u64| {
        let mut command = command();
        command.env("CHANCERY_DISK_RESERVE_MIB", mib.to_string());
        Process::serve_by(&mut command, data.path())
    };
    let (backup, export) = (data.path().join("a.db"), first_release().join("table.json"));

    let server = with_reserve(free_mib * 7 / 10);
    let mut table = Table::started(&server.client).await;
    let file = table
        .attach("spain", "", "a.png", sample("board.png"))
        .await;
    assert!(file.error(507).contains("takes no files"));
    table.write("spain", &[], "Words still fit.").await.ok();
    operate(data.path(), &[&"backup", &backup]).succeeded();
    drop(server);

    let server = with_reserve(free_mib * 2);
    table.move_to(&server.client.base);
    let browser = Browser::new(table.client("spain"));
    let form = browser.open(&table.page("")).await.form("Post");
    let form = form.with("body", "A long letter.");
    for form in [form.clone().with_file("a.png", sample("board.png")), form] {
        let refused = browser.send(&form).await;
        assert_eq!(refused.status, 507);
        assert!(refused.text(".refusal").contains("nearly full"));
        assert!(refused.text("textarea").contains("A long letter."));
    }
    let new = json!({"game": "westphalia", "title": "One more"});
    let hosted = server.client.post("/api/games", new).await;
    assert!(hosted.error(507).contains("no new games"));
    operate(data.path(), &[&"import", &export]).refused("no new games");
    operate(data.path(), &[&"backup", &backup]).refused("kept for orders");
    table.order("spain", "ready").await.ok();
    assert_eq!(table.mail_of("spain").await, ["Words still fit."]);
}
