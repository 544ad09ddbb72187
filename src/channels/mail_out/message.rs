//! A mail's headers and MIME parts.

use askama::Template;
use lettre::Message;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Mailbox, MessageBuilder, MultiPart, SinglePart};

use super::blocks::MailBody;
use super::html::{Html, MAP_ID};
use super::{MailSender, subject, text};
use crate::paths::{self, PublicUrl};
use crate::service::Time;
use crate::service::mail::{MailContent, OutgoingMail, SentMail};

const MOST_ID_CHARS: usize = 250;

/// What every mail has.
pub fn headed(
    sender: &MailSender,
    (address, name): (&str, &str),
    id: &str,
    now: Time,
) -> anyhow::Result<MessageBuilder> {
    let name = Some(name.to_owned()).filter(|name| !name.is_empty());
    let message = Message::builder()
        .from(sender.from.clone())
        .to(Mailbox::new(name, address.parse()?))
        .date(now.timestamp().try_into()?)
        .message_id(Some(sender.message_id(id)))
        .raw_header(header("Auto-Submitted", "auto-generated"))
        // Exchange pays no heed to the header above.
        .raw_header(header("X-Auto-Response-Suppress", "OOF, AutoReply"));
    Ok(message)
}

pub fn addressed(
    mail: &OutgoingMail,
    sender: &MailSender,
    site: &PublicUrl,
    now: Time,
) -> anyhow::Result<MessageBuilder> {
    let mut message = headed(sender, (&mail.to, &mail.name), &mail.id, now)?;
    if mail.is_answer {
        message = message.raw_header(header("Auto-Submitted", "auto-replied"));
    }
    if let Some(token) = &mail.reply_token {
        message = message.reply_to(sender.reply_to(token)?);
    }
    if let Some(token) = &mail.unsubscribe {
        let link = format!("<{}>", site.join(&paths::unsubscribe(token)));
        message = message
            .raw_header(header("List-Unsubscribe", &link))
            .raw_header(header(
                "List-Unsubscribe-Post",
                "List-Unsubscribe=One-Click",
            ));
    }
    let ancestors = ancestors(mail, sender);
    if let Some(parent) = ancestors.last() {
        message = message
            .in_reply_to(parent.clone())
            .references(ancestors.join(" "));
    }
    Ok(message)
}

/// Every mail of a thread descends from one that was never sent. A game has a thread, and so has each
/// set of parties to its letters.
fn ancestors(mail: &OutgoingMail, sender: &MailSender) -> Vec<String> {
    let thread = match &mail.content {
        MailContent::Game(game_mail) => Some(match &subject::correspondents(game_mail)[..] {
            [] => format!("game.{}", game_mail.game.id),
            others => {
                let seats = others.iter().map(|info| format!(".{}", info.seat.index()));
                format!("letters.{}{}", game_mail.game.id, String::from_iter(seats))
            }
        }),
        MailContent::Invitation { game, .. } => Some(format!("game.{}", game.id)),
        _ => None,
    };
    let root = thread.map(|thread| sender.message_id(&thread));
    let theirs = mail.in_reply_to.as_deref().and_then(their_id);
    root.into_iter().chain(theirs).collect()
}

/// A Message-ID that someone else wrote, if it is fit for a header of ours.
fn their_id(id: &str) -> Option<String> {
    let id = id.trim().trim_start_matches('<').trim_end_matches('>');
    let fit = |c: char| c.is_ascii_graphic() && !"<>".contains(c);
    ((1..=MOST_ID_CHARS).contains(&id.len()) && id.chars().all(fit)).then(|| format!("<{id}>"))
}

fn header(name: &'static str, value: &str) -> HeaderValue {
    HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
}

/// The subject, and the text and HTML parts, with the map inside the latter.
pub struct MimeBody {
    pub words: SentMail,
    parts: MultiPart,
}

impl MimeBody {
    pub fn new(body: &MailBody, map: Option<Vec<u8>>) -> anyhow::Result<Self> {
        let has_map = map.is_some();
        let words = SentMail {
            subject: body.subject.clone(),
            text: text::render(body),
            html: Html { body, has_map }.render()?,
        };
        let html = SinglePart::html(words.html.clone());
        let parts = MultiPart::alternative().singlepart(SinglePart::plain(words.text.clone()));
        let parts = match map {
            None => parts.singlepart(html),
            Some(png) => {
                let map = Attachment::new_inline_with_name(MAP_ID.into(), "map.png".into());
                let map = map.body(png, ContentType::parse("image/png")?);
                parts.multipart(MultiPart::related().singlepart(html).singlepart(map))
            }
        };
        Ok(Self { words, parts })
    }

    pub fn attach(self, headers: MessageBuilder) -> anyhow::Result<Message> {
        Ok(headers.subject(self.words.subject).multipart(self.parts)?)
    }
}
