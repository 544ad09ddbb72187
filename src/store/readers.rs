//! The connections that read, opened as they are needed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OpenFlags};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::tx::control;
use super::{Error, Result, connect};

/// Each has a page cache of 2 MB.
const MOST: u32 = 8;

pub(super) struct Readers {
    file: PathBuf,
    idle: Mutex<Vec<Connection>>,
    permits: Arc<Semaphore>,
}

/// A connection within a transaction. Dropping it ends that, and gives the connection back.
pub struct Loan {
    connection: Option<Connection>,
    readers: Arc<Readers>,
    _permit: OwnedSemaphorePermit,
}

impl Readers {
    pub fn new(file: PathBuf) -> Self {
        Self {
            file,
            idle: Mutex::default(),
            permits: Arc::new(Semaphore::new(MOST as usize)),
        }
    }

    pub async fn lend(self: &Arc<Self>) -> Result<Loan> {
        let permit = Arc::clone(&self.permits).acquire_owned().await;
        let permit = permit.map_err(|_| Error::Abandoned)?;
        let idle = self.idle().pop();
        let connection = idle.map_or_else(|| self.connect(), Ok)?;
        control(&connection, "BEGIN")?;
        Ok(Loan {
            connection: Some(connection),
            readers: Arc::clone(self),
            _permit: permit,
        })
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    pub fn connect(&self) -> Result<Connection> {
        connect(&self.file, OpenFlags::SQLITE_OPEN_READ_ONLY)
    }

    /// Waits for every loan to end.
    pub async fn close(&self) {
        let _all = self.permits.acquire_many(MOST).await;
        self.permits.close();
        self.idle().clear();
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Connection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loan {
    pub(super) fn connection(&self) -> Result<&Connection> {
        self.connection.as_ref().ok_or(Error::Abandoned)
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        let sound = |connection: &Connection| control(connection, "ROLLBACK").is_ok();
        let returned = self.connection.take().filter(sound);
        self.readers.idle().extend(returned);
    }
}
