//! What a server refuses, while it goes on serving everyone else.

mod bodies;
mod connections;
mod host_key;
mod nesting;
mod proxy;
mod rates;

use std::time::Duration;

use chancery::service::LimitedAction;
use chancery::web::Limits;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::harness::{Client, Reply, Server, Settings};

/// A time limit that a test waits out.
const BRIEF: Duration = Duration::from_millis(100);
/// Long enough for a busy machine, and shorter than any standard time limit.
const PATIENCE: Duration = Duration::from_secs(20);

async fn with_rates(most: fn(LimitedAction) -> u32) -> Server {
    Server::with(Settings {
        rates: Some(most),
        ..Settings::default()
    })
    .await
}

async fn with_limits(limits: Limits) -> Server {
    Server::with(Settings {
        limits,
        ..Settings::default()
    })
    .await
}

fn a_game() -> Value {
    json!({"game": "westphalia", "title": "The congress"})
}

async fn post_form(client: &Client, path: &str, fields: &[(&str, &str)]) -> Reply {
    Reply::to(client.request(Method::POST, path).form(fields)).await
}

/// A connection to the test's own server, on which the test speaks HTTP by hand.
struct RawConnection(TcpStream);

impl RawConnection {
    async fn open(server: &Client) -> Self {
        Self::open_from("127.0.0.1", server).await
    }

    async fn open_from(address: &str, server: &Client) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(64 * 1024).unwrap();
        let local = format!("{address}:0").parse().unwrap();
        socket.bind(local).unwrap();
        let server = server.base.trim_start_matches("http://").parse().unwrap();
        Self(socket.connect(server).await.unwrap())
    }

    /// Sends the headers of a request, such as `GET /`.
    async fn begin(client: &Client, request: &str, headers: &[&str]) -> Self {
        let mut wire = Self::open(client).await;
        let token = client.token.iter();
        let token = token.map(|it| format!("authorization: Bearer {it}\r\ncookie: chancery={it}"));
        let lines = token.chain(headers.iter().map(|line| line.to_string()));
        let lines: String = lines.map(|line| line + "\r\n").collect();
        wire.send(format!("{request} HTTP/1.1\r\nhost: here\r\n{lines}\r\n"))
            .await;
        wire
    }

    async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.write_all(bytes.as_ref()).await.unwrap();
    }

    /// The status of `/healthz`. The connection stays open.
    async fn health(&mut self) -> String {
        self.send("HEAD /healthz HTTP/1.1\r\nhost: here\r\n\r\n")
            .await;
        self.status().await
    }

    /// Reads the head of an answer.
    async fn status(&mut self) -> String {
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            head.push(in_time(self.0.read_u8()).await.unwrap());
        }
        String::from_utf8_lossy(&head[9..12]).into_owned()
    }

    /// All that comes until the server closes the connection.
    async fn rest(&mut self) -> String {
        let mut rest = Vec::new();
        in_time(self.0.read_to_end(&mut rest)).await.ok();
        String::from_utf8_lossy(&rest).into_owned()
    }
}

async fn in_time<T>(work: impl Future<Output = T>) -> T {
    let outcome = tokio::time::timeout(PATIENCE, work).await;
    outcome.expect("the server kept the test waiting")
}

#[track_caller]
fn says(text: &str, words: &str) {
    assert!(text.contains(words), "no “{words}” in:\n{text:.2000}");
}
