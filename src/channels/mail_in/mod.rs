//! Mail that comes in, by a pipe or from an IMAP mailbox.
//!
//! `mail` decodes it, and `quotes` and `signature` find what was `own_text`. `request` says what that
//! asks for, by way of `command`, `extract_orders` or `letter_reply`, and `pictures` which of those were meant;
//! all of that is pure. `handler` has the service do it, with one of the `files`, and `answer` words
//! the one answer.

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
mod own_text;
mod phrases;
mod pictures;
mod quotes;
mod request;
mod signature;
mod small_talk;

use std::fmt;

pub use imap::ImapMailbox;
pub use imap_url::ImapUrl;
pub use mail::{MAX_MAIL_BYTES, Mail, SenderKind};
pub use request::{ParsedRequest, RepliedTo, Request, parse_request};

use crate::channels::mail_out::senders_fault;
use crate::service::mail::{MailToken, ReplyContext};
use crate::service::{Result, Service};

/// How many of a mail's tokens are looked up.
const MOST_TOKENS: usize = 50;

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

/// Deals with one mail. After an error nothing is lost by delivering it again.
pub async fn receive(
    service: &Service,
    raw: &[u8],
    recipient: Option<&str>,
) -> Result<MailOutcome> {
    if raw.len() > MAX_MAIL_BYTES {
        return Ok(MailOutcome::TooLarge);
    }
    let Some(mail) = Mail::parse(raw) else {
        return Ok(MailOutcome::Unreadable);
    };
    match (mail.origin(), identify(service, &mail, recipient).await?) {
        (SenderKind::Person, None) => Ok(MailOutcome::Unaddressed),
        (SenderKind::Person, Some(context)) => {
            match service.admit_mail(context, mail.fingerprint()).await? {
                Some(incoming) => handler::handle(service, &mail, &incoming).await,
                None => Ok(MailOutcome::Repeated),
            }
        }
        (SenderKind::Bounce, _) => note_bounce(service, &mail, recipient).await,
        (SenderKind::Robot, _) => Ok(MailOutcome::Automatic),
    }
}

async fn note_bounce(
    service: &Service,
    mail: &Mail<'_>,
    recipient: Option<&str>,
) -> Result<MailOutcome> {
    let status = mail.delivery_status();
    let fault = senders_fault(&status);
    for token in tokens(mail, recipient) {
        if service.note_bounce(&token, fault.is_some()).await? {
            if let Some(code) = fault {
                tracing::warn!("a mail came back with {code}, which is about its sender");
            }
            break;
        }
    }
    Ok(MailOutcome::Automatic)
}

/// Tells a player that their mail is too large, where no mail server will bounce it.
async fn reject_too_large(service: &Service, beginning: &[u8]) -> Result<MailOutcome> {
    if let Some(mail) = Mail::parse(beginning)
        && mail.origin() == SenderKind::Person
        && let Some(context) = identify(service, &mail, None).await?
        && let Some(incoming) = service.admit_mail(context, mail.fingerprint()).await?
        && incoming.room(false) > 0
    {
        (service.close_mail(&incoming, false, mail.id(), &answer::too_large())).await?;
    }
    Ok(MailOutcome::TooLarge)
}

/// What the surest of the mail's tokens stands for. The From line is never asked.
async fn identify(
    service: &Service,
    mail: &Mail<'_>,
    recipient: Option<&str>,
) -> Result<Option<ReplyContext>> {
    for token in &tokens(mail, recipient) {
        if let Some(context) = service.reply_context(token).await? {
            return Ok(Some(context));
        }
    }
    Ok(None)
}

/// The surest first.
fn tokens(mail: &Mail<'_>, recipient: Option<&str>) -> Vec<MailToken> {
    let clues = recipient.into_iter().chain(mail.clues());
    clues
        .flat_map(MailToken::find_in)
        .take(MOST_TOKENS)
        .collect()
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
