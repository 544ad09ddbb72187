//! The deadlines that a player must meet, for their calendar.

use crate::engine::Seats;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::notices::waiting_for;
use crate::service::handles::Feeds;
use crate::service::keys::Key;
use crate::store::{GameId, PrivateFeed, Time};

pub struct Deadline {
    /// The same while one step is open, so that a calendar moves its event with the deadline.
    pub id: String,
    pub game: GameId,
    pub game_title: String,
    pub seat: String,
    /// What is awaited. It is public.
    pub summary: String,
    pub due: Time,
    pub set_at: Time,
}

impl Feeds<'_> {
    /// The soonest first.
    pub async fn deadlines(&self, code: &Key) -> Result<Vec<Deadline>> {
        let mut tx = self.store.begin_read().await?;
        let owner = tx.feed_owner(PrivateFeed::Calendar, code.hash()).await?;
        let mut deadlines = Vec::new();
        for held in tx
            .seats_in_play(owner.ok_or(Error::NotFound("calendar"))?)
            .await?
        {
            let Some(loaded) =
                unless_damaged(self.live.load(self.store, &mut tx, &held.game).await)?
            else {
                continue;
            };
            let (timer, seat) = (&loaded.timer, &loaded.seats[held.seat.index()]);
            let owes = loaded.pending().contains(held.seat) && seat.bot.is_none();
            let Some((due, step)) = timer.deadline().zip(timer.step).filter(|_| owes) else {
                continue;
            };
            let summary = match loaded.in_play()?.progress().awaiting.contains(held.seat) {
                true => waiting_for(&loaded, Seats::one(held.seat))?.to_string(),
                false => "The phase must be finished.".to_owned(),
            };
            deadlines.push(Deadline {
                id: format!(
                    "{} {} {} {}",
                    held.game, seat.slug, step.report, step.number
                ),
                game_title: loaded.record.title.clone(),
                seat: seat.slug.clone(),
                game: held.game,
                set_at: timer.set_at,
                summary,
                due,
            });
        }
        deadlines.sort_by_key(|it| it.due);
        Ok(deadlines)
    }
}
