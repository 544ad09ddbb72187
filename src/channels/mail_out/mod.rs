//! Mail out. The service says what to send, and this says it and sends it.
//!
//! The [`Worker`] takes each mail that is due through `wording` (what it says, as `blocks`),
//! `text` and `html` (how that looks), `message` (MIME and headers), `dkim` and a [`Transport`].

mod asking;
mod blame;
mod blocks;
mod bulletin;
mod dkim;
mod hello;
mod html;
mod message;
mod sender;
mod smtp;
mod smtp_url;
mod text;
mod transport;
mod wording;
mod worker;

pub(super) use blame::senders_fault;
pub use dkim::Dkim;
pub use hello::Hello;
pub(super) use html::MAP_ID;
pub use sender::{ReplyAddress, Sender};
pub use smtp::Smtp;
pub use smtp_url::SmtpUrl;
pub use transport::{Failure, Transport};
pub use worker::Worker;
