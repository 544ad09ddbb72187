//! Takes one mail in: finds its player by its token, and tells a reply from a bounce or a robot.

use super::mail::{MAX_MAIL_BYTES, Mail, SenderKind};
use super::outcome::MailOutcome;
use super::{answer, handler};
use crate::channels::mail_out::senders_fault;
use crate::service::mail::{MailToken, ReplyContext};
use crate::service::{Result, Service};

/// How many of a mail's tokens are looked up.
const MOST_TOKENS: usize = 50;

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
            match service.inbox().admit(context, mail.fingerprint()).await? {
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
        if service.inbox().note_bounce(&token, fault.is_some()).await? {
            if let Some(code) = fault {
                tracing::warn!("a mail came back with {code}, which is about its sender");
            }
            break;
        }
    }
    Ok(MailOutcome::Automatic)
}

/// Tells a player that their mail is too large, where no mail server will bounce it.
pub async fn reject_too_large(service: &Service, beginning: &[u8]) -> Result<MailOutcome> {
    if let Some(mail) = Mail::parse(beginning)
        && mail.origin() == SenderKind::Person
        && let Some(context) = identify(service, &mail, None).await?
        && let Some(incoming) = service.inbox().admit(context, mail.fingerprint()).await?
        && incoming.room(false) > 0
    {
        (service
            .inbox()
            .close(&incoming, false, mail.id(), &answer::too_large()))
        .await?;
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
        if let Some(context) = service.inbox().reply_context(token).await? {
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
