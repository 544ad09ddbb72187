//! The tokens in mails, and what they stand for. Only their hashes are stored.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::engine::{Audience, Digest, Seat};
use crate::service::error::{Error, Result};
use crate::service::keys::Key;
use crate::store::{Mailbox, Time, TokenRecord, Tx};

/// Sets a token apart from other text.
const MARK: &str = "chy";

/// A mark and 160 bits, in lower-case letters and digits. It has no `Debug`, to keep it out of logs.
#[derive(Clone, PartialEq, Eq)]
pub struct MailToken(String);

/// What a reply to a mail about a game is taken for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReplyKind {
    /// Orders, for the prompts that were open when the mail was written, the owed ones first.
    Orders {
        prompts: Vec<String>,
        deal_prompt: String,
    },
    /// A letter to the same parties.
    Letter { audience: Audience },
    /// A post in the public thread.
    Thread,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum TokenPurpose {
    Confirm,
    SignIn {
        until: Time,
    },
    Unsubscribe,
    /// Its bearer reads the address that an invitation was sent to.
    Invited,
    /// The Message-ID of a mailed invitation, by which its bounce is known.
    InvitationMail {
        invitation: Digest,
    },
    Reply {
        /// The seat, and a number that changes whenever it is vacated. `None` for a moderator.
        sitting: Option<(Seat, i64)>,
        subject: ReplyKind,
        /// Whether the mail showed a letter or an offer, or answered a reply to a letter.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        private: bool,
    },
}

pub(super) type Grant = TokenRecord<TokenPurpose>;

impl MailToken {
    pub(crate) const CHARS: usize = MARK.len() + 32;

    pub(super) fn new(key: &Key) -> Self {
        Self(format!("{MARK}{}", key.expose()))
    }

    /// `None` for text that could not be a token.
    pub fn parse(text: &str) -> Option<Self> {
        let (mark, key) = text.split_at_checked(MARK.len())?;
        let key = Key::parse(key).filter(|_| mark.eq_ignore_ascii_case(MARK))?;
        Some(Self::new(&key))
    }

    /// Every token in an address, a header or a body, in order and whatever its case.
    pub fn find_in(text: &str) -> Vec<Self> {
        places(text).map(|(_, token)| token).collect()
    }

    /// The text without its tokens, so that it can be shown to others.
    pub fn strip_from(text: &str) -> String {
        let (mut kept, mut from) = (String::new(), 0);
        for (place, _) in places(text) {
            kept.push_str(text.get(from..place.start).unwrap_or_default());
            kept.push('…');
            from = place.end;
        }
        kept + &text[from..]
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    pub(super) fn hash(&self) -> Digest {
        Digest::of(&self.0)
    }

    pub(super) async fn grant(&self, tx: &mut Tx) -> Result<Option<Grant>> {
        Ok(tx.token(self.hash()).await?)
    }
}

fn places(text: &str) -> impl Iterator<Item = (Range<usize>, MailToken)> {
    let starts = text.bytes().enumerate();
    let starts = starts.filter(|(_, byte)| byte.to_ascii_lowercase() == MARK.as_bytes()[0]);
    starts.filter_map(|(start, _)| {
        let place = start..start + MailToken::CHARS;
        let found = text.get(place.clone());
        let found = found.filter(|found| found.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        Some((place, MailToken::parse(found?)?))
    })
}

impl Grant {
    /// The player's mailbox, if it is still at the address that the token was sent to.
    pub(super) async fn mailbox(&self, tx: &mut Tx) -> Result<Option<Mailbox>> {
        let mailbox = tx.mailbox(self.player).await?;
        Ok(mailbox.filter(|mailbox| mailbox.address.eq_ignore_ascii_case(&self.address)))
    }
}

pub(super) async fn granted(
    tx: &mut Tx,
    token: &MailToken,
    meaning: &TokenPurpose,
) -> Result<Grant> {
    let grant = token.grant(tx).await?;
    (grant.filter(|grant| grant.meaning == *meaning)).ok_or(Error::NotFound("link"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_found_and_stripped_whatever_its_case_and_company() {
        let token = MailToken::new(&Key::random());
        let (lower, upper) = (token.expose(), token.expose().to_uppercase());
        let text = format!("é <post+{upper}@example.org> itchy{lower}é");
        assert!(MailToken::find_in(&text).ends_with(std::slice::from_ref(&token)));
        assert!(MailToken::find_in(&text)[0] == token);
        let stripped = MailToken::strip_from(&text);
        assert!(stripped.starts_with("é <post+…@example.org> it") && stripped.ends_with("…é"));
        assert!(MailToken::find_in(&stripped).is_empty());
    }
}
