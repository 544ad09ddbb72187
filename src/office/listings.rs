//! Lists of games: the public ones, and a player's own.

use std::cmp::Reverse;

use super::error::unless_damaged;
use super::{Error, GameId, Office, Overview, PlayerId, Result, Status, Visitor};
use crate::store::Tx;

const MOST_PUBLIC_GAMES: u32 = 24;
const GAMES_PER_PAGE: usize = 500;

/// One page of a player's games.
pub struct Paged<T> {
    pub games: Vec<T>,
    /// From 1.
    pub page: u32,
    pub pages: u32,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self {
            games: Vec::new(),
            page: 1,
            pages: 1,
        }
    }
}

/// A line of "My games".
pub struct Listing {
    pub visitor: Visitor,
    pub overview: Overview,
    /// Whether any of the player's seats owes an answer.
    pub my_turn: bool,
    /// Offers that wait for the player's answer.
    pub offers: usize,
    pub unread: u32,
}

impl Office {
    /// The public games with the latest news, as a stranger sees them.
    pub async fn public_games(&self) -> Result<Vec<Overview>> {
        let mut tx = self.store.read().await?;
        let mut games = Vec::new();
        for id in tx.listed_games(MOST_PUBLIC_GAMES)? {
            let dossier = unless_damaged(self.dossier(&mut tx, &id))?;
            games.extend(dossier.map(|dossier| dossier.overview_for(None)));
        }
        Ok(games)
    }

    /// A player's games, the ones that wait for them first.
    pub async fn games_of(&self, player: PlayerId, page: u32) -> Result<Paged<Listing>> {
        let mut tx = self.store.read().await?;
        let ids = tx.games_of(player)?;
        let urgency = |game: &Listing| Reverse((game.my_turn, game.offers > 0));
        let rank = |game: &Listing| {
            let unfinished = game.overview.status != Status::Finished;
            unfinished.then(|| (urgency(game), game.overview.timer.since))
        };
        let mut paged = read_page(ids, page, |id| self.listing(&mut tx, id, player), rank).await?;
        paged.games.sort_by_key(urgency);
        Ok(paged)
    }

    /// The titles of all the unfinished games that a player sits in or moderates.
    pub async fn unfinished_titles(&self, player: PlayerId) -> Result<Vec<String>> {
        let mut tx = self.store.read().await?;
        let mut titles = Vec::new();
        for id in tx.games_of(player)? {
            let game = unless_damaged(tx.game(&id).map_err(Error::reading(&id)))?.flatten();
            let unfinished = game.filter(|game| game.status != Status::Finished);
            titles.extend(unfinished.map(|game| game.title));
        }
        Ok(titles)
    }

    fn listing(&self, tx: &mut Tx, id: &GameId, player: PlayerId) -> Result<Listing> {
        let dossier = self.dossier(tx, id)?;
        let visitor = Visitor::find(tx, id, Some(player), None)?;
        let overview = dossier.overview(&visitor);
        let conversations = super::letters::conversations(tx, &visitor)?;
        Ok(Listing {
            my_turn: visitor.seats().iter().any(|seat| overview.is_turn_of(seat)),
            offers: overview.offers_awaiting(),
            unread: conversations
                .iter()
                .map(|conversation| conversation.unread)
                .sum(),
            visitor,
            overview,
        })
    }
}

/// Reads one page of `ids`, which has the finished games last. If there are several pages, the
/// others are put in the order of their `rank`, so that none that matters is left off the first.
/// A finished game has no rank.
pub(super) async fn read_page<T, Rank: Ord>(
    mut ids: Vec<GameId>,
    page: u32,
    mut read: impl FnMut(&GameId) -> Result<T>,
    rank: impl Fn(&T) -> Option<Rank>,
) -> Result<Paged<T>> {
    let pages = ids.len().div_ceil(GAMES_PER_PAGE).max(1) as u32;
    if pages > 1 {
        let mut ranked = Vec::new();
        for id in &ids {
            match unless_damaged(read(id))?.map(|game| rank(&game)) {
                Some(None) => break,
                rank => ranked.push((rank.flatten(), id.clone())),
            }
            tokio::task::yield_now().await;
        }
        ranked.sort_by(|(one, _), (other, _)| one.cmp(other));
        ids.splice(..ranked.len(), ranked.into_iter().map(|(_, id)| id));
    }
    let page = page.clamp(1, pages);
    let (earlier, mut games) = ((page as usize - 1) * GAMES_PER_PAGE, Vec::new());
    for id in ids.iter().skip(earlier).take(GAMES_PER_PAGE) {
        games.extend(unless_damaged(read(id))?);
        // A long list must not keep other requests waiting.
        tokio::task::yield_now().await;
    }
    Ok(Paged { games, page, pages })
}
