//! Whom to mail, what, and when. How a mail looks and travels is `post`'s business.
//!
//! A write puts a small reference into the outbox (`queue`). When that falls due, `gather` finds
//! what goes with it, and `draft` and `bulletin` read the game as that player may then see it. Each mail
//! carries a `token`, by which `replies` knows an answer to it, and `sent` keeps what it said. `reach` says whom mail
//! does not get to.

pub(in crate::service) mod address;
mod bounces;
mod bulletin;
mod confirmation;
mod draft;
mod gather;
mod incoming;
pub(in crate::service) mod invitations;
mod mailbox;
pub(in crate::service) mod queue;
mod quota;
pub(in crate::service) mod reach;
mod replies;
mod sent;
mod sign_in;
pub(in crate::service) mod token;

pub use address::Address;
pub use bulletin::{Bulletin, Meanwhile};
pub use confirmation::{Confirmation, ConfirmationMail, Unconfirmed};
pub use draft::{Mail, Matter};
pub use incoming::Incoming;
pub use invitations::FailedInvitation;
pub use mailbox::MailSettings;
pub use reach::Unreachable;
pub use replies::{ReplyContext, StandsFor};
pub use sent::SentMail;
pub use sign_in::SIGN_IN_MINUTES;
pub use token::{MailToken, Subject};

pub use crate::store::Preference;
