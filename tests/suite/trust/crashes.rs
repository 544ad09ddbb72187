//! The real binary is killed under load, and stopped politely.

use chancery::service::admin;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use chancery::engine::Secret;
use chancery::service::{Clock, DATABASE, GameId, Service};
use futures_util::future::{join, join_all};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::operate;
use crate::harness::{Client, Database, Process, Table, command};

const TABLES: usize = 6;

/// A stream of writes of one kind, with one in flight.
#[derive(Default)]
struct Ledger {
    acknowledged: Vec<String>,
    unanswered: Option<Request>,
}

struct Request {
    seat: String,
    route: &'static str,
    text: String,
    body: Value,
}

struct Game {
    table: Table,
    orders: Ledger,
    messages: Ledger,
}

impl Ledger {
    /// `None` once the server is dead.
    async fn send(&mut self, table: &Table, request: Request) -> Option<()> {
        let key = format!("{}{}", request.route, self.acknowledged.len());
        let http = (table.client(&request.seat)).request(Method::POST, &table.api(request.route));
        let http = http.header("idempotency-key", key).json(&request.body);
        self.unanswered = Some(request);
        assert_eq!(http.send().await.ok()?.status(), 200);
        self.acknowledged.push(self.unanswered.take()?.text);
        Some(())
    }

    /// All that was acknowledged is stored. What was not is sent again, and is then stored once.
    async fn reconcile(&mut self, table: &Table, database: &mut Database, sql: &str) {
        let mut stored = || database.column::<String>(sql, json!([table.id]));
        assert!(stored().starts_with(&self.acknowledged), "a write is lost");
        if let Some(request) = self.unanswered.take() {
            self.send(table, request).await.unwrap();
        }
        assert_eq!(stored(), self.acknowledged);
    }
}

async fn look(table: &Table, who: &str) -> Option<Value> {
    let request = table.client(who).request(Method::GET, &table.api(""));
    request.send().await.ok()?.json().await.ok()
}

async fn give_orders(table: &Table, ledger: &mut Ledger) -> Option<()> {
    loop {
        let seat = look(table, "stranger").await?["awaiting"][0]
            .as_str()?
            .to_owned();
        let prompt = look(table, &seat).await?["prompts"][0].take();
        let text = prompt["default"].as_str().unwrap().to_owned();
        let (route, body) = ("/orders", json!({"orders": text, "prompt": prompt["id"]}));
        ledger
            .send(
                table,
                Request {
                    seat,
                    route,
                    text,
                    body,
                },
            )
            .await?;
    }
}

async fn write_posts(table: &Table, ledger: &mut Ledger) -> Option<()> {
    loop {
        let (seat, text) = (
            "spain".to_owned(),
            format!("Post {}", ledger.acknowledged.len()),
        );
        let (route, body) = ("/messages", json!({"to": [], "body": text}));
        ledger
            .send(
                table,
                Request {
                    seat,
                    route,
                    text,
                    body,
                },
            )
            .await?;
    }
}

impl Game {
    async fn new(client: &Client) -> Self {
        Self {
            table: Table::started_with(client, json!({"deadline_seconds": 86_400})).await,
            orders: Ledger::default(),
            messages: Ledger::default(),
        }
    }

    async fn play_until_the_server_dies(&mut self) {
        let orders = give_orders(&self.table, &mut self.orders);
        join(orders, write_posts(&self.table, &mut self.messages)).await;
    }

    async fn reconcile(&mut self, database: &mut Database, service: &Service) {
        let orders =
            "SELECT link ->> '$.entry.text' FROM journal WHERE game = ? AND seq > 1 ORDER BY seq";
        self.orders.reconcile(&self.table, database, orders).await;
        let posts = "SELECT body FROM messages WHERE game = ? ORDER BY seq";
        self.messages.reconcile(&self.table, database, posts).await;

        let id = &self.table.id;
        let phases =
            database.column::<String>("SELECT title FROM reports WHERE game = ?", json!([id]));
        assert_eq!(
            BTreeSet::from_iter(&phases).len(),
            phases.len(),
            "{phases:?}"
        );
        admin::audit(service, &GameId(id.clone())).await.unwrap();
    }
}

fn serve(data: &Path) -> Process {
    Process::serve_by(command().env("CHANCERY_RATE_LIMIT", "off"), data)
}

async fn kill_under_load(kills: usize) {
    let data = TempDir::new().unwrap();
    let mut moments = Secret("kills".into()).seed([]).stream("moments");
    let mut server = serve(data.path());
    let mut games = join_all((0..TABLES).map(|_| Game::new(&server.client))).await;
    let (mut ended, mut cut_short) = (Vec::new(), 0);
    for _ in 0..kills {
        let moment = Duration::from_millis(moments.below(400).into());
        let kill = async {
            tokio::time::sleep(moment).await;
            drop(server);
        };
        join(
            kill,
            join_all(games.iter_mut().map(Game::play_until_the_server_dies)),
        )
        .await;

        server = serve(data.path());
        let mut database = Database::open(data.path().join(DATABASE));
        let service = Service::open(data.path(), Clock::default()).await.unwrap();
        for game in &mut games {
            cut_short += [&game.orders, &game.messages]
                .iter()
                .flat_map(|it| &it.unanswered)
                .count();
            game.table.move_to(&server.client.base);
            game.reconcile(&mut database, &service).await;
            if game.table.awaiting().await.is_empty() {
                ended.push(std::mem::replace(game, Game::new(&server.client).await));
            }
        }
        service.leave().await;
    }
    let audit = operate(data.path(), &[&"audit"]).succeeded();
    let all = || games.iter().chain(&ended);
    let orders: usize = all().map(|game| game.orders.acknowledged.len()).sum();
    let posts: usize = all().map(|game| game.messages.acknowledged.len()).sum();
    println!(
        "{kills} kills cut {cut_short} writes short, among {orders} orders and {posts} posts. {audit}"
    );
    assert!(cut_short >= kills && orders > 0);
}

#[tokio::test]
async fn five_kills_under_load_lose_nothing() {
    kill_under_load(5).await;
}

#[tokio::test]
#[ignore = "it takes minutes"]
async fn two_hundred_kills_under_load_lose_nothing() {
    kill_under_load(200).await;
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_finishes_the_order_that_is_in_flight() {
    use std::io::{Read, Write, read_to_string};
    use std::net::TcpStream;

    let data = TempDir::new().unwrap();
    let mut server = serve(data.path());
    let mut table = Table::started(&server.client).await;
    let address = server.client.base.replace("http://", "");
    let (path, token) = (
        table.api("/orders"),
        table.client("spain").token.clone().unwrap(),
    );
    let body = r#"{"orders": "ready"}"#;
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: test\r\nauthorization: Bearer {token}\r\n\
         expect: 100-continue\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    let mut wire = TcpStream::connect(&address).unwrap();
    wire.write_all(head.as_bytes()).unwrap();
    wire.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()])
        .unwrap();

    let term = format!("kill -TERM {}", server.child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &term])
            .status()
            .unwrap()
            .success()
    );
    while TcpStream::connect(&address).is_ok() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    wire.write_all(body.as_bytes()).unwrap();
    assert!(read_to_string(wire).unwrap().starts_with("HTTP/1.1 200"));
    assert!(server.child.wait().unwrap().success());
    assert!(!data.path().join("chancery.db-wal").exists());

    let server = serve(data.path());
    table.move_to(&server.client.base);
    assert!(!table.awaiting().await.contains(&"spain".to_owned()));
}
