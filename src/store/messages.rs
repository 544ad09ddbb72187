//! The public thread, private letters, and notes.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;

use super::attachments::Attachment;
use super::audience::bit;
use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args, bind};
use crate::engine::{Audience, Fate, OfferRecord, Seat};

/// A post, a letter, or an offer with any note.
#[derive(Clone, Debug, FromRow)]
pub struct Message {
    pub id: String,
    /// A letter's audience includes its writer.
    pub audience: Audience,
    /// `None` for a moderator who has no seat.
    pub seat: Option<Seat>,
    pub author: String,
    /// Markdown, as typed.
    pub body: String,
    #[sqlx(json(nullable))]
    pub attachment: Option<Attachment>,
    #[sqlx(json(nullable))]
    pub offer: Option<OfferMessage>,
    pub sent_at: Time,
    /// By a moderator. The body is then empty, and the file gone.
    pub hidden: bool,
}

impl Message {
    /// Whether it is the offer with this code, and that is still open.
    pub fn carries(&self, code: &str) -> bool {
        self.offer
            .as_ref()
            .is_some_and(|it| it.record.fate == Fate::Open && it.record.code == code)
    }
}

/// What a message has to do with an offer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OfferMessage {
    #[serde(flatten)]
    pub record: OfferRecord,
    /// Whether the message is only a note with an answer to the offer, and not the offer itself.
    pub is_answer: bool,
}

/// Which messages to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// With its offers.
    Conversation(Audience),
    /// All that people wrote.
    Written,
    /// The offers of every conversation, and the notes that answer them.
    Offers,
}

/// The messages between one set of seats, or the public thread.
#[derive(Clone, Debug, FromRow)]
pub struct Conversation {
    pub audience: Audience,
    pub unread: u32,
}

/// Whose messages to fetch. No query here returns one that this reader may not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MessageReader {
    pub game: GameId,
    pub player: Option<PlayerId>,
    pub seat: Option<Seat>,
    pub closed_letter: i64,
    pub closed_event: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Earlier,
    Later,
}

/// A query over the messages that a [`MessageReader`] may read, who takes its first three parameters.
macro_rules! readable {
    ($rest:literal) => {
        concat!(
            "SELECT * FROM messages
             WHERE game = ?1 AND (audience = 0 OR (audience & ?2 AND seq > ?3)) ",
            $rest
        )
    };
}

impl Tx {
    /// Each with its writer.
    pub async fn add_messages(
        &mut self,
        rows: &[(&GameId, Option<PlayerId>, &Message)],
    ) -> Result<()> {
        let sql = "INSERT INTO messages
            (game, audience, id, seat, player, author, body, sent_at, attachment, offer) {rows}";
        let written = self.run_rows(sql, rows, |row, (game, player, it)| {
            bind![row;
                game, it.audience, it.id, it.seat, player, it.author, it.body, it.sent_at,
                it.attachment.as_ref().map(Json), it.offer.as_ref().map(Json)
            ]
        });
        written.await.map(drop)
    }

    pub async fn has_message(&mut self, id: &str) -> Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM messages WHERE id = ?)",
            args![id],
        )
        .await
    }

    /// Erases the body and the file, so that no channel can show them.
    pub async fn hide_message(&mut self, id: &str) -> Result<()> {
        self.run(
            "UPDATE messages SET hidden = 1, body = '', attachment = NULL WHERE id = ?",
            args![id],
        )
        .await?;
        self.run("DELETE FROM events WHERE post = ?", args![id])
            .await?;
        self.run("DELETE FROM attachments WHERE message = ?", args![id])
            .await
    }

    /// The numbers of the latest message and the latest event, of any game.
    pub async fn high_water(&mut self) -> Result<(i64, i64)> {
        self.one(
            "SELECT (SELECT coalesce(max(seq), 0) FROM messages),
                    (SELECT coalesce(max(seq), 0) FROM events)",
            args![],
        )
        .await
    }

    pub async fn message(&mut self, reader: &MessageReader, id: &str) -> Result<Option<Message>> {
        self.optional(
            readable!("AND id = ?4"),
            args![reader.game, bit(reader.seat), reader.closed_letter, id],
        )
        .await
    }

    /// Each by its code.
    pub(super) async fn close_offers(&mut self, rows: &[(&GameId, &str, Fate)]) -> Result<()> {
        // As an `UPDATE … FROM`, SQLite would read every message of every game.
        let sql = "WITH closed (game, code, fate) AS ({rows})
             UPDATE messages SET offer = json_set(offer, '$.fate', json(
                 (SELECT fate FROM closed WHERE closed.game = messages.game AND code = offer ->> 'code')))
             WHERE seq IN (SELECT seq FROM closed CROSS JOIN messages AS open INDEXED BY open_offers
                 WHERE open.game = closed.game AND offer ->> 'fate' = 'open' AND offer ->> 'code' = code)";
        let written = self.run_rows(
            sql,
            rows,
            |row, (game, code, fate)| bind![row; game, code, Json(fate)],
        );
        written.await.map(drop)
    }

    pub(super) async fn lapse_offers(&mut self, game: &GameId) -> Result<()> {
        self.run(
            "UPDATE messages INDEXED BY open_offers SET offer = json_set(offer, '$.fate', json(?))
             WHERE game = ? AND offer ->> 'fate' = 'open'",
            args![Json(Fate::Lapsed), game],
        )
        .await
    }

    pub async fn open_offers(&mut self, reader: &MessageReader) -> Result<Vec<Message>> {
        self.all(
            "SELECT * FROM messages INDEXED BY open_offers
         WHERE game = ? AND offer ->> 'fate' = 'open' AND audience & ? AND seq > ?",
            args![reader.game, bit(reader.seat), reader.closed_letter],
        )
        .await
    }

    /// Messages on one side of the message `from`, the nearest first. Without `from`, it starts at
    /// the far end.
    pub async fn messages(
        &mut self,
        reader: &MessageReader,
        scope: Scope,
        (direction, from): (Direction, Option<&str>),
        limit: u32,
    ) -> Result<Vec<Message>> {
        use Direction::{Earlier, Later};
        let from: Option<i64> = match from {
            None => None,
            Some(id) => {
                self.optional_value("SELECT seq FROM messages WHERE id = ?", args![id])
                    .await?
            }
        };
        let from = from.unwrap_or(if direction == Earlier { i64::MAX } else { 0 });
        let (sql, within) = match (direction, scope) {
            (Earlier, Scope::Conversation(it)) => (
                readable!("AND audience = ?4 AND seq < ?5 ORDER BY seq DESC LIMIT ?6"),
                Some(it),
            ),
            (Later, Scope::Conversation(it)) => (
                readable!("AND audience = ?4 AND seq > ?5 ORDER BY seq LIMIT ?6"),
                Some(it),
            ),
            (Earlier, Scope::Written) => (
                readable!("AND (offer IS NULL OR player) AND seq < ?5 ORDER BY seq DESC LIMIT ?6"),
                None,
            ),
            (Later, Scope::Written) => (
                readable!("AND (offer IS NULL OR player) AND seq > ?5 ORDER BY seq LIMIT ?6"),
                None,
            ),
            (Earlier, Scope::Offers) => (
                readable!("AND offer IS NOT NULL AND seq < ?5 ORDER BY seq DESC LIMIT ?6"),
                None,
            ),
            (Later, Scope::Offers) => (
                readable!("AND offer IS NOT NULL AND seq > ?5 ORDER BY seq LIMIT ?6"),
                None,
            ),
        };
        let (game, seat) = (&reader.game, bit(reader.seat));
        self.all(
            sql,
            args![game, seat, reader.closed_letter, within, from, limit],
        )
        .await
    }

    /// The reader's conversations, the latest first. Unread messages are counted up to `most`.
    pub async fn conversations(
        &mut self,
        reader: &MessageReader,
        most: u32,
    ) -> Result<Vec<Conversation>> {
        self.all(
            "SELECT c.audience,
                    (SELECT count(*) FROM (
                        SELECT 1 FROM messages
                        WHERE game = ?1 AND audience = c.audience AND player <> ?4
                          AND seq > max(coalesce(b.seq, 0), iif(c.audience = 0, 0, ?3))
                        LIMIT ?5)) AS unread
             FROM conversations c
             LEFT JOIN bookmarks b ON b.game = ?1 AND b.player = ?4 AND b.audience = c.audience
             WHERE c.game = ?1 AND (c.audience = 0 OR (c.audience & ?2 AND c.latest > ?3))
             ORDER BY c.latest DESC",
            args![
                reader.game,
                bit(reader.seat),
                reader.closed_letter,
                reader.player,
                most
            ],
        )
        .await
    }

    /// Marks a message, and those before it in its conversation, as read.
    pub async fn bookmark(&mut self, player: PlayerId, message: &str) -> Result<()> {
        self.run(
            "INSERT INTO bookmarks (game, player, audience, seq)
             SELECT game, ?, audience, seq FROM messages WHERE id = ?
             ON CONFLICT DO UPDATE SET seq = excluded.seq WHERE excluded.seq > seq",
            args![player, message],
        )
        .await
    }

    pub async fn notes(&mut self, game: &GameId, player: PlayerId) -> Result<Option<String>> {
        self.optional_value(
            "SELECT body FROM notes WHERE game = ? AND player = ?",
            args![game, player],
        )
        .await
    }

    pub async fn put_notes(&mut self, game: &GameId, player: PlayerId, body: &str) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO notes (game, player, body) VALUES (?, ?, ?)",
            args![game, player, body],
        )
        .await
    }
}
