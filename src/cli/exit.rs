//! Exit statuses.

/// How a command ended. A worse ending is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// It did its work, and the answer is no.
    Failure = 1,
    /// It could not read what it was given.
    Unreadable = 2,
    /// `EX_DATAERR`. This and the next two are for a mail server, from `sysexits.h`.
    BadMail = 65,
    /// `EX_NOUSER`.
    NoSuchAddress = 67,
    /// `EX_TEMPFAIL`.
    TryAgain = 75,
}
