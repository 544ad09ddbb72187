//! Whether an order would be stored now. An empty write takes the way that orders take.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::{Error, Result, Store, integrity};

/// Writes are stuck when none has been committed for this long while one was waiting.
const PATIENCE: Duration = Duration::from_secs(4);
/// One probe answers everyone for this long, so that asking is no load.
const FRESH: Duration = Duration::from_secs(1);

/// The latest probe. No other is sent while it is under way.
#[derive(Default)]
pub(super) struct Health(Mutex<Option<Probe>>);

#[derive(Clone)]
struct Probe {
    sent: Instant,
    stage: watch::Receiver<Stage>,
}

#[derive(Clone)]
enum Stage {
    WaitsForThread,
    WaitsForWriter,
    Done(Result<()>),
}

impl Stage {
    fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }
}

impl Store {
    /// Answers within a few seconds, whatever is stuck.
    pub async fn health(&self) -> Result<()> {
        let Probe { sent, mut stage } = self.latest_probe();
        drop(timeout_at(sent + PATIENCE, stage.wait_for(Stage::is_done)).await);
        let stage = stage.borrow().clone();
        match stage {
            Stage::Done(outcome) => outcome,
            // A long queue is no fault while it moves.
            Stage::WaitsForWriter if self.writer.since_last_commit() < PATIENCE => Ok(()),
            Stage::WaitsForWriter => Err(Error::Stuck("the database's writer")),
            Stage::WaitsForThread => Err(Error::Stuck("the thread for orders")),
        }
    }

    fn latest_probe(&self) -> Probe {
        let mut latest = self.health.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|probe| probe.sent.elapsed() > FRESH && probe.stage.borrow().is_done());
        latest.get_or_insert_with(|| self.send_probe()).clone()
    }

    fn send_probe(&self) -> Probe {
        let (report, stage) = watch::channel(Stage::WaitsForThread);
        let (store, reached, lane) = (self.clone(), report.clone(), self.lane.clone());
        let write = async move {
            reached.send_replace(Stage::WaitsForWriter);
            // SQLite would go on from its cache, with a file that is gone.
            integrity::length(store.readers.file())?;
            store.read().await?.setting("")?;
            store.write().await?.commit().await
        };
        tokio::spawn(async move {
            report.send_replace(Stage::Done(lane.run(write).await.flatten()));
        });
        let sent = Instant::now();
        Probe { sent, stage }
    }
}
