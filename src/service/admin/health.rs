//! The health check: an empty write goes through the writer, as an order would.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use crate::service::writer::Writer;
use crate::store;
use crate::store::{Error as StoreError, Store};

/// Writes are stuck when none has been committed for this long while one was waiting.
const PATIENCE: Duration = Duration::from_secs(4);
/// One probe answers everyone for this long, so that asking is no load.
const FRESH: Duration = Duration::from_secs(1);

/// The latest probe. No other is sent while it is under way.
#[derive(Default)]
pub struct Health(Mutex<Option<Probe>>);

#[derive(Clone)]
struct Probe {
    sent: Instant,
    outcome: watch::Receiver<Option<store::Result<()>>>,
}

impl Health {
    /// Answers within a few seconds, whatever is stuck.
    pub async fn check(&self, store: &Store, writer: &Writer) -> store::Result<()> {
        let Probe { sent, mut outcome } = self.latest_probe(store, writer);
        drop(timeout_at(sent + PATIENCE, outcome.wait_for(Option::is_some)).await);
        let outcome = outcome.borrow().clone();
        match outcome {
            Some(outcome) => outcome,
            // A long queue is no fault while it moves.
            None if writer.since_last_commit() < PATIENCE => Ok(()),
            None => Err(StoreError::Stuck("the database's writer")),
        }
    }

    fn latest_probe(&self, store: &Store, writer: &Writer) -> Probe {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|probe| probe.sent.elapsed() > FRESH && probe.outcome.borrow().is_some());
        latest
            .get_or_insert_with(|| send_probe(store.clone(), writer.clone()))
            .clone()
    }
}

fn send_probe(store: Store, writer: Writer) -> Probe {
    let (report, outcome) = watch::channel(None);
    tokio::spawn(async move {
        let probed = async {
            store.confirm_readable().await?;
            writer.probe().await
        };
        report.send_replace(Some(probed.await));
    });
    Probe {
        sent: Instant::now(),
        outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_stuck_writer_task_is_noticed_though_the_database_is_free() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = Store::open(&folder.path().join("test.db")).await.unwrap();
        let (health, (writer, queue)) = (Health::default(), Writer::new());
        assert!(matches!(
            health.check(&store, &writer).await,
            Err(StoreError::Stuck(_))
        ));
        tokio::spawn(queue.drain(store.clone()));
        writer.probe().await.unwrap();
        health.check(&store, &writer).await.unwrap();
    }
}
