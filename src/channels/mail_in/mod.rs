//! Incoming mail, from a pipe or an IMAP mailbox. Calls the service.
//!
//! `receive` is the entry point. `mail` decodes MIME, `quotes` and `signature` leave the sender's
//! `own_text`, and `parse` turns that into a `request`; all of that is pure. `handler` has the service
//! carry it out, and `answer` words the one mail that is sent back.

mod answer;
mod classifier;
mod command;
mod extract_orders;
mod files;
mod flowed;
mod handler;
mod html;
mod imap;
mod imap_url;
mod letter_reply;
mod mail;
mod order_line;
mod outcome;
mod own_text;
mod parse;
mod phrases;
mod pictures;
mod quotes;
mod receive;
mod replied_to;
mod request;
mod request_parser;
mod signature;
mod small_talk;

pub use imap::ImapMailbox;
pub use imap_url::ImapUrl;
pub use mail::{MAX_MAIL_BYTES, Mail, SenderKind};
pub use outcome::MailOutcome;
pub use parse::parse_request;
pub use receive::receive;
pub use replied_to::RepliedTo;
pub use request::{ParsedRequest, Request};
