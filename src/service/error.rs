//! Why the service did not do what was asked. Whatever the cause, nothing was changed.

use jiff::SignedDuration;

use super::discrepancy::Discrepancy;
use super::durations::in_words;
use crate::engine::Refusal;
use crate::store;
use crate::store::GameId;

pub type Result<T> = std::result::Result<T, Error>;

/// Each reads as a sentence that can be shown to the caller.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unreadable(String),
    #[error("You are not signed in, or your key is no longer good.")]
    SignedOut,
    #[error("{0}")]
    Forbidden(&'static str),
    /// The caller is kept out: for want of the host key or an invitation, or by a block or a bar.
    #[error("{0}")]
    Closed(&'static str),
    #[error("There is no such {0}.")]
    NotFound(&'static str),
    /// The request was made for a state of things that has passed.
    #[error("{0}")]
    Stale(String),
    #[error("{0}")]
    TooLarge(String),
    /// The server keeps what room it has left for orders.
    #[error("{0}")]
    NoRoom(String),
    #[error("{excess}. Try again in {}.", in_words(*.wait))]
    TooOften {
        excess: String,
        wait: SignedDuration,
    },
    /// Against the game's rules, or the service's.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("This game's record is damaged. The server's log tells its operator more.")]
    Damaged { game: GameId, cause: String },
    #[error("{}", in_plain_words(.0))]
    Store(#[from] store::Error),
}

fn in_plain_words(error: &store::Error) -> &'static str {
    match error {
        store::Error::Full => {
            "The server's disk is full, so nothing was changed. Tell its operator, and send this \
             again when there is room."
        }
        store::Error::Stuck(_) => "The server is stuck, and stores no orders. Its log tells more.",
        _ => "The database could not be used, and nothing was changed. Try again in a moment.",
    }
}

impl Error {
    /// `reason` is a sentence without its full stop.
    pub fn refused(reason: impl Into<String>) -> Self {
        Refusal::new(reason).into()
    }

    /// The wait is rounded up to whole seconds.
    pub(in crate::service) fn too_often(excess: impl Into<String>, wait: SignedDuration) -> Self {
        Self::TooOften {
            excess: excess.into(),
            wait: SignedDuration::from_secs(wait.as_secs() + i64::from(wait.subsec_nanos() > 0)),
        }
    }

    pub(in crate::service) fn damaged(game: &GameId, cause: impl ToString) -> Self {
        Self::Damaged {
            game: game.clone(),
            cause: cause.to_string(),
        }
    }

    /// A column that cannot be read is one game's damage, and not the whole database's.
    pub(in crate::service) fn reading(game: &GameId) -> impl Fn(store::Error) -> Self + Copy {
        move |error| match error {
            store::Error::Unreadable { .. } => Self::damaged(game, error),
            other => Self::Store(other),
        }
    }

    pub(in crate::service) fn replaying(game: &GameId, found: Discrepancy) -> Self {
        match found {
            // A refusal's words could hold a secret.
            Discrepancy::Illegal(entry, _) => {
                Self::damaged(game, format!("entry {entry} is against the rules"))
            }
            other => Self::damaged(game, other),
        }
    }

    /// With the cause that a caller is not shown.
    pub fn for_operator(&self) -> String {
        match self {
            Self::Damaged { game, cause } => format!("game {game} is damaged: {cause}"),
            Self::Store(cause) => cause.to_string(),
            other => other.to_string(),
        }
    }

    /// Tells the operator of a fault that is the server's and not the caller's.
    pub fn log(&self) {
        match self {
            Self::Damaged { game, cause } => tracing::error!(%game, cause, "a game is damaged"),
            Self::Store(cause) => tracing::error!(%cause, "the database failed"),
            _ => {}
        }
    }
}

/// One damaged game must not take a list of games down with it.
pub fn unless_damaged<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(damaged @ Error::Damaged { .. }) => {
            damaged.log();
            Ok(None)
        }
        other => other.map(Some),
    }
}

pub const NO_SEAT: &str = "You have no seat in this game.";
