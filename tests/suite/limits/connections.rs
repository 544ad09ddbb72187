//! Connections that are idle, slow, too many, or open when the server stops.

use chancery::service::limits::ATTACHMENT;
use chancery::web::Limits;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::{BRIEF, RawConnection, a_game, in_time, says, with_limits};
use crate::harness::{Server, Settings, Table, sample};

#[tokio::test]
async fn a_connection_with_no_whole_request_is_closed() {
    let server = with_limits(Limits {
        head_time: 3 * BRIEF,
        ..Limits::default()
    })
    .await;
    let mut used = RawConnection::open(&server).await;
    assert_eq!(used.health().await, "200");
    let (silent, mut halting) = (
        RawConnection::open(&server).await,
        RawConnection::open(&server).await,
    );
    halting.send("GET / HTTP/1.1\r\nhost: he").await;
    for mut wire in [used, silent, halting] {
        assert_eq!(wire.rest().await, "");
    }
}

#[tokio::test]
async fn headers_have_a_limit() {
    let server = Server::start().await;
    for (bytes, status) in [(16_000, "200"), (100_000, "431")] {
        let header = format!("cookie: a={}", "b".repeat(bytes));
        let mut wire = RawConnection::begin(&server, "GET /healthz", &[&header]).await;
        assert_eq!(wire.status().await, status);
    }
}

/// Only Linux has more than one loopback address unasked.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_address_gets_a_quarter_of_the_connections() {
    let server = with_limits(Limits::new(4)).await;
    let mut held = Vec::new();
    for (last, status) in [(1, 200), (1, 503), (2, 200), (3, 200), (4, 200), (5, 503)] {
        let mut wire = RawConnection::open_from(&format!("127.0.0.{last}"), &server).await;
        assert_eq!(wire.health().await, status.to_string(), "127.0.0.{last}");
        held.push(wire);
    }
    drop(held);
    in_time(async { while RawConnection::open(&server).await.health().await != "200" {} }).await;
}

#[tokio::test]
async fn a_trusted_proxy_gets_them_all() {
    let server = Server::with(Settings {
        limits: Limits::new(3),
        proxies: "127.0.0.1",
        ..Settings::default()
    })
    .await;
    let mut held = Vec::new();
    for status in ["200", "200", "200", "503"] {
        held.push(RawConnection::open(&server).await);
        assert_eq!(held.last_mut().unwrap().health().await, status);
    }
    says(&held[3].rest().await, "Too many connections");
}

/// Asks for a file that is more than the system's buffers hold, and reads none of it.
async fn two_who_stop_reading(server: &Server) -> (String, Vec<RawConnection>) {
    let table = Table::hosted(server, json!({})).await;
    let mut gif = sample("board.gif");
    gif.resize(ATTACHMENT.0, 0);
    let post = table.attach("moderator", "", "a.gif", gif).await.ok();
    let request = format!("GET {}", post["file"]["url"].as_str().unwrap());
    let mut wires = Vec::new();
    for _ in 0..2 {
        wires.push(RawConnection::begin(server, &request, &[]).await);
        assert_eq!(wires.last_mut().unwrap().status().await, "200");
    }
    (request, wires)
}

#[tokio::test]
async fn large_files_leave_in_turn() {
    let server = Server::start().await;
    let (request, wires) = two_who_stop_reading(&server).await;
    let mut third = RawConnection::begin(&server, &request, &[]).await;
    assert!(timeout(3 * BRIEF, third.status()).await.is_err());
    drop(wires);
    assert_eq!(third.status().await, "200");
}

#[tokio::test]
async fn a_client_that_stops_reading_loses_its_place() {
    let server = with_limits(Limits {
        stall_time: BRIEF,
        ..Limits::default()
    })
    .await;
    let (request, mut wires) = two_who_stop_reading(&server).await;
    let mut third = RawConnection::begin(&server, &request, &[]).await;
    assert_eq!(third.status().await, "200");
    assert!(wires[0].rest().await.len() < ATTACHMENT.0);
}

/// A request that the server has begun, and whose body has yet to be sent.
async fn in_hand(server: &Server) -> RawConnection {
    let length = format!("content-length: {}", a_game().to_string().len());
    let headers = [&length, "expect: 100-continue"];
    let mut wire = RawConnection::begin(server, "POST /api/games", &headers).await;
    assert_eq!(wire.status().await, "100");
    wire
}

#[tokio::test]
async fn stopping_finishes_what_is_in_hand_and_takes_nothing_new() {
    let server = Server::start().await;
    let address = server.base.replace("http://", "");
    let (mut idle, mut busy) = (RawConnection::open(&server).await, in_hand(&server).await);
    let stopping = tokio::spawn(server.stop());
    assert_eq!(idle.rest().await, "");
    assert!(TcpStream::connect(address).await.is_err());

    sleep(BRIEF).await;
    busy.send(a_game().to_string()).await;
    assert_eq!(busy.status().await, "201");
    in_time(stopping).await.unwrap();
}

#[tokio::test]
async fn stopping_does_not_wait_for_ever() {
    let server = with_limits(Limits {
        stop_time: BRIEF,
        ..Limits::default()
    })
    .await;
    let mut busy = in_hand(&server).await;
    in_time(server.stop()).await;
    assert_eq!(busy.rest().await, "");
}

#[cfg(unix)]
#[tokio::test]
async fn the_server_outlives_running_out_of_files() {
    use crate::harness::Process;

    const FILES: usize = 64;
    let data = tempfile::TempDir::new().unwrap();
    let log = data.path().join("log");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!(r#"ulimit -n {FILES} && exec "$0" "$@""#)]);
    shell.arg(env!("CARGO_BIN_EXE_chancery")).env_clear();
    shell.stderr(std::fs::File::create(&log).unwrap());
    let server = Process::serve_by(&mut shell, data.path());

    let mut held = Vec::new();
    for _ in 0..FILES {
        held.push(RawConnection::open(&server.client).await);
    }
    let logged = || std::fs::read_to_string(&log).unwrap();
    in_time(async {
        while !logged().contains("cannot accept connections") {
            sleep(BRIEF / 10).await;
        }
    })
    .await;
    drop(held);
    in_time(async { while server.client.get("/healthz").await.status != 200 {} }).await;
}
