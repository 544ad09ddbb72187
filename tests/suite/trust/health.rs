//! `/healthz` says whether an order would be stored.

use chancery::office::DATABASE;
use chancery::store::{Error, Store};
use futures_util::future::join_all;
use rusqlite::Connection;
use tempfile::TempDir;

use super::until;
use crate::harness::{Process, chancery};

async fn store() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    let store = Store::open(&folder.path().join(DATABASE)).await.unwrap();
    (store, folder)
}

#[tokio::test]
async fn a_server_is_unwell_while_its_writer_is_stuck_and_when_its_file_is_gone() {
    let data = TempDir::new().unwrap();
    let (server, file) = (Process::serve(data.path()), data.path().join(DATABASE));
    let other = Connection::open(&file).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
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
async fn a_stuck_thread_for_orders_is_noticed_though_the_writer_is_free() {
    let (store, _folder) = store().await;
    let (release, released) = std::sync::mpsc::channel();
    let stuck = store.in_lane(async move { released.recv() });
    let asked = async {
        let health = store.health().await;
        release.send(()).unwrap();
        health
    };
    let (_, health) = tokio::join!(biased; stuck, asked);
    assert!(matches!(health, Err(Error::Stuck("the thread for orders"))));
    until(async || store.health().await.is_ok()).await;
}

#[tokio::test]
async fn asking_after_health_writes_nothing() {
    let (store, folder) = store().await;
    let log = || {
        folder
            .path()
            .join("chancery.db-wal")
            .metadata()
            .unwrap()
            .len()
    };
    store.write().await.unwrap().commit().await.unwrap();
    let before = log();
    store.health().await.unwrap();
    assert_eq!(log(), before);
}
