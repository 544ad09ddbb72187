//! The public thread, private letters and private notes.

use super::attachments::AttachedFile;
use crate::engine::Digest;
use crate::service::accounts::access::Visitor;
use crate::service::context::Service;
use crate::service::error::{Error, Result};
use crate::service::execute::GameRequest;
use crate::service::game::command::Command;
use crate::service::game::messages::NewMessage;
use crate::service::handles::Messages;
use crate::service::idempotency::IdempotencyKey;
use crate::service::keys::{ID_CHARS, random_code};
use crate::service::limits;
use crate::service::storage::DiskUse;
use crate::store::{Conversation, Direction, Message, Scope, Tx};

/// Unread messages are counted up to this many in each conversation.
const MOST_UNREAD: u32 = 99;

/// A message as typed.
#[derive(Clone, Debug, Default)]
pub struct MessageInput {
    /// Seats by name. With none, it goes to the public thread.
    pub to: Vec<String>,
    pub body: String,
    /// With one, the body may be empty.
    pub file: Option<AttachedFile>,
    pub idempotency_key: IdempotencyKey,
}

/// Which page of messages, by the id of one of them.
#[derive(Clone, Debug, Default)]
pub enum Cursor {
    #[default]
    Latest,
    Before(String),
    After(String),
    /// The page that begins with it.
    From(String),
}

/// Messages, the oldest first, and whether there are more on each side.
pub struct MessagePage {
    pub messages: Vec<Message>,
    pub has_earlier: bool,
    pub has_later: bool,
}

impl Service {
    pub(crate) async fn send(&self, writer: &Visitor, letter: &MessageInput) -> Result<Message> {
        let (game, seat, player) = (writer.game(), writer.seat(), writer.participant()?);
        let attachment = letter.file.as_ref().map(|file| file.about().clone());
        let body = match attachment {
            Some(_) => limits::MESSAGE.text(&letter.body)?,
            None => limits::MESSAGE.required_text(&letter.body)?,
        };
        let request = ("letter", game, seat, &letter.to, &body);
        let keyed = match &attachment {
            Some(file) => letter
                .idempotency_key
                .for_request(player, &(request, file))?,
            None => letter.idempotency_key.for_request(player, &request)?,
        };
        let message = NewMessage {
            id: random_code(ID_CHARS),
            player,
            seat,
            to: letter.to.clone(),
            body,
            attachment,
        };
        let request = GameRequest {
            file: letter.file.clone(),
            ..GameRequest::new(game, Command::Send(message), Some(keyed))
        };
        let id = self.execute(request).await?.outcome;
        self.messages().get(writer, &id).await
    }

    /// The visitor's own notes on the game, which nobody else ever sees.
    pub(crate) async fn notes(&self, visitor: &Visitor) -> Result<String> {
        let mut tx = self.store.read();
        Ok(tx
            .notes(visitor.game(), visitor.participant()?)
            .await?
            .unwrap_or_default())
    }

    /// `base` is the digest of the notes that the writer began from. If they have been changed
    /// since, as on another device, nothing is saved and the answer is [`Error::Stale`].
    pub(crate) async fn save_notes(
        &self,
        visitor: &Visitor,
        notes: &str,
        base: &str,
    ) -> Result<()> {
        let (player, notes) = (visitor.participant()?, limits::NOTES.text(notes)?);
        let mut tx = self.store.write().await?;
        let saved = tx.notes(visitor.game(), player).await?.unwrap_or_default();
        if !saved.is_empty() && saved != notes && Digest::of(&saved).to_string() != base {
            return Err(Error::Stale(
                "Your notes were changed on another device or tab, so these are not saved yet. \
                 The box now holds both texts: keep what you want, and save again."
                    .to_owned(),
            ));
        }
        self.confirm_room(&mut tx, DiskUse::Writing).await?;
        tx.put_notes(visitor.game(), player, &notes).await?;
        Ok(tx.commit().await?)
    }
}

impl Messages<'_> {
    /// A message that the visitor may read. Any other is not found.
    pub(crate) async fn get(&self, visitor: &Visitor, id: &str) -> Result<Message> {
        find(&mut self.store.read(), visitor, id).await
    }

    /// The messages that carry the open offers to which the visitor is a party.
    pub(crate) async fn open_offers(&self, visitor: &Visitor) -> Result<Vec<Message>> {
        Ok(self.store.read().open_offers(visitor.reader()).await?)
    }

    /// A page of messages that the visitor may read.
    pub(crate) async fn page(
        &self,
        visitor: &Visitor,
        scope: Scope,
        cursor: &Cursor,
        size: u32,
    ) -> Result<MessagePage> {
        let mut tx = self.store.read();
        let (direction, from) = match cursor {
            Cursor::Latest => (Direction::Earlier, None),
            Cursor::Before(id) => (Direction::Earlier, Some(id.as_str())),
            Cursor::After(id) | Cursor::From(id) => (Direction::Later, Some(id.as_str())),
        };
        let mut messages = tx
            .messages(visitor.reader(), scope, (direction, from), size + 1)
            .await?;
        let mut behind = false;
        if let Some(id) = from {
            let anchor = find(&mut tx, visitor, id).await?;
            behind = true;
            if let Cursor::From(_) = cursor {
                let earlier = tx
                    .messages(visitor.reader(), scope, (Direction::Earlier, from), 1)
                    .await?;
                behind = !earlier.is_empty();
                messages.insert(0, anchor);
            }
        }
        let ahead = messages.len() > size as usize;
        messages.truncate(size as usize);
        let (has_earlier, has_later) = match direction {
            Direction::Later => (behind, ahead),
            Direction::Earlier => {
                messages.reverse();
                (ahead, behind)
            }
        };
        Ok(MessagePage {
            messages,
            has_earlier,
            has_later,
        })
    }

    /// The visitor's conversations that have a message, the latest first.
    pub(crate) async fn conversations(&self, visitor: &Visitor) -> Result<Vec<Conversation>> {
        let most = if visitor.takes_part() { MOST_UNREAD } else { 0 };
        Ok(self
            .store
            .read()
            .conversations(visitor.reader(), most)
            .await?)
    }

    /// Marks `message`, and all before it in its conversation, as read.
    pub(crate) async fn mark_read(&self, visitor: &Visitor, message: &Message) -> Result<()> {
        let unread = |found: &Conversation| found.audience == message.audience && found.unread > 0;
        if self.conversations(visitor).await?.iter().any(unread) {
            let player = visitor.participant()?;
            let marked = async {
                let mut tx = self.store.write().await?;
                tx.bookmark(player, &message.id).await?;
                tx.commit().await
            };
            // The page can be shown without it, as when the disk is full.
            marked
                .await
                .unwrap_or_else(|error| Error::from(error).log());
        }
        Ok(())
    }
}

async fn find(tx: &mut Tx, visitor: &Visitor, id: &str) -> Result<Message> {
    tx.message(visitor.reader(), id)
        .await?
        .ok_or(Error::NotFound("message"))
}
