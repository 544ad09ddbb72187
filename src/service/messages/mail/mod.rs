//! Whom to mail, what, and when. Calls the store; `channels` formats, sends and parses the mail.
//!
//! A write puts a small reference into the outbox (`queue`). When that falls due, `batch` finds what
//! goes with it, and `draft` and `game_mail` read the game as that player may then see it. Each mail
//! carries a `token`, by which `replies` recognises an answer to it, and `sent` keeps its text.
//! `reachability` says whom mail does not get to.

pub(in crate::service) mod address;
mod batch;
mod bounces;
mod confirmation;
mod draft;
mod game_mail;
mod incoming;
pub(in crate::service) mod invitations;
mod mailbox;
pub(in crate::service) mod queue;
mod quota;
pub(in crate::service) mod reachability;
mod replies;
mod sent;
mod sign_in;
pub(in crate::service) mod token;

pub use address::MailAddress;
pub use confirmation::{Confirmation, ConfirmationMail, Unconfirmed};
pub use draft::{MailContent, OutgoingMail};
pub use game_mail::{GameMail, Recap};
pub use incoming::AdmittedMail;
pub use invitations::FailedInvitation;
pub use mailbox::MailSettings;
pub use reachability::Unreachable;
pub use replies::{ReplyContext, ReplyTarget};
pub use sent::SentMail;
pub use sign_in::SIGN_IN_MINUTES;
pub use token::{MailToken, ReplyKind};

pub use crate::store::Preference;
