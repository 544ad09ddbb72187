//! Why the database could not be used.

use std::sync::Arc;

use sqlx::migrate::MigrateError;

pub type Result<T> = std::result::Result<T, Error>;

// From sqlite.org/rescode.html.
const CORRUPT: i32 = 11;
const FULL: i32 = 13;
const NOT_A_DATABASE: i32 = 26;
const WRITE_FAILED: i32 = 778;
const SHARED_MEMORY_FULL: i32 = 4874;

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
    /// What a write was decided on has changed, so it must be decided again.
    #[error("another write came first")]
    Conflict,
    #[error("the transaction was abandoned")]
    Abandoned,
    #[error(transparent)]
    Sqlite(Arc<sqlx::Error>),
    #[error(transparent)]
    File(Arc<std::io::Error>),
}

impl Error {
    pub(crate) fn conflict_unless(holds: bool) -> Result<()> {
        holds.then_some(()).ok_or(Self::Conflict)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        if let sqlx::Error::ColumnDecode { index, .. } = &error {
            let column = index.trim_matches('"').to_owned();
            return Self::Unreadable { column };
        }
        let failure = error.as_database_error();
        match failure.and_then(|it| Some((it.code()?.parse().ok()?, it.message()))) {
            // A quota shows as a failed write.
            Some((FULL | WRITE_FAILED | SHARED_MEMORY_FULL, _)) => Self::Full,
            Some((NOT_A_DATABASE, _)) => Self::Foreign,
            Some((CORRUPT, message)) => Self::Corrupt(message.to_owned()),
            _ => Self::Sqlite(Arc::new(error)),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => cause.into(),
            other => sqlx::Error::from(other).into(),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::File(Arc::new(error))
    }
}
