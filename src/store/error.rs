//! Why the database could not be used.

use std::sync::Arc;

use rusqlite::ffi;

/// For the operator. It is `Clone`, since writes that share a commit share its failure.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("the disk is full, or takes no more writes")]
    Full,
    #[error(
        "the database was written by a newer Chancery: its format is version {found}, and this \
         program knows up to {known}. Upgrade Chancery, or restore a backup from before the upgrade"
    )]
    Newer { found: u32, known: u32 },
    #[error("it is not a Chancery database")]
    Foreign,
    #[error("the database is damaged: {0}")]
    Corrupt(String),
    /// With the sign that there once was one.
    #[error("the database is missing, though {0}")]
    Missing(String),
    /// With what the backup holds that the database does not.
    #[error("the backup that is there holds {0}. Move it away, or name another file")]
    Irreplaceable(&'static str),
    #[error("the copy would use the room that is kept for orders. Free some, or use another disk")]
    NoRoomForCopy,
    /// The parser's own message is left out, since it could quote a secret into the log.
    #[error("column {column} is unreadable")]
    Unreadable { column: String },
    #[error("{0} is stuck, so no order is being stored")]
    Stuck(&'static str),
    #[error("the transaction was abandoned")]
    Abandoned,
    #[error(transparent)]
    Sqlite(Arc<rusqlite::Error>),
    #[error(transparent)]
    File(Arc<std::io::Error>),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        // A quota shows as a failed write.
        match error.sqlite_error().map(|error| error.extended_code.get()) {
            Some(ffi::SQLITE_FULL | ffi::SQLITE_IOERR_WRITE | ffi::SQLITE_IOERR_SHMSIZE) => {
                Self::Full
            }
            Some(ffi::SQLITE_NOTADB) => Self::Foreign,
            Some(ffi::SQLITE_CORRUPT) => Self::Corrupt(error.to_string()),
            _ => Self::Sqlite(Arc::new(error)),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::File(Arc::new(error))
    }
}
