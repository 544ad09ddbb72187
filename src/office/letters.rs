//! The public thread, private letters and private notes.

use super::dossier::Dossier;
use super::keys::ID_CHARS;
use super::storage::Need;
use super::{
    Conversation, Deed, Enclosure, Error, Message, Office, Once, Result, Visitor, limits,
    random_code,
};
use crate::engine::{Audience, Digest, Seat, Seats};
use crate::store::{Direction, Tx};

/// Unread messages are counted up to this many in each conversation.
const MOST_UNREAD: u32 = 99;

/// A message as typed.
#[derive(Clone, Debug, Default)]
pub struct Letter {
    /// Seats by name. With none, it goes to the public thread.
    pub to: Vec<String>,
    pub body: String,
    /// With one, the body may be empty.
    pub file: Option<Enclosure>,
    pub once: Once,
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
pub struct Page {
    pub messages: Vec<Message>,
    pub has_earlier: bool,
    pub has_later: bool,
}

impl Office {
    pub async fn send(&self, writer: &Visitor, letter: &Letter) -> Result<Message> {
        let (game, seat, player) = (writer.game(), writer.seat(), writer.participant()?);
        let attachment = letter.file.as_ref().map(|file| file.about().clone());
        let body = match attachment {
            Some(_) => limits::MESSAGE.text(&letter.body)?,
            None => limits::MESSAGE.required_text(&letter.body)?,
        };
        let request = ("letter", game, seat, &letter.to, &body);
        let receipt = match &attachment {
            Some(file) => letter.once.receipt(player, &(request, file))?,
            None => letter.once.receipt(player, &request)?,
        };
        let mut docket = self.docket(game).await?;
        if let Some(id) = receipt.outcome(&mut docket.tx)? {
            let sent = find(&mut docket.tx, writer, &id)?;
            return docket.unchanged().await.map(|_| sent);
        }
        self.confirm_room(&mut docket.tx, Need::Writing)?;
        self.admit(Deed::Write, player)?;
        let author = match seat {
            Some(seat) => {
                docket.confirm_holder(seat, player)?;
                docket.seats[seat.index()].name.clone()
            }
            None => {
                let mut moderators = docket.moderators.iter();
                moderators
                    .find(|found| found.player == player)
                    .map(|found| found.name.clone())
                    .unwrap_or_default()
            }
        };
        let message = Message {
            id: random_code(ID_CHARS),
            audience: docket.audience(seat, &letter.to)?,
            seat,
            author,
            body,
            attachment,
            sent_at: docket.now,
            hidden: false,
        };
        docket.tx.add_message(game, Some(player), &message)?;
        if let Some(file) = &letter.file {
            self.enclose(&mut docket, (player, &message), file)?;
        }
        docket.notice(message.audience);
        docket.notify_of_message(&message);
        receipt.file(&mut docket.tx, &message.id, docket.now)?;
        docket.commit().await?;
        Ok(message)
    }

    /// A message that the visitor may read. Any other is not found.
    pub async fn message(&self, visitor: &Visitor, id: &str) -> Result<Message> {
        find(&mut self.store.read().await?, visitor, id)
    }

    /// A page of one conversation, or of all that the visitor may read.
    pub async fn messages(
        &self,
        visitor: &Visitor,
        within: Option<Audience>,
        cursor: &Cursor,
        size: u32,
    ) -> Result<Page> {
        let mut tx = self.store.read().await?;
        let (direction, from) = match cursor {
            Cursor::Latest => (Direction::Earlier, None),
            Cursor::Before(id) => (Direction::Earlier, Some(id.as_str())),
            Cursor::After(id) | Cursor::From(id) => (Direction::Later, Some(id.as_str())),
        };
        let mut messages = tx.messages(visitor.reader(), within, (direction, from), size + 1)?;
        let mut behind = false;
        if let Some(id) = from {
            let anchor = find(&mut tx, visitor, id)?;
            behind = true;
            if let Cursor::From(_) = cursor {
                let earlier =
                    tx.messages(visitor.reader(), within, (Direction::Earlier, from), 1)?;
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
        Ok(Page {
            messages,
            has_earlier,
            has_later,
        })
    }

    /// The visitor's conversations that have a message, the latest first.
    pub async fn conversations(&self, visitor: &Visitor) -> Result<Vec<Conversation>> {
        conversations(&mut self.store.read().await?, visitor)
    }

    /// Marks `message`, and all before it in its conversation, as read.
    pub async fn mark_read(&self, visitor: &Visitor, message: &Message) -> Result<()> {
        let unread = |found: &Conversation| found.audience == message.audience && found.unread > 0;
        if self.conversations(visitor).await?.iter().any(unread) {
            let player = visitor.participant()?;
            self.jot(|tx| tx.bookmark(player, &message.id)).await;
        }
        Ok(())
    }

    /// The visitor's own notes on the game, which nobody else ever sees.
    pub async fn notes(&self, visitor: &Visitor) -> Result<String> {
        let mut tx = self.store.read().await?;
        Ok(tx
            .notes(visitor.game(), visitor.participant()?)?
            .unwrap_or_default())
    }

    /// `base` is the digest of the notes that the writer began from. If they have been changed
    /// since, as on another device, nothing is saved and the answer is [`Error::Stale`].
    pub async fn save_notes(&self, visitor: &Visitor, notes: &str, base: &str) -> Result<()> {
        let (player, notes) = (visitor.participant()?, limits::NOTES.text(notes)?);
        let mut tx = self.store.write().await?;
        let saved = tx.notes(visitor.game(), player)?.unwrap_or_default();
        if !saved.is_empty() && saved != notes && Digest::of(&saved).to_string() != base {
            return Err(Error::Stale(
                "Your notes were changed on another device or tab, so these are not saved yet. \
                 The box now holds both texts: keep what you want, and save again."
                    .to_owned(),
            ));
        }
        self.confirm_room(&mut tx, Need::Writing)?;
        tx.put_notes(visitor.game(), player, &notes)?;
        Ok(tx.commit().await?)
    }
}

fn find(tx: &mut Tx, visitor: &Visitor, id: &str) -> Result<Message> {
    tx.message(visitor.reader(), id)?
        .ok_or(Error::NotFound("message"))
}

pub(super) fn conversations(tx: &mut Tx, visitor: &Visitor) -> Result<Vec<Conversation>> {
    let most = if visitor.takes_part() { MOST_UNREAD } else { 0 };
    Ok(tx.conversations(visitor.reader(), most)?)
}

impl Dossier {
    fn audience(&self, writer: Option<Seat>, to: &[String]) -> Result<Audience> {
        if to.is_empty() {
            return Ok(Audience::Public);
        }
        let writer = writer.ok_or(Error::Forbidden(
            "A moderator writes only to the public thread.",
        ))?;
        let to: Seats = to
            .iter()
            .map(|name| self.seat_named(name))
            .collect::<Result<_>>()?;
        if to.without(writer).is_empty() {
            return Err(Error::refused(
                "A letter must go to someone besides yourself",
            ));
        }
        if let Some(game) = &self.game {
            game.view(Some(writer)).letters()?;
        }
        Ok(Audience::Only(to.with(writer)))
    }
}
