//! The one task that stores games' changes. Those that arrive together share a transaction.
//!
//! A lone write is committed at once, and a busy server syncs the disk once for all who were waiting.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use tokio::runtime;
use tokio::sync::{mpsc, oneshot, watch};

use super::game::notice::Notice;
use super::messages::forum_queue::queue_posts;
use super::messages::subscribers::queue_for_subscribers;
use super::people::ratings::update_ratings;
use crate::store;
use crate::store::{Changes, Error as StoreError, Look, Store, Tx};

/// A batch takes no more changes once it has so many rows, so that no commit is long.
const BATCH_ROWS: usize = 512;

/// The sending end of the queue.
#[derive(Clone)]
pub struct Writer {
    jobs: mpsc::UnboundedSender<WriteJob>,
    last_commit: watch::Receiver<Instant>,
}

/// It needs no bound: each job has a request waiting for it, and a game's lock lets one change wait.
pub struct WriteQueue {
    jobs: mpsc::UnboundedReceiver<WriteJob>,
    last_commit: watch::Sender<Instant>,
}

type WriteJob = (Write, Reply);
type Reply = oneshot::Sender<store::Result<()>>;

enum Write {
    Changes(Box<Changes<Notice>>),
    Look(Look),
    Probe,
}

/// The jobs that share one transaction.
#[derive(Default)]
struct Batch {
    changes: Vec<Changes<Notice>>,
    /// One for each of `changes`.
    replies: Vec<Reply>,
    looks: Vec<Look>,
    /// For the looks and the probes.
    other_replies: Vec<Reply>,
    rows: usize,
}

impl Writer {
    /// On a thread of its own. A commit is a dozen exchanges with SQLite, and on a busy server each
    /// would otherwise wait its turn behind requests.
    pub fn start(store: Store) -> std::io::Result<Self> {
        let (writer, queue) = Self::new();
        let runtime = runtime::Builder::new_current_thread()
            .enable_time()
            .build()?;
        let thread = std::thread::Builder::new().name("writer".to_owned());
        thread.spawn(move || runtime.block_on(queue.drain(store)))?;
        Ok(writer)
    }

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
        self.submit(Write::Changes(Box::new(changes))).await
    }

    pub async fn note_look(&self, look: Look) -> store::Result<()> {
        self.submit(Write::Look(look)).await
    }

    /// Takes the way that changes take, and writes nothing.
    pub async fn probe(&self) -> store::Result<()> {
        self.submit(Write::Probe).await
    }

    pub fn since_last_commit(&self) -> Duration {
        self.last_commit.borrow().elapsed()
    }

    async fn submit(&self, write: Write) -> store::Result<()> {
        let (reply, outcome) = oneshot::channel();
        self.jobs
            .send((write, reply))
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
            let batch = self.batch_from(first);
            let began = tx.is_ok();
            match self.commit(tx, &batch.looks, &batch.changes).await {
                Err(_) if began && batch.jobs() > 1 => self.commit_singly(&store, batch).await,
                outcome => answer(
                    batch.replies.into_iter().chain(batch.other_replies),
                    &outcome,
                ),
            }
        }
    }

    /// One game's conflict or fault must not fail the others.
    async fn commit_singly(&self, store: &Store, batch: Batch) {
        let outcome = self.commit(store.write().await, &batch.looks, &[]).await;
        answer(batch.other_replies, &outcome);
        for (changes, reply) in batch.changes.chunks(1).zip(batch.replies) {
            answer(
                [reply],
                &self.commit(store.write().await, &[], changes).await,
            );
        }
    }

    fn batch_from(&mut self, first: WriteJob) -> Batch {
        let mut batch = Batch::default();
        batch.add(first);
        while batch.rows < BATCH_ROWS
            && let Ok(job) = self.jobs.try_recv()
        {
            batch.add(job);
        }
        batch
    }

    async fn commit(
        &self,
        tx: store::Result<Tx>,
        looks: &[Look],
        batch: &[Changes<Notice>],
    ) -> store::Result<()> {
        let mut tx = tx?;
        // An order makes old news of what its seat has seen, so the looks go first.
        tx.note_looks(looks).await?;
        save(&mut tx, batch).await?;
        tx.commit().await?;
        self.last_commit.send_replace(Instant::now());
        Ok(())
    }
}

impl Batch {
    fn add(&mut self, (write, reply): WriteJob) {
        match write {
            Write::Changes(changes) => {
                self.rows += changes.rows();
                self.changes.push(*changes);
                self.replies.push(reply);
            }
            Write::Look(look) => {
                self.rows += 1;
                self.looks.push(look);
                self.other_replies.push(reply);
            }
            Write::Probe => self.other_replies.push(reply),
        }
    }

    fn jobs(&self) -> usize {
        self.replies.len() + self.other_replies.len()
    }
}

fn answer(replies: impl IntoIterator<Item = Reply>, outcome: &store::Result<()>) {
    for reply in replies {
        // Its caller may have gone.
        reply.send(outcome.clone()).unwrap_or_default();
    }
}

/// Stores changes, moves ratings, and queues what carries the notices. Ratings, mailboxes and forums
/// are read here, within the transaction, so no decision depends on them.
pub async fn save(tx: &mut Tx, batch: &[Changes<Notice>]) -> store::Result<()> {
    tx.store_changes(batch).await?;
    update_ratings(tx, batch).await?;
    queue_posts(tx, batch).await?;
    queue_for_subscribers(tx, batch).await
}
