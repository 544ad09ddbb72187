//! `/healthz` says whether an order would be stored.

use chancery::service::{Clock, DATABASE, Service};

use futures_util::future::join_all;
use tempfile::TempDir;

use super::until;
use crate::harness::{Database, Process, chancery};

#[tokio::test]
async fn a_server_is_unwell_while_its_writer_is_stuck_and_when_its_file_is_gone() {
    let data = TempDir::new().unwrap();
    let (server, file) = (Process::serve(data.path()), data.path().join(DATABASE));
    let mut other = Database::open(&file);
    other.run("BEGIN IMMEDIATE");
    let answers = join_all((0..20).map(|_| server.client.get("/healthz"))).await;
    assert!(answers.iter().all(|answer| answer.status == 503));
    let address = server.client.base.replace("http://", "");
    chancery(&[&"health", &"--listen", &address]).refused("503 Service Unavailable. The");

    drop(other);
    until(async || server.client.get("/healthz").await.status == 200).await;
    std::fs::remove_file(file).unwrap();
    until(async || server.client.get("/healthz").await.status == 503).await;
}

#[tokio::test]
async fn asking_after_health_writes_nothing() {
    let folder = TempDir::new().unwrap();
    let service = Service::open(folder.path(), Clock::default())
        .await
        .unwrap();
    let log = || {
        folder
            .path()
            .join("chancery.db-wal")
            .metadata()
            .unwrap()
            .len()
    };

    let before = log();
    service.health().await.unwrap();
    assert_eq!(log(), before);
}
