//! Leagues, their rosters and their rounds.

use serde::{Deserialize, Serialize};
use sqlx::FromRow;
use sqlx::types::Json;
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::games::Status;
use super::ids::{GameId, LeagueId, PlayerId};
use super::tx::{Tx, args, bind};
use crate::engine::{Options, Seat};

/// A row of `leagues`.
#[derive(Clone, FromRow)]
pub struct LeagueRecord {
    pub id: LeagueId,
    pub title: String,
    /// `None` once they are erased.
    pub organiser: Option<PlayerId>,
    pub kind: String,
    #[sqlx(json)]
    pub options: Options,
    /// JSON, which the service reads.
    pub pace: String,
    pub listed: bool,
    pub rounds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Membership {
    Playing,
    /// By their own wish, so they can come back.
    Withdrawn,
    /// By the organiser.
    Removed,
}

/// A row of `league_members`.
#[derive(Clone, FromRow)]
pub struct MemberRecord {
    pub id: String,
    pub player: PlayerId,
    pub name: String,
    pub membership: Membership,
}

/// A row of `pairings`.
#[derive(Clone, FromRow)]
pub struct Pairing {
    pub round: u32,
    pub game: GameId,
    pub seat: Seat,
    pub player: Option<PlayerId>,
}

impl Tx {
    pub async fn league_of_game(&mut self, game: &GameId) -> Result<Option<LeagueId>> {
        self.optional_value(
            "SELECT league FROM pairings WHERE game = ? LIMIT 1",
            args![game],
        )
        .await
    }

    pub async fn league(&mut self, id: &LeagueId) -> Result<Option<LeagueRecord>> {
        self.optional("SELECT * FROM leagues WHERE id = ?", args![id])
            .await
    }

    /// Those that a player organises or has joined.
    pub async fn leagues_of(&mut self, player: PlayerId) -> Result<Vec<LeagueRecord>> {
        self.all(
            "SELECT * FROM leagues WHERE organiser = ?1 OR id IN (SELECT league FROM league_members WHERE player = ?1)
             ORDER BY rowid DESC",
            args![player],
        )
        .await
    }

    pub async fn add_league(&mut self, it: &LeagueRecord) -> Result<()> {
        self.run(
            "INSERT INTO leagues VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            args![
                it.id,
                it.title,
                it.organiser,
                it.kind,
                Json(&it.options),
                it.pace,
                it.listed,
                it.rounds
            ],
        )
        .await
    }

    /// Its games stay.
    pub async fn remove_league(&mut self, id: &LeagueId) -> Result<()> {
        self.run("DELETE FROM leagues WHERE id = ?", args![id])
            .await
    }

    /// In the order that they joined.
    pub async fn members(&mut self, league: &LeagueId) -> Result<Vec<MemberRecord>> {
        self.all(
            "SELECT * FROM league_members WHERE league = ? ORDER BY rowid",
            args![league],
        )
        .await
    }

    pub async fn put_member(&mut self, league: &LeagueId, it: &MemberRecord) -> Result<()> {
        self.run(
            "INSERT INTO league_members VALUES (?, ?, ?, ?, ?)
             ON CONFLICT (league, player) DO UPDATE SET name = excluded.name, membership = excluded.membership",
            args![it.id, league, it.player, it.name, it.membership],
        )
        .await
    }

    pub async fn pairings(&mut self, league: &LeagueId) -> Result<Vec<Pairing>> {
        self.all(
            "SELECT * FROM pairings WHERE league = ? ORDER BY round, game, seat",
            args![league],
        )
        .await
    }

    /// It is a conflict unless `round` is the next.
    pub async fn add_round(
        &mut self,
        league: &LeagueId,
        round: u32,
        pairings: &[Pairing],
    ) -> Result<()> {
        let sql = "UPDATE leagues SET rounds = ?2 WHERE id = ?1 AND rounds = ?2 - 1";
        Error::conflict_unless(self.change(sql, args![league, round]).await?)?;
        let rows = Vec::from_iter(pairings.iter().map(|it| (league, it)));
        let written = self.run_rows(
            "INSERT INTO pairings {rows}",
            &rows,
            |row, (league, it)| bind![row; league, it.round, it.game, it.seat, it.player],
        );
        written.await.map(drop)
    }

    /// The title and the status of each of its games.
    pub async fn league_games(
        &mut self,
        league: &LeagueId,
    ) -> Result<Vec<(GameId, String, Status)>> {
        self.all(
            "SELECT id, title, status FROM games WHERE id IN (SELECT game FROM pairings WHERE league = ?) ORDER BY rowid",
            args![league],
        )
        .await
    }

    /// For each result in its games: the game, the player, whether they won, and how many did.
    pub async fn league_results(
        &mut self,
        league: &LeagueId,
    ) -> Result<Vec<(GameId, PlayerId, bool, u32)>> {
        self.all(
            "SELECT game, player, won, winners FROM results WHERE game IN (SELECT game FROM pairings WHERE league = ?)",
            args![league],
        )
        .await
    }
}
