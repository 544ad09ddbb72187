//! Bodies that are vast, slow, or many at once.

use chancery::web::Limits;
use serde_json::json;
use tokio::io::AsyncWriteExt;
use tokio::time::{sleep, timeout};

use super::{BRIEF, RawConnection, in_time, says, with_limits};
use crate::harness::{Server, Table};

const GIGABYTE: usize = 1 << 30;
const JSON: &str = "content-type: application/json";
const FORM: &str = "content-type: application/x-www-form-urlencoded";
const MULTIPART: &str = "content-type: multipart/form-data; boundary=b";
const FILE_PART: &str = "--b\r\ncontent-disposition: form-data; name=file; filename=a.gif\r\n\r\n";

/// Each way in which a body is read, with the most that it reads.
fn readers(table: &Table) -> [(String, &'static str, usize); 6] {
    [
        ("/api/games".into(), JSON, 1 << 20),
        ("/host".into(), MULTIPART, 1 << 20),
        (table.api("/orders"), JSON, 1 << 20),
        (table.page("/orders"), FORM, 1 << 20),
        (table.api("/messages"), MULTIPART, 80 << 20),
        (table.page("/letters"), MULTIPART, 80 << 20),
    ]
}

#[tokio::test]
async fn trial_42_a_gigabyte_is_refused_on_its_word() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let length = format!("content-length: {GIGABYTE}");
    for (path, kind, _) in readers(&table) {
        let request = format!("POST {path}");
        let mut wire =
            RawConnection::begin(table.client("spain"), &request, &[kind, &length]).await;
        assert_eq!(wire.status().await, "413");
        let answer = wire.rest().await;
        says(&answer, "more than this address takes");
        assert_eq!(answer.starts_with('{'), path.starts_with("/api"));
    }
}

#[tokio::test]
async fn trial_42_a_gigabyte_in_chunks_is_refused_at_the_limit() {
    /// What the system's buffers can hold of bytes that the server has not read.
    const IN_TRANSIT: usize = 48 << 20;
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let chunk = |text: &str| format!("{:x}\r\n{text}\r\n", text.len());
    let filler = chunk(&"a".repeat(1 << 16));
    for (path, kind, most) in readers(&table) {
        let (request, headers) = (format!("POST {path}"), [kind, "transfer-encoding: chunked"]);
        let mut wire = RawConnection::begin(table.client("spain"), &request, &headers).await;
        wire.send(chunk(FILE_PART)).await;
        let (mut reader, mut writer) = wire.0.split();
        let (mut sent, mut first) = (0, [0]);
        while sent < GIGABYTE {
            tokio::select! {
                biased;
                _ = reader.peek(&mut first) => break,
                _ = writer.write_all(filler.as_bytes()) => sent += filler.len(),
            }
        }
        assert_eq!(wire.status().await, "413", "{path}");
        assert!(sent < most + IN_TRANSIT, "{path} took {sent} bytes");
    }
    table.give_default("france").await;
}

#[tokio::test]
async fn trial_42_a_body_that_trickles_is_given_up() {
    let server = with_limits(Limits {
        request_time: BRIEF,
        upload_time: BRIEF,
        ..Limits::default()
    })
    .await;
    for (request, kind, opening) in [
        ("POST /api/games", JSON, r#"{"error":""#),
        ("POST /play", FORM, r#"id="failure">"#),
        ("POST /host", MULTIPART, r#"id="failure">"#),
    ] {
        let mut wire =
            RawConnection::begin(&server, request, &[kind, "content-length: 100000"]).await;
        in_time(async {
            while timeout(BRIEF / 5, wire.0.peek(&mut [0])).await.is_err() {
                wire.send(" ").await;
            }
        })
        .await;
        assert_eq!(wire.status().await, "408");
        says(&wire.rest().await, &format!("{opening}The request took"));
    }
}

#[tokio::test]
async fn trial_42_others_play_on_while_bodies_trickle_and_large_ones_wait_their_turn() {
    let server = Server::start().await;
    let table = Table::started(&server).await;
    let mut wires = Vec::new();
    let mut stall_after = async |bytes| {
        let mut wire =
            RawConnection::begin(&server, "POST /api/games", &["content-length: 200000"]).await;
        wire.send(" ".repeat(bytes)).await;
        wires.push(wire);
    };
    let large = json!({"to": [], "body": "Peace.", "padding": " ".repeat(100_000)});
    let (spain, path) = (table.client("spain"), table.api("/messages"));

    for _ in 0..20 {
        stall_after(1).await;
    }
    in_time(spain.post(&path, large.clone())).await.ok();

    for _ in 0..2 {
        stall_after(50_000).await;
    }
    sleep(BRIEF).await;
    in_time(table.give_default("france")).await;
    let mut waiting = Box::pin(spain.post(&path, large));
    assert!(timeout(3 * BRIEF, &mut waiting).await.is_err());
    wires.pop();
    in_time(waiting).await.ok();
}
