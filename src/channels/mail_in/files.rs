//! The files that come with a mail. A message takes one, and the answer names every other.

use mail_parser::MimeHeaders;

use super::mail::{is_incidental, is_picture};
use super::pictures::{self, PicturePlace};
use super::{Mail, RepliedTo};
use crate::engine::Refusal;
use crate::service::mail::MailToken;
use crate::service::{AttachedFile, Error, Result, Service};

const NO_MESSAGE: &str = "Only a post or a letter can carry a file.";
const ONLY_ONE: &str = "A message can carry one file.";
const IN_SIGNATURE: &str =
    "It seems to be part of your signature. To send it, attach it as a file.";
const IN_QUOTATION: &str = "It is part of the quotation. To send it, put it above that.";

/// Those that have not been dealt with, and why the others were not taken.
pub struct MailAttachments<'a> {
    mail: &'a Mail<'a>,
    waiting: Vec<MailAttachment<'a>>,
    left: Vec<String>,
}

struct MailAttachment<'a> {
    /// The number of its part.
    id: u32,
    name: String,
    bytes: &'a [u8],
    is_picture: bool,
}

impl<'a> MailAttachments<'a> {
    pub fn of(mail: &'a Mail<'a>) -> Self {
        let message = mail.message();
        let parts = (message.attachments.iter()).filter_map(|&id| Some((id, message.part(id)?)));
        let files = parts
            .filter(|(_, part)| !is_incidental(part))
            .map(|(id, part)| MailAttachment {
                id,
                name: MailToken::strip_from(part.attachment_name().unwrap_or_default()),
                bytes: part.contents(),
                is_picture: is_picture(part),
            });
        Self {
            mail,
            waiting: files.collect(),
            left: Vec::new(),
        }
    }

    /// The first file that a message can carry, one that is attached before one in the text.
    ///
    /// Words go without a file that is refused, which may be a mere visiting card, but not without
    /// the picture that they speak of.
    pub async fn take(
        &mut self,
        service: &Service,
        replied_to: &RepliedTo<'_>,
        has_words: bool,
    ) -> Result<Option<AttachedFile>> {
        let places = pictures::places(self.mail, replied_to)?;
        self.waiting.sort_by_key(|file| places.get(&file.id));
        let (mut taken, mut refused) = (None, None);
        for file in std::mem::take(&mut self.waiting) {
            let why = match places.get(&file.id) {
                Some(PicturePlace::Signature) => IN_SIGNATURE.to_owned(),
                Some(PicturePlace::Quotation) => IN_QUOTATION.to_owned(),
                _ if taken.is_some() => ONLY_ONE.to_owned(),
                _ => match service.examine(&file.name, file.bytes).await {
                    Ok(attachment) => {
                        taken = Some(attachment);
                        continue;
                    }
                    Err(fault @ Error::Store(_)) => return Err(fault),
                    Err(why) => {
                        let sentence = why.to_string();
                        // A photo's film may come before it.
                        if file.is_picture || (!has_words && refused.is_none()) {
                            refused = Some(why);
                        }
                        sentence
                    }
                },
            };
            self.left.push(file.because(&why));
        }
        match (taken, refused) {
            (None, Some(why)) => Err(why),
            (None, None) if !has_words && !self.left.is_empty() => {
                Err(Refusal::new("Your mail has no words, and no file to send")
                    .hint(self.left.join(" "))
                    .into())
            }
            (taken, _) => Ok(taken),
        }
    }

    /// A line for each file that was not taken, with the reason.
    pub fn not_taken(mut self) -> Vec<String> {
        (self.left).extend(self.waiting.iter().map(|file| file.because(NO_MESSAGE)));
        self.left
    }
}

impl MailAttachment<'_> {
    fn because(&self, why: &str) -> String {
        match self.name.as_str() {
            "" => format!("A file with no name: {why}"),
            name => format!("{name}: {why}"),
        }
    }
}
