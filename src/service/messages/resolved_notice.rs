//! Joins a stored notice with its content, or drops it if it is out of date. Feeds and forum posts
//! are made from the result.

use std::sync::Arc;

use crate::engine::{Edition, Report, Seat, SeatInfo, Seats};
use crate::service::accounts::access::Visitor;
use crate::service::error::Result;
use crate::service::game::loaded::{LoadedGame, OpenQuestions};
use crate::service::game::notice::{Notice, StoredNotice};
use crate::service::game::notices::{asked, verdict, waiting_for};
use crate::service::play::reports::report;
use crate::store::{GameId, Message, Time, Tx};

pub struct ResolvedNotice {
    /// The notice's own: random, and never changed.
    pub id: String,
    pub game: GameId,
    pub game_title: String,
    pub edition: Option<Edition>,
    pub seats: Vec<SeatInfo>,
    /// The seat that it is addressed to, if any.
    pub seat: Option<Seat>,
    /// One or two sentences of plain text.
    pub summary: String,
    pub content: NoticeContent,
    pub at: Time,
}

pub enum NoticeContent {
    Turn {
        due: Option<Time>,
    },
    Reminder {
        due: Option<Time>,
    },
    Offer {
        code: String,
    },
    Message(Message),
    Report(Report),
    /// Here and below, the summary is all that there is to say.
    Deal,
    News,
}

/// Goes through one game's notices for one reader, from the newest back.
pub struct NoticeReader {
    pub loaded: Arc<LoadedGame>,
    asked: OpenQuestions,
    /// Whose turn has been told already. Any earlier notice of it has been overtaken.
    told: Vec<Option<Seat>>,
}

impl NoticeReader {
    pub fn new(loaded: Arc<LoadedGame>) -> Self {
        Self {
            asked: asked(&loaded),
            told: Vec::new(),
            loaded,
        }
    }

    /// `None` if the notice no longer holds.
    pub async fn resolve(
        &mut self,
        tx: &mut Tx,
        stored: StoredNotice,
    ) -> Result<Option<ResolvedNotice>> {
        let due = self.loaded.timer.deadline();
        let mut summary = stored.summary.clone();
        let content = match &stored.notice {
            Notice::Turn { question, .. } => {
                let Some(awaited) = self.still_awaited(stored.seat, *question) else {
                    return Ok(None);
                };
                summary = waiting_for(&self.loaded, awaited)?.to_string();
                Some(NoticeContent::Turn { due })
            }
            Notice::Reminder { question } => {
                let owed = stored.seat.is_some_and(|seat| self.owes(seat, *question));
                owed.then_some(NoticeContent::Reminder { due })
            }
            Notice::Offer { code } => (self.asked.offers.iter())
                .any(|(seat, open, _)| Some(*seat) == stored.seat && open == code)
                .then(|| NoticeContent::Offer { code: code.clone() }),
            Notice::Message { id } => self
                .message(tx, &stored, id)
                .await?
                .map(NoticeContent::Message),
            Notice::Report { number } => Some(NoticeContent::Report(
                report(&self.loaded, tx, *number).await?,
            )),
            Notice::GameOver => {
                summary =
                    verdict(&self.loaded, |seat| self.loaded.mention_with_player(seat)).to_string();
                Some(NoticeContent::News)
            }
            Notice::Deal => Some(NoticeContent::Deal),
            Notice::Announcement => Some(NoticeContent::News),
        };
        Ok(content.map(|content| ResolvedNotice {
            id: stored.id,
            game: stored.game,
            game_title: self.loaded.record.title.clone(),
            edition: self.loaded.rules.edition().cloned(),
            seats: self.loaded.rules.seats().to_vec(),
            seat: stored.seat,
            summary,
            content,
            at: stored.at,
        }))
    }

    /// The table is not told again while one player goes on, so its newest notice follows the game.
    fn still_awaited(&mut self, seat: Option<Seat>, question: u32) -> Option<Seats> {
        if self.told.contains(&seat) {
            return None;
        }
        self.told.push(seat);
        match seat {
            Some(seat) => self.owes(seat, question).then(|| Seats::one(seat)),
            None if self.asked.awaited.is_empty() => None,
            None => Some(self.loaded.game.as_ref()?.progress().awaiting),
        }
    }

    fn owes(&self, seat: Seat, question: u32) -> bool {
        question == self.asked.question && self.asked.awaited.iter().any(|(one, _)| *one == seat)
    }

    /// Read through the eyes of the notice's addressee, like any other message.
    async fn message(
        &self,
        tx: &mut Tx,
        stored: &StoredNotice,
        id: &str,
    ) -> Result<Option<Message>> {
        let seat = stored
            .seat
            .and_then(|seat| self.loaded.seats.get(seat.index()));
        if seat.is_some_and(|seat| seat.player != stored.player) {
            return Ok(None);
        }
        let slug = seat.map(|seat| seat.slug.as_str());
        let visitor = Visitor::of(&self.loaded, stored.player, slug)?;
        Ok(tx.message(visitor.reader(), id).await?)
    }
}
