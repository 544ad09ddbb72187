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
pub use sent::SentMail;
pub use token::MailToken;

pub(crate) use crate::store::Preference;
pub(crate) use confirmation::{Confirmation, ConfirmationMail};
pub(crate) use draft::{MailContent, OutgoingMail};
pub(crate) use game_mail::{GameMail, Recap};
pub(crate) use incoming::AdmittedMail;
pub(crate) use mailbox::MailSettings;
pub(crate) use reachability::Unreachable;
pub(crate) use replies::{ReplyContext, ReplyTarget};
pub(crate) use sign_in::SIGN_IN_MINUTES;
pub(crate) use token::ReplyKind;
