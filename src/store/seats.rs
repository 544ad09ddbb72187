//! Who sits in a game, and who moderates it.

use std::sync::Arc;

use sqlx::FromRow;
use sqlx::types::Json;

use super::error::Result;
use super::ids::{GameId, PlayerId};
use super::time::Time;
use super::tx::{Tx, args, bind};
use crate::engine::bot::Style;
use crate::engine::{Holdings, Seat};

/// A row of `seats`, without its [`Seen`].
#[derive(Clone, Debug, PartialEq, FromRow)]
pub struct SeatRecord {
    pub seat: Seat,
    pub slug: String,
    pub player: Option<PlayerId>,
    pub bot: Option<Style>,
    pub name: String,
    pub words: String,
    pub version: u32,
    pub chosen_at: Time,

    pub closed_letter: i64,
    pub closed_event: i64,
    pub former_player: Option<PlayerId>,
    pub away_until: Option<Time>,
    /// Deadlines.
    pub missed: u32,
    /// What the seat had as its player last gave an order, or else sat down.
    #[sqlx(json)]
    pub holdings: Option<Arc<Holdings>>,
    /// Whether it wants a substitute, whoever plays it meanwhile.
    pub advertised: bool,
    /// In an anonymous game `name` is an alias, and this takes its place at the end.
    pub hidden_name: String,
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

            closed_letter: 0,
            closed_event: 0,
            former_player: None,
            away_until: None,
            missed: 0,
            holdings: None,
            advertised: false,
            hidden_name: String::new(),
        }
    }

    pub fn is_free(&self) -> bool {
        self.player.is_none() && self.bot.is_none()
    }
}

#[derive(Clone, Debug, FromRow)]
pub struct ModeratorRecord {
    pub player: PlayerId,
    pub name: String,
}

/// What a seat has been shown. Pages write it, so it is no part of a game's revision.
#[derive(FromRow)]
pub struct Seen {
    pub seen_at: Option<Time>,
    /// The last event shown.
    pub seen_event: i64,
    /// The last event that is no longer news.
    pub old_event: i64,
}

/// A seat's look at its game, which moves its [`Seen`] on.
pub struct Look {
    pub game: GameId,
    pub seat: Seat,
    pub old_event: i64,
    pub seen_event: i64,
    pub at: Time,
}

/// What one player is in one game.
pub struct Roles {
    /// The game's public version.
    pub version: u32,
    pub started: bool,
    pub sandbox: bool,
    pub moderator: bool,
    /// The seat chosen last comes first.
    pub seats: Vec<SeatRecord>,
}

impl Tx {
    pub async fn seats(&mut self, game: &GameId) -> Result<Vec<SeatRecord>> {
        self.all(
            "SELECT * FROM seats WHERE game = ? ORDER BY seat",
            args![game],
        )
        .await
    }

    /// One for each seat, in order.
    pub async fn seen(&mut self, game: &GameId) -> Result<Vec<Seen>> {
        self.all(
            "SELECT seen_at, seen_event, old_event FROM seats WHERE game = ? ORDER BY seat",
            args![game],
        )
        .await
    }

    pub async fn seen_by(&mut self, game: &GameId, seat: Seat) -> Result<Option<Seen>> {
        self.optional(
            "SELECT seen_at, seen_event, old_event FROM seats WHERE game = ? AND seat = ?",
            args![game, seat],
        )
        .await
    }

    pub async fn put_seats(&mut self, seats: &[(&GameId, &SeatRecord)]) -> Result<()> {
        let sql = "INSERT INTO seats (game, seat, slug, player, bot, name, words, version, chosen_at,
                closed_letter, closed_event, former_player, away_until, missed, holdings, advertised,
                hidden_name, seen_event, old_event)
            SELECT *, 0, 0 FROM ({rows}) WHERE true
            ON CONFLICT DO UPDATE SET player = excluded.player, bot = excluded.bot,
                name = excluded.name, words = excluded.words, version = excluded.version,
                chosen_at = excluded.chosen_at, closed_letter = excluded.closed_letter,
                closed_event = excluded.closed_event, former_player = excluded.former_player,
                away_until = excluded.away_until, missed = excluded.missed, holdings = excluded.holdings,
                advertised = excluded.advertised, hidden_name = excluded.hidden_name";
        let written = self.run_rows(sql, seats, |row, (game, seat)| {
            bind![row;
                game, seat.seat, seat.slug, seat.player, seat.bot, seat.name, seat.words,
                seat.version, seat.chosen_at, seat.closed_letter, seat.closed_event,
                seat.former_player, seat.away_until, seat.missed, Json(&seat.holdings),
                seat.advertised, seat.hidden_name
            ]
        });
        written.await.map(drop)
    }

    /// What a seat saw before it gave an order is no longer news. Orders within a minute, with no look
    /// between them, write the row once.
    pub(super) async fn note_orders(&mut self, seats: &[(&GameId, Seat, Time)]) -> Result<()> {
        let sql = "UPDATE seats SET old_event = seen_event, seen_at = acted.column3
            FROM ({rows}) AS acted WHERE game = acted.column1 AND seat = acted.column2
                AND (old_event <> seen_event OR seen_at IS NULL OR acted.column3 - seen_at >= 60000)";
        let written = self.run_rows(
            sql,
            seats,
            |row, (game, seat, at)| bind![row; game, seat, at],
        );
        written.await.map(drop)
    }

    pub(super) async fn forget_seen(&mut self, game: &GameId, seat: Seat) -> Result<()> {
        self.run(
            "UPDATE seats SET seen_at = NULL, seen_event = 0, old_event = 0
             WHERE game = ? AND seat = ?",
            args![game, seat],
        )
        .await
    }

    pub async fn note_looks(&mut self, looks: &[Look]) -> Result<()> {
        let sql = "WITH looks (game, seat, old_event, seen_event, at) AS ({rows})
            UPDATE seats SET old_event = max(seats.old_event, looks.old_event),
                seen_event = max(seats.seen_event, looks.seen_event), seen_at = looks.at
            FROM looks WHERE seats.game = looks.game AND seats.seat = looks.seat";
        let written = self.run_rows(
            sql,
            looks,
            |row, it| bind![row; it.game, it.seat, it.old_event, it.seen_event, it.at],
        );
        written.await.map(drop)
    }

    /// `None` if there is no such game.
    pub async fn roles(
        &mut self,
        game: &GameId,
        player: Option<PlayerId>,
    ) -> Result<Option<Roles>> {
        let found = self
            .optional(
                "SELECT version, entries > 0, origin IS NOT NULL,
                    EXISTS (SELECT 1 FROM moderators WHERE game = ?1 AND player = ?2)
             FROM games WHERE id = ?1",
                args![game, player],
            )
            .await?;
        let Some((version, started, sandbox, moderator)) = found else {
            return Ok(None);
        };
        let seats = self
            .all(
                "SELECT * FROM seats WHERE game = ? AND player = ? ORDER BY chosen_at DESC, seat",
                args![game, player],
            )
            .await?;
        Ok(Some(Roles {
            version,
            started,
            sandbox,
            moderator,
            seats,
        }))
    }

    pub async fn moderators(&mut self, game: &GameId) -> Result<Vec<ModeratorRecord>> {
        self.all(
            "SELECT player, name FROM moderators WHERE game = ? ORDER BY player",
            args![game],
        )
        .await
    }

    pub(super) async fn remove_moderator(&mut self, game: &GameId, player: PlayerId) -> Result<()> {
        self.run(
            "DELETE FROM moderators WHERE game = ? AND player = ?",
            args![game, player],
        )
        .await
    }

    pub async fn add_moderator(
        &mut self,
        game: &GameId,
        moderator: &ModeratorRecord,
    ) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO moderators (game, player, name) VALUES (?, ?, ?)",
            args![game, moderator.player, moderator.name],
        )
        .await
    }
}
