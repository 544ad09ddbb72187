//! What became of a mail that came in.

use std::fmt;

use super::mail::MAX_MAIL_BYTES;

/// What became of a mail. Whichever it is, the mail need not be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MailOutcome {
    /// Whether or not what it asked for could be done.
    Answered,
    Repeated,
    Automatic,
    /// Its player has had too many answers in this hour.
    Excessive,
    /// It has no token that is still good.
    Unaddressed,
    TooLarge,
    Unreadable,
}

/// For a log, or for a mail server's bounce.
impl fmt::Display for MailOutcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let most = MAX_MAIL_BYTES >> 20;
        match self {
            Self::Answered => f.write_str("The mail was read and answered."),
            Self::Repeated => f.write_str("The mail had already been answered."),
            Self::Automatic => f.write_str("The mail was automatic, and was ignored."),
            Self::Excessive => f.write_str("The mail was one too many in an hour, and was ignored."),
            Self::Unaddressed => f.write_str(
                "The mail has no reply code that is still good. Reply to the latest mail from your game.",
            ),
            Self::TooLarge => write!(f, "The mail is over {most} MiB, and was not read."),
            Self::Unreadable => f.write_str("The mail is empty, malformed or in too many parts."),
        }
    }
}
