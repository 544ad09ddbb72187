//! Lists of games: the public ones, and a player's own.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use jiff::SignedDuration;

use crate::service::accounts::access::Visitor;
use crate::service::context::Service;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::loaded::LoadedGame;
use crate::service::game::overview::{Overview, overview_for};
use crate::service::keys::Key;
use crate::store::{GameId, PlayerId, Status};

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

/// How long someone with no part in a game is shown its last word to them.
const NEWS_LIFE: SignedDuration = SignedDuration::from_hours(14 * 24);

pub enum Prospect {
    /// A seat is kept for the player, with this invitation.
    Kept(Key),
    Asked,
    /// Such as why their request came to nothing.
    Told(String),
}

impl Service {
    /// The public games with the latest news, as a stranger sees them.
    pub(crate) async fn public_games(&self) -> Result<Vec<Overview>> {
        let mut tx = self.store.read();
        let mut games = Vec::new();
        for id in tx.listed_games(MOST_PUBLIC_GAMES).await? {
            let loaded = unless_damaged(self.load(&mut tx, &id).await)?;
            games.extend(loaded.map(|loaded| overview_for(&loaded, None)));
        }
        Ok(games)
    }

    /// A player's games, the ones that wait for them first.
    pub(crate) async fn games_of(&self, player: PlayerId, page: u32) -> Result<Paged<Listing>> {
        let ids = self.store.read().games_of(player).await?;
        let urgency = |game: &Listing| Reverse((game.my_turn, game.offers > 0));
        let rank = |game: &Listing| {
            let unfinished = game.overview.status != Status::Finished;
            unfinished.then(|| (urgency(game), game.overview.timer.since))
        };
        let mut paged = read_page(ids, page, |id| self.listing(id, player), rank).await?;
        paged.games.sort_by_key(urgency);
        Ok(paged)
    }

    /// The game that waits for a player with the nearest deadline, or with `after`, the one that follows that in line.
    pub(crate) async fn next_waiting(
        &self,
        player: PlayerId,
        after: Option<&GameId>,
    ) -> Result<Option<GameId>> {
        let mut games = self.games_of(player, 1).await?.games;
        games.retain(|it| it.my_turn || it.offers > 0);
        games.sort_by_key(|it| {
            (
                !it.my_turn,
                it.overview.timer.deadline().is_none(),
                it.overview.timer.deadline(),
                it.overview.timer.since,
            )
        });
        let ids = Vec::from_iter(games.into_iter().map(|it| it.overview.id));
        let next = ids
            .iter()
            .position(|id| Some(id) == after)
            .map_or(0, |place| place + 1);
        Ok(ids
            .get(next)
            .or(ids.first())
            .filter(|id| Some(*id) != after)
            .cloned())
    }

    /// The games in which a player has no part, but may get one or lately had word of.
    pub(crate) async fn prospects_of(&self, player: PlayerId) -> Result<Vec<(Overview, Prospect)>> {
        let mut tx = self.store.read();
        let kept = tx.invitations_for(player).await?.into_iter();
        let kept = kept.map(|it| {
            (
                it.game,
                Prospect::Kept(self.hmac_key.invitation_code(&it.nonce)),
            )
        });
        let asked = tx
            .games_asked_of(player)
            .await?
            .into_iter()
            .map(|game| (game, Prospect::Asked));
        let told = tx
            .seatless_notices(player, self.now() + -NEWS_LIFE)
            .await?
            .into_iter();
        let told = told.map(|(game, news)| (game, Prospect::Told(news)));
        let mut all = Vec::from_iter(kept.chain(asked).chain(told));
        let mut seen = HashSet::new();
        all.retain(|(game, _)| seen.insert(game.clone()));

        let mut prospects = Vec::new();
        for (game, prospect) in all {
            let loaded = unless_damaged(self.load(&mut tx, &game).await)?;
            let is_news = |it: &Arc<LoadedGame>| {
                !matches!(prospect, Prospect::Told(_)) || !it.participants().contains(&player)
            };
            prospects.extend(
                loaded
                    .filter(is_news)
                    .map(|it| (overview_for(&it, None), prospect)),
            );
        }
        Ok(prospects)
    }

    /// The titles of all the unfinished games that a player sits in or moderates.
    pub(crate) async fn unfinished_titles(&self, player: PlayerId) -> Result<Vec<String>> {
        let mut tx = self.store.read();
        let mut titles = Vec::new();
        for id in tx.games_of(player).await? {
            let game = unless_damaged(tx.game(&id).await.map_err(Error::reading(&id)))?.flatten();
            let unfinished = game.filter(|game| game.status != Status::Finished);
            titles.extend(unfinished.map(|game| game.title));
        }
        Ok(titles)
    }

    async fn listing(&self, id: GameId, player: PlayerId) -> Result<Listing> {
        let loaded = self.current(&id).await?;
        let visitor = Visitor::of(&loaded, Some(player), None)?;
        let overview = visitor.overview(&loaded);
        let conversations = self.messages().conversations(&visitor).await?;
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
pub async fn read_page<T, Rank: Ord, Read: Future<Output = Result<T>>>(
    mut ids: Vec<GameId>,
    page: u32,
    read: impl Fn(GameId) -> Read,
    rank: impl Fn(&T) -> Option<Rank>,
) -> Result<Paged<T>> {
    let pages = ids.len().div_ceil(GAMES_PER_PAGE).max(1) as u32;
    if pages > 1 {
        let mut ranked = Vec::new();
        for id in &ids {
            match unless_damaged(read(id.clone()).await)?.map(|game| rank(&game)) {
                Some(None) => break,
                rank => ranked.push((rank.flatten(), id.clone())),
            }
        }
        ranked.sort_by(|(one, _), (other, _)| one.cmp(other));
        ids.splice(..ranked.len(), ranked.into_iter().map(|(_, id)| id));
    }
    let page = page.clamp(1, pages);
    let (earlier, mut games) = ((page as usize - 1) * GAMES_PER_PAGE, Vec::new());
    for id in ids.iter().skip(earlier).take(GAMES_PER_PAGE) {
        games.extend(unless_damaged(read(id.clone()).await)?);
    }
    Ok(Paged { games, page, pages })
}
