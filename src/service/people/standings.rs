//! A league as anyone with its address sees it.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::leagues::{find, pace_of};
use crate::engine::{Column, Panel, Prose};
use crate::service::error::Result;
use crate::service::game::pace::Pace;
use crate::service::handles::Leagues;
use crate::service::play::hosting::kind_named;
use crate::store::{GameId, LeagueId, MemberRecord, Membership, PlayerId, Status};

/// What one game's winners share. Up to six of them get a whole number.
pub const POINTS: u32 = 60;

#[derive(Serialize, ToSchema)]
pub struct League {
    pub id: LeagueId,
    pub title: String,
    pub game: &'static str,
    #[serde(skip)]
    pub game_name: &'static str,
    pub organiser: Option<String>,
    pub pace: Pace,
    /// What a player joins with. Only the organiser is shown it.
    pub code: Option<String>,
    /// The best first.
    pub standings: Vec<Standing>,
    /// The games of each.
    pub rounds: Vec<Vec<LeagueGame>>,
}

#[derive(Serialize, ToSchema)]
pub struct Standing {
    /// Equals share one.
    pub place: u32,
    /// The member's, for taking them off the roster.
    pub id: String,
    pub name: String,
    pub membership: Membership,
    /// Whether it is the caller.
    pub is_me: bool,
    /// Finished ones.
    pub games: u32,
    pub wins: u32,
    pub points: u32,
}

#[derive(Serialize, ToSchema)]
pub struct LeagueGame {
    pub id: GameId,
    pub title: String,
    pub status: Status,
    /// The members who were drawn for it.
    pub players: Vec<String>,
    pub winners: Vec<String>,
}

impl Leagues<'_> {
    pub async fn league(&self, id: &LeagueId, reader: Option<PlayerId>) -> Result<League> {
        let mut tx = self.store.begin_read().await?;
        let (league, members) = (find(&mut tx, id).await?, tx.members(id).await?);
        let (pairings, results) = (tx.pairings(id).await?, tx.league_results(id).await?);
        let name_of = |player| {
            members
                .iter()
                .find(|it| Some(it.player) == player)
                .map(|it| it.name.clone())
        };
        let mut rounds = Vec::from_iter((0..league.rounds).map(|_| Vec::new()));
        for (game, title, status) in tx.league_games(id).await? {
            let drawn = pairings.iter().filter(|it| it.game == game);
            let won = results.iter().filter(|(of, _, won, _)| *of == game && *won);
            if let Some(round) = drawn
                .clone()
                .next()
                .and_then(|it| rounds.get_mut(it.round as usize - 1))
            {
                let players = drawn.filter_map(|it| name_of(it.player)).collect();
                let winners = won
                    .filter_map(|(_, player, ..)| name_of(Some(*player)))
                    .collect();
                round.push(LeagueGame {
                    id: game,
                    title,
                    status,
                    players,
                    winners,
                });
            }
        }
        let about = kind_named(&league.kind)?.about;
        let is_organiser = reader.is_some() && reader == league.organiser;
        Ok(League {
            organiser: match league.organiser {
                Some(player) => {
                    Some(name_of(Some(player)).unwrap_or(tx.player_name(player).await?))
                }
                None => None,
            },
            code: is_organiser.then(|| self.entry_code(id).expose().to_owned()),
            standings: standings(&members, &results, reader),
            pace: pace_of(&league),
            id: league.id,
            title: league.title,
            game: about.id,
            game_name: about.name,
            rounds,
        })
    }
}

/// By points, and then by wins. Whoever has gone without playing is left out.
fn standings(
    members: &[MemberRecord],
    results: &[(GameId, PlayerId, bool, u32)],
    reader: Option<PlayerId>,
) -> Vec<Standing> {
    let mut standings = Vec::from_iter(members.iter().map(|member| {
        let own = results
            .iter()
            .filter(|(_, player, ..)| *player == member.player);
        let won = own.clone().filter(|(_, _, won, _)| *won);
        Standing {
            place: 0,
            id: member.id.clone(),
            name: member.name.clone(),
            membership: member.membership,
            is_me: reader == Some(member.player),
            games: own.count() as u32,
            wins: won.clone().count() as u32,
            points: won.map(|(.., winners)| POINTS / (*winners).max(1)).sum(),
        }
    }));
    standings.retain(|it| it.membership == Membership::Playing || it.games > 0);
    let score = |it: &Standing| Reverse((it.points, it.wins));
    standings.sort_by_key(score);
    let mut ahead = 0;
    for equals in standings.chunk_by_mut(|one, other| score(one) == score(other)) {
        equals.iter_mut().for_each(|it| it.place = ahead + 1);
        ahead += equals.len() as u32;
    }
    standings
}

impl League {
    /// The standings, for printing.
    pub fn panel(&self) -> Panel {
        let figures = ["Games", "Wins", "Points"].map(Column::number);
        let columns = [Column::number("Place"), Column::text("Player")]
            .into_iter()
            .chain(figures);
        let row = |it: &Standing| -> Vec<Prose> {
            vec![
                it.place.into(),
                it.name.clone().into(),
                it.games.into(),
                it.wins.into(),
                it.points.into(),
            ]
        };
        Panel::new(
            "standings",
            &self.title,
            columns.collect(),
            self.standings.iter().map(row).collect(),
        )
    }
}
