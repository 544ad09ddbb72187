//! A mail as the bytes that are sent.

use lettre::Message;
use lettre::address::Envelope;

use super::MailSender;
use crate::engine::Digest;
use crate::service::Time;

/// A mail as it travels: signed, if its sender has a key.
pub(super) struct EncodedMail {
    pub envelope: Envelope,
    pub id: Digest,
    pub text: String,
}

impl EncodedMail {
    pub fn new(message: &Message, sender: &MailSender, now: Time) -> anyhow::Result<Self> {
        let text = String::from_utf8(message.formatted())?;
        Ok(Self {
            envelope: message.envelope().clone(),
            id: Digest::of(message.headers().get_raw("Message-ID").unwrap_or_default()),
            text: match sender.dkim() {
                Some(dkim) => dkim.sign(&text, now)?,
                None => text,
            },
        })
    }
}
