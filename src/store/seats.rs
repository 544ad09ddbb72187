//! Who sits in a game, and who moderates it.

use super::{GameId, PlayerId, Result, Time, Tx};
use crate::engine::Seat;
use crate::engine::bot::Style;

/// A row of `seats`.
#[derive(Clone, Debug, PartialEq, sqlx::FromRow)]
pub struct SeatRecord {
    pub seat: Seat,
    pub slug: String,
    pub player: Option<PlayerId>,
    pub bot: Option<Style>,
    pub name: String,
    pub words: String,
    pub version: u32,
    pub chosen_at: Time,
    pub seen_at: Option<Time>,
    pub seen_event: i64,
    pub old_event: i64,
    pub closed_letter: i64,
    pub closed_event: i64,
    pub former_player: Option<PlayerId>,
    pub away_until: Option<Time>,
    /// Deadlines.
    pub missed: u32,
}

impl SeatRecord {
    pub fn empty(seat: Seat, slug: &str) -> Self {
        Self {
            seat,
            slug: slug.to_owned(),
            player: None,
            bot: None,
            name: String::new(),
            words: String::new(),
            version: 0,
            chosen_at: Time::default(),
            seen_at: None,
            seen_event: 0,
            old_event: 0,
            closed_letter: 0,
            closed_event: 0,
            former_player: None,
            away_until: None,
            missed: 0,
        }
    }

    pub fn is_free(&self) -> bool {
        self.player.is_none() && self.bot.is_none()
    }
}

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct ModeratorRecord {
    pub player: PlayerId,
    pub name: String,
}

/// What one player is in one game.
pub struct Roles {
    /// The game's public version.
    pub version: u32,
    pub moderator: bool,
    /// The seat chosen last comes first.
    pub seats: Vec<SeatRecord>,
}

impl Tx {
    pub async fn seats(&mut self, game: &GameId) -> Result<Vec<SeatRecord>> {
        sqlx::query_as("SELECT * FROM seats WHERE game = ? ORDER BY seat")
            .bind(game)
            .fetch_all(&mut *self.0)
            .await
    }

    pub async fn put_seat(&mut self, game: &GameId, seat: &SeatRecord) -> Result<()> {
        sqlx::query(
            "INSERT OR REPLACE INTO seats (game, seat, slug, player, bot, name, words, version,
                                           chosen_at, seen_at, seen_event, old_event, closed_letter,
                                           closed_event, former_player, away_until, missed)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(game)
        .bind(seat.seat)
        .bind(&seat.slug)
        .bind(seat.player)
        .bind(seat.bot)
        .bind(&seat.name)
        .bind(&seat.words)
        .bind(seat.version)
        .bind(seat.chosen_at)
        .bind(seat.seen_at)
        .bind(seat.seen_event)
        .bind(seat.old_event)
        .bind(seat.closed_letter)
        .bind(seat.closed_event)
        .bind(seat.former_player)
        .bind(seat.away_until)
        .bind(seat.missed)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// Notes the last event that a seat has been shown, and the last that is no longer news.
    pub async fn note_look(
        &mut self,
        game: &GameId,
        seat: Seat,
        (old, seen): (i64, i64),
        now: Time,
    ) -> Result<()> {
        sqlx::query(
            "UPDATE seats SET old_event = max(old_event, ?), seen_event = max(seen_event, ?), seen_at = ?
             WHERE game = ? AND seat = ?",
        )
        .bind(old)
        .bind(seen)
        .bind(now)
        .bind(game)
        .bind(seat)
        .execute(&mut *self.0)
        .await
        .map(drop)
    }

    /// `None` if there is no such game.
    pub async fn roles(
        &mut self,
        game: &GameId,
        player: Option<PlayerId>,
    ) -> Result<Option<Roles>> {
        let found = sqlx::query_as(
            "SELECT version, EXISTS (SELECT 1 FROM moderators WHERE game = ?1 AND player = ?2)
             FROM games WHERE id = ?1",
        )
        .bind(game)
        .bind(player)
        .fetch_optional(&mut *self.0)
        .await?;
        let Some((version, moderator)) = found else {
            return Ok(None);
        };
        let seats = sqlx::query_as(
            "SELECT * FROM seats WHERE game = ? AND player = ? ORDER BY chosen_at DESC, seat",
        )
        .bind(game)
        .bind(player)
        .fetch_all(&mut *self.0)
        .await?;
        Ok(Some(Roles {
            version,
            moderator,
            seats,
        }))
    }

    pub async fn moderators(&mut self, game: &GameId) -> Result<Vec<ModeratorRecord>> {
        sqlx::query_as("SELECT player, name FROM moderators WHERE game = ? ORDER BY player")
            .bind(game)
            .fetch_all(&mut *self.0)
            .await
    }

    pub async fn add_moderator(
        &mut self,
        game: &GameId,
        moderator: &ModeratorRecord,
    ) -> Result<()> {
        sqlx::query("INSERT OR REPLACE INTO moderators (game, player, name) VALUES (?, ?, ?)")
            .bind(game)
            .bind(moderator.player)
            .bind(&moderator.name)
            .execute(&mut *self.0)
            .await
            .map(drop)
    }
}
