//! The one task that stores games' changes. Those that arrive together share a transaction.
//!
//! A lone write is committed at once, and a busy server syncs the disk once for all who were waiting.

use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot, watch};

use super::game::notice::Notice;
use super::messages::forum_queue::queue_posts;
use super::messages::mail::queue::queue_mail;
use crate::store;
use crate::store::{Changes, Error as StoreError, Store, Tx};

/// A batch takes no more changes once it has so many rows, so that no commit is long.
const BATCH_ROWS: usize = 512;

/// The sending end of the queue.
#[derive(Clone)]
pub struct Writer {
    jobs: mpsc::UnboundedSender<WriteJob>,
    last_commit: watch::Receiver<Instant>,
}

/// It needs no bound: a game's lock lets one job of that game wait.
pub struct WriteQueue {
    jobs: mpsc::UnboundedReceiver<WriteJob>,
    last_commit: watch::Sender<Instant>,
}

/// With no changes, it is a probe.
type WriteJob = (Option<Changes<Notice>>, oneshot::Sender<store::Result<()>>);

impl Writer {
    pub fn new() -> (Self, WriteQueue) {
        let (jobs, waiting) = mpsc::unbounded_channel();
        let (committed, last_commit) = watch::channel(Instant::now());
        (
            Self { jobs, last_commit },
            WriteQueue {
                jobs: waiting,
                last_commit: committed,
            },
        )
    }

    /// Returns once the changes are on the disk.
    pub async fn commit(&self, changes: Changes<Notice>) -> store::Result<()> {
        self.submit(Some(changes)).await
    }

    /// Takes the way that changes take, and writes nothing.
    pub async fn probe(&self) -> store::Result<()> {
        self.submit(None).await
    }

    pub fn since_last_commit(&self) -> Duration {
        self.last_commit.borrow().elapsed()
    }

    async fn submit(&self, changes: Option<Changes<Notice>>) -> store::Result<()> {
        let (reply, outcome) = oneshot::channel();
        self.jobs
            .send((changes, reply))
            .map_err(|_| StoreError::Abandoned)?;
        outcome.await.unwrap_or(Err(StoreError::Abandoned))
    }
}

impl WriteQueue {
    /// Ends when the last [`Writer`] is dropped.
    pub async fn drain(mut self, store: Store) {
        while let Some(first) = self.jobs.recv().await {
            // Whatever arrives during the wait for the write lock joins the batch.
            let tx = store.write().await;
            let (mut batch, mut replies, mut probes) = (Vec::new(), Vec::new(), Vec::new());
            let (mut next, mut rows) = (Some(first), 0);
            while let Some((changes, reply)) = next {
                match changes {
                    Some(changes) => {
                        rows += changes.rows();
                        batch.push(changes);
                        replies.push(reply);
                    }
                    None => probes.push(reply),
                }
                next = (rows < BATCH_ROWS)
                    .then(|| self.jobs.try_recv().ok())
                    .flatten();
            }
            let began = tx.as_ref().map(|_| ()).map_err(StoreError::clone);
            let outcome = self.commit(tx, &batch).await;
            // One game's conflict or fault must not fail the others.
            let singly = began.is_ok() && outcome.is_err() && batch.len() > 1;
            for (changes, reply) in batch.chunks(1).zip(replies) {
                let outcome = match singly {
                    true => self.commit(store.write().await, changes).await,
                    false => outcome.clone(),
                };
                // Its caller may have gone.
                reply.send(outcome).unwrap_or_default();
            }
            for probe in probes {
                probe.send(began.clone()).unwrap_or_default();
            }
        }
    }

    async fn commit(&self, tx: store::Result<Tx>, batch: &[Changes<Notice>]) -> store::Result<()> {
        let mut tx = tx?;
        save(&mut tx, batch).await?;
        tx.commit().await?;
        self.last_commit.send_replace(Instant::now());
        Ok(())
    }
}

/// Stores changes, and queues the mail and the forum posts for their notices. Mailboxes and forums
/// are read here, within the transaction, so no decision depends on them.
pub async fn save(tx: &mut Tx, batch: &[Changes<Notice>]) -> store::Result<()> {
    tx.store_changes(batch).await?;
    queue_posts(tx, batch).await?;
    queue_mail(tx, batch).await
}

#[cfg(test)]
mod tests {
    use futures_util::future::join3;

    use super::*;
    use crate::games;
    use crate::service::{Caller, Clock, IdempotencyKey, NewGame, Service};

    /// Changes that give a new game a title.
    async fn titled(service: &Service, title: &str) -> Changes<Notice> {
        let new = NewGame {
            game: games::ALL[0].about.id.to_owned(),
            title: "old".to_owned(),
            ..NewGame::default()
        };
        let host = service
            .host(&Caller::stranger(), &new, &IdempotencyKey::Unmarked)
            .await
            .unwrap();
        let mut record = service.current(host.game()).await.unwrap().record.clone();
        record.title = title.to_owned();
        Changes::none(record, service.now())
    }

    #[tokio::test]
    async fn a_conflict_or_a_fault_fails_no_other_write_of_its_batch_and_leaves_nothing() {
        let folder = tempfile::TempDir::new().unwrap();
        let service = Service::open(folder.path(), Clock::default())
            .await
            .unwrap();
        let (sound, mut stale, mut faulty) = (
            titled(&service, "sound").await,
            titled(&service, "stale").await,
            titled(&service, "faulty").await,
        );
        stale.game.revision -= 1;
        let nobody = crate::store::ModeratorRecord {
            player: crate::store::PlayerId::PENDING,
            name: String::new(),
        };
        faulty
            .writes
            .push(crate::store::RowChange::Moderator(nobody));
        let ids = [&sound, &stale, &faulty].map(|changes| changes.game.id.clone());
        let commit = |changes| service.writer.commit(changes);
        let outcomes = join3(commit(faulty), commit(sound), commit(stale)).await;
        assert!(matches!(
            outcomes,
            (
                Err(StoreError::Sqlite(_)),
                Ok(()),
                Err(StoreError::Conflict)
            )
        ));
        for (id, title) in ids.iter().zip(["sound", "old", "old"]) {
            assert_eq!(service.current(id).await.unwrap().record.title, title);
        }
    }
}
