//! The one connection that writes. Writes that arrive together share a commit.
//!
//! Writes take turns, in the order of their arrival, each within a savepoint of one open
//! transaction: the batch. The write that opens a batch also puts its commit at the back of the
//! queue. So a lone write is committed at once, and a busy server syncs the disk once for all who
//! were waiting. Nobody hears of success before that.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot, watch};

use super::tx::control;
use super::{BUSY_TIMEOUT, Error, Result, off_thread};

/// How long a checkpoint waits for readers, while every write waits for it.
const READERS_TIME: Duration = Duration::from_millis(25);

#[derive(Clone)]
pub(super) struct Writer {
    batch: Arc<Mutex<Batch>>,
    last_commit: watch::Receiver<Instant>,
}

struct Batch {
    /// `None` once it is closed.
    connection: Option<Connection>,
    /// The writes that are done, and wait for the disk.
    waiting: Vec<oneshot::Sender<Result<()>>>,
    last_commit: watch::Sender<Instant>,
}

/// One write's place in the batch. Dropping it undoes that write, and no other.
pub struct Turn {
    batch: OwnedMutexGuard<Batch>,
    done: bool,
}

impl Writer {
    pub fn new(connection: Connection) -> Self {
        let (sender, last_commit) = watch::channel(Instant::now());
        let batch = Arc::new(Mutex::new(Batch {
            connection: Some(connection),
            waiting: Vec::new(),
            last_commit: sender,
        }));
        Self { batch, last_commit }
    }

    pub fn since_last_commit(&self) -> Duration {
        self.last_commit.borrow().elapsed()
    }

    pub async fn turn(&self) -> Result<Turn> {
        let mut batch = Arc::clone(&self.batch).lock_owned().await;
        if batch.open().is_err() {
            let writer = self.clone();
            // It may have to wait for another process.
            batch = off_thread(move || {
                let connection = batch.connection.as_ref().ok_or(Error::Abandoned)?;
                control(connection, "BEGIN IMMEDIATE")?;
                tokio::spawn(writer.commit_in_turn());
                Ok(batch)
            })
            .await?;
        }
        batch.control("SAVEPOINT turn")?;
        Ok(Turn { batch, done: false })
    }

    async fn commit_in_turn(self) {
        let mut batch = self.batch.lock_owned().await;
        tokio::task::spawn_blocking(move || batch.commit());
    }

    /// Says whether the log is now empty.
    pub async fn checkpoint(&self) -> Result<bool> {
        let mut batch = Arc::clone(&self.batch).lock_owned().await;
        off_thread(move || {
            batch.commit();
            let connection = batch.connection.as_ref().ok_or(Error::Abandoned)?;
            connection.busy_timeout(READERS_TIME)?;
            // SQLite says that it is busy in its answer, and not by an error.
            let sql = "PRAGMA wal_checkpoint(TRUNCATE)";
            let is_busy = connection.query_one(sql, (), |row| row.get::<_, bool>(0));
            connection.busy_timeout(BUSY_TIMEOUT)?;
            Ok(!is_busy?)
        })
        .await
    }

    pub async fn close(&self) {
        let mut batch = Arc::clone(&self.batch).lock_owned().await;
        let closing = tokio::task::spawn_blocking(move || {
            batch.commit();
            batch.connection = None;
        });
        closing.await.unwrap_or_default();
    }
}

impl Batch {
    /// The connection, while its transaction stands. SQLite may undo the whole of one when the
    /// disk fails, and a statement after that would be committed alone.
    fn open(&self) -> Result<&Connection> {
        let connection = self.connection.as_ref().filter(|it| !it.is_autocommit());
        connection.ok_or(Error::Abandoned)
    }

    /// If the statement fails, so does every write of the batch.
    fn control(&mut self, sql: &str) -> Result<()> {
        let outcome = self.open().and_then(|open| control(open, sql));
        if outcome.is_err() {
            if let Ok(open) = self.open() {
                control(open, "ROLLBACK").unwrap_or_default();
            }
            self.tell(&outcome);
        }
        outcome
    }

    fn commit(&mut self) {
        let outcome = self.control("COMMIT");
        if outcome.is_ok() {
            self.last_commit.send_replace(Instant::now());
        }
        self.tell(&outcome);
    }

    fn tell(&mut self, outcome: &Result<()>) {
        for write in self.waiting.drain(..) {
            // Its caller may have gone.
            write.send(outcome.clone()).unwrap_or_default();
        }
    }
}

impl Turn {
    pub(super) fn connection(&self) -> Result<&Connection> {
        self.batch.open()
    }

    pub(super) async fn commit(mut self) -> Result<()> {
        self.done = true;
        self.batch.control("RELEASE turn")?;
        let (sender, committed) = oneshot::channel();
        self.batch.waiting.push(sender);
        drop(self);
        committed.await.unwrap_or(Err(Error::Abandoned))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if !self.done && self.batch.control("ROLLBACK TO turn").is_ok() {
            self.batch.control("RELEASE turn").unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join3;
    use rusqlite::params;
    use tempfile::TempDir;

    use crate::store::{Result, Store, Tx};

    async fn store() -> (Store, TempDir) {
        let folder = TempDir::new().unwrap();
        let store = Store::open(&folder.path().join("test.db")).await;
        (store.unwrap(), folder)
    }

    async fn begin(store: &Store, name: &str) -> Tx {
        let mut tx = store.write().await.unwrap();
        tx.put_setting(name, "").unwrap();
        tx
    }

    async fn put(store: &Store, name: &str) -> Result<()> {
        begin(store, name).await.commit().await
    }

    async fn stored(store: &Store) -> Vec<String> {
        let mut tx = store.read().await.unwrap();
        let names = tx.all("SELECT name FROM settings ORDER BY name", params![]);
        names.unwrap()
    }

    #[tokio::test]
    async fn a_write_that_is_dropped_undoes_no_other_of_its_batch() {
        let (store, _folder) = store().await;
        let dropped = async {
            let mut tx = begin(&store, "b").await;
            assert!(tx.setting("a").unwrap().is_some());
            assert!(stored(&store).await.is_empty(), "a is not on the disk yet");
        };
        let (first, (), last) = join3(put(&store, "a"), dropped, put(&store, "c")).await;
        assert!(first.is_ok() && last.is_ok());
        assert_eq!(stored(&store).await, ["a", "c"]);
    }

    #[tokio::test]
    async fn when_sqlite_undoes_a_batch_none_of_its_writes_reports_success() {
        let (store, _folder) = store().await;
        let fatal = async {
            let mut tx = begin(&store, "b").await;
            let clash = "INSERT OR ROLLBACK INTO settings VALUES ('a', '')";
            assert!(tx.run(clash, params![]).is_err());
            assert!(tx.put_setting("alone", "").is_err());
            tx.commit().await
        };
        let (first, second, next) = join3(put(&store, "a"), fatal, put(&store, "c")).await;
        assert!(first.is_err() && second.is_err() && next.is_ok());
        assert_eq!(stored(&store).await, ["c"]);
    }
}
