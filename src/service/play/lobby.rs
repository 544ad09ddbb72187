//! The public games that want players, as a stranger sees them.

use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::overview::{Overview, overview_for};
use crate::service::handles::Lobby;
use crate::service::people::profiles::{Company, company};
use crate::store::{PlayerId, Time};

pub const LOBBY_PAGE: u32 = 30;
const MOST_PAGES: u32 = 1000;

pub struct OpenGame {
    pub game: Overview,
    /// When it last came to want players.
    pub since: Time,
    pub company: Company,
    /// Whether the reader has a seat in it.
    pub is_mine: bool,
}

pub struct LobbyPage {
    /// The latest to want players first.
    pub games: Vec<OpenGame>,
    pub has_more: bool,
}

impl Lobby<'_> {
    /// Pages count from 1, and hold `size` games.
    pub async fn page(&self, page: u32, size: u32, reader: Option<PlayerId>) -> Result<LobbyPage> {
        let mut tx = self.store.read();
        let mut rows = tx
            .lobby((page.clamp(1, MOST_PAGES) - 1) * size, size + 1)
            .await?;
        let has_more = rows.len() > size as usize;
        rows.truncate(size as usize);
        let mut found = Vec::new();
        for row in rows {
            let loaded = match self.live.cached_at(&row.game, Some(row.revision)) {
                Some(cached) => Some(cached),
                None => match self.live.load(self.store, &mut tx, &row.game).await {
                    Err(Error::NotFound(_)) => None,
                    other => unless_damaged(other)?,
                },
            };
            found.extend(
                loaded
                    .filter(|it| it.is_in_lobby())
                    .map(|loaded| (loaded, row.since)),
            );
        }
        let companies = company(
            &mut tx,
            &Vec::from_iter(found.iter().map(|(loaded, _)| &**loaded)),
        )
        .await?;
        let games = found
            .iter()
            .zip(companies)
            .map(|((loaded, since), company)| OpenGame {
                game: overview_for(loaded, None),
                since: *since,
                is_mine: reader.is_some_and(|it| !loaded.seats_of(it).is_empty()),
                company,
            });
        Ok(LobbyPage {
            games: games.collect(),
            has_more,
        })
    }
}
