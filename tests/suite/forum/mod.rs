//! Posting to forums. Every request goes to a mock that the test has started.

mod bbcode;
mod connecting;
mod delivery;
mod discourse;
mod mentions;
pub mod mock;
mod mock_discourse;

use chancery::channels::forums::ForumWorker;
use jiff::SignedDuration;
use reqwest::Method;
use serde_json::Value;

use crate::harness::{Client, Reply, Server, Table};
use mock::Mock;

/// A game in play, on a server that may post to one mock.
struct Scene {
    mock: Mock,
    server: Server,
    table: Table,
    worker: ForumWorker,
}

impl Scene {
    async fn new() -> Self {
        let mock = Mock::start().await;
        let server = Server::posting_to(&mock.host).await;
        Self {
            table: Table::started(&server).await,
            worker: worker(&server, &mock.host),
            mock,
            server,
        }
    }

    async fn connected(forum: fn(&Mock) -> Value) -> Self {
        let scene = Self::new().await;
        scene.connect(forum(&scene.mock)).await.ok();
        scene
    }

    async fn connect(&self, forum: Value) -> Reply {
        put(&self.table.moderator, &self.table, forum).await
    }

    async fn deliver_after(&self, seconds: i64) {
        self.server.wait(SignedDuration::from_secs(seconds)).await;
        self.worker.deliver().await.unwrap();
    }

    async fn end_first_report(&self) {
        while self.table.report(1).await.contains("still under way") {
            self.table.advance().await;
        }
    }

    async fn failure(&self) -> String {
        self.table.desk().await["forum_failure"]
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }
}

pub fn worker(server: &Server, hosts: &str) -> ForumWorker {
    ForumWorker::new(
        server.service.clone(),
        hosts.parse().unwrap(),
        None,
        server.renderer.clone(),
    )
}

async fn put(client: &Client, table: &Table, forum: Value) -> Reply {
    Reply::to(
        client
            .request(Method::PUT, &table.api("/forum"))
            .json(&forum),
    )
    .await
}
