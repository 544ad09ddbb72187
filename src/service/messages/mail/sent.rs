//! What our recent mails said, so that a reply's quotation can be told from its writer's words.

use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use jiff::SignedDuration;
use serde::{Deserialize, Serialize};

use super::draft::{MailContent, OutgoingMail};
use super::token::MailToken;
use crate::service::error::Result;
use crate::service::handles::{Inbox, Outbox};

/// For each player in each game.
const MOST_KEPT: u32 = 50;
const KEPT_FOR: SignedDuration = SignedDuration::from_hours(60 * 24);
/// Of the text and the HTML together. A longer mail is not kept.
const MOST_BYTES: usize = 512 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SentMail {
    pub subject: String,
    pub text: String,
    pub html: String,
}

impl Outbox<'_> {
    /// Keeps what a mail about a game says, without its tokens. Call it before the mail goes.
    pub async fn record_sent_mail(&self, mail: &OutgoingMail, words: &SentMail) -> Result<()> {
        let fits = words.text.len() + words.html.len() <= MOST_BYTES;
        let (MailContent::Game(_), Some(token), true) = (&mail.content, &mail.reply_token, fits)
        else {
            return Ok(());
        };
        let json = serde_json::to_string(words).expect("a mail is plain data");
        let (json, mut packed) = (MailToken::strip_from(&json), Vec::new());
        let mut encoder = ZlibEncoder::new(json.as_bytes(), Compression::default());
        std::io::copy(&mut encoder, &mut packed).expect("memory can be read and written");

        let mut tx = self.store.write().await?;
        tx.put_sent_mail(token.hash(), &packed, self.clock.now(), MOST_KEPT)
            .await?;
        tx.expire_sent_mail(self.clock.now() + -KEPT_FOR).await?;
        Ok(tx.commit().await?)
    }
}

impl Inbox<'_> {
    /// What the mail with this token said, if that is still known.
    pub async fn sent_mail(&self, token: &MailToken) -> Result<Option<SentMail>> {
        let packed = self.store.read().sent_mail(token.hash()).await?;
        Ok(packed.and_then(|packed| serde_json::from_reader(ZlibDecoder::new(&packed[..])).ok()))
    }
}
