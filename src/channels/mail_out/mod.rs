//! Outgoing mail. Calls the service's outbox, `render` and an SMTP server.
//!
//! The [`MailWorker`] takes each mail that is due through `wording` (what it says, as `blocks`),
//! `text` and `html` (how that looks), `message` (MIME and headers), `dkim` and a [`Transport`].

mod blocks;
mod dkim;
mod encoded;
mod error;
mod game_mail;
mod hello;
mod html;
mod message;
mod prompts;
mod rejection;
mod sender;
mod smtp;
mod smtp_url;
mod subject;
mod text;
mod transport;
mod wording;
mod worker;

pub use dkim::Dkim;
pub use hello::EhloName;
pub(super) use html::MAP_ID;
pub(super) use rejection::senders_fault;
pub use sender::{MailSender, ReplyAddress};
pub use smtp::Smtp;
pub use smtp_url::SmtpUrl;
pub use transport::Transport;
pub use worker::MailWorker;

pub(crate) use error::SendError;
