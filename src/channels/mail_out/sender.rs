//! The From and Reply-To addresses, and the Message-ID.

use lettre::Address;
use lettre::message::Mailbox;

use super::Dkim;
use crate::service::mail::{self, MailToken};

/// RFC 5321 allows 64 characters before the `@`, and a `+` and a token must fit.
const MOST_REPLY_CHARS: usize = 64 - 1 - MailToken::CHARS;
const NAME: &str = "Chancery";

/// Whether the address for replies has a `+` and the token in it. The Message-ID and the text
/// always have the token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReplyAddress {
    WithToken,
    Plain,
}

#[derive(Clone)]
pub struct MailSender {
    pub(super) from: Mailbox,
    replies: Address,
    form: ReplyAddress,
    dkim: Option<Dkim>,
}

impl MailSender {
    /// Reads `name@example.org` or `Name <name@example.org>`. Replies come to the same address.
    pub fn parse(text: &str) -> Result<Self, String> {
        let address = address(text)?;
        let name = text.split_once('<').map(|(name, _)| name);
        let name = name.map(|name| name.trim().trim_matches('"').replace(char::is_control, " "));
        let name = name.filter(|name| !name.is_empty());
        Ok(Self {
            from: Mailbox::new(name.or(Some(NAME.to_owned())), address.clone()),
            replies: address,
            form: ReplyAddress::WithToken,
            dkim: None,
        })
    }

    /// Has replies come to another address, or else checks that they can come to the sender's.
    pub fn with_replies_to(self, text: Option<&str>, form: ReplyAddress) -> Result<Self, String> {
        let replies = text.map_or(Ok(self.replies), address)?;
        let is_full = replies.user().len() > MOST_REPLY_CHARS || replies.user().contains('+');
        if is_full && form == ReplyAddress::WithToken {
            return Err(format!(
                "the address for replies needs room for a token: at most {MOST_REPLY_CHARS} characters before its @, and no +"
            ));
        }
        Ok(Self {
            replies,
            form,
            ..self
        })
    }

    #[must_use]
    pub fn signing_with(self, dkim: Option<Dkim>) -> Self {
        Self { dkim, ..self }
    }

    pub(crate) fn dkim(&self) -> Option<&Dkim> {
        self.dkim.as_ref()
    }

    pub(crate) fn domain(&self) -> &str {
        self.from.email.domain()
    }

    pub(super) fn reply_to(
        &self,
        token: &MailToken,
    ) -> Result<Mailbox, lettre::address::AddressError> {
        let user = match self.form {
            ReplyAddress::WithToken => format!("{}+{}", self.replies.user(), token.expose()),
            ReplyAddress::Plain => self.replies.user().to_owned(),
        };
        let address = Address::new(user, self.replies.domain())?;
        Ok(Mailbox::new(self.from.name.clone(), address))
    }

    /// A Message-ID in the sender's domain.
    pub(super) fn message_id(&self, unique: &str) -> String {
        format!("<{unique}@{}>", self.domain())
    }
}

fn address(text: &str) -> Result<Address, String> {
    let checked = mail::MailAddress::parse(text).map_err(|error| error.to_string())?;
    checked.as_str().parse().map_err(|error| format!("{error}"))
}
