//! What a game's feed and a player's feed hold, and the address of the player's.

use std::collections::HashMap;

use super::forum_queue::NOTICES_READ;
use super::resolved_notice::{NoticeReader, ResolvedNotice};
use crate::engine::Edition;
use crate::service::accounts::access::Visitor;
use crate::service::error::{Error, Result, unless_damaged};
use crate::service::game::notice::{Notice, StoredNotice};
use crate::service::handles::Feeds;
use crate::service::keys::{Key, random_code};
use crate::store::{PlayerId, PrivateFeed, Time};

const MOST_NOTICES: usize = 50;
const NONCE_CHARS: usize = 32;

pub struct FeedContents {
    /// The same for as long as the feed exists, and no other's.
    pub id: String,
    /// `None` for a player's feed.
    pub game_title: Option<String>,
    pub edition: Option<Edition>,
    /// Moves only with what the feed's reader may know.
    pub updated: Time,
    /// The newest first.
    pub notices: Vec<ResolvedNotice>,
}

impl Feeds<'_> {
    /// A game's news is public, so it is the same for every visitor.
    pub async fn of_game(&self, visitor: &Visitor) -> Result<FeedContents> {
        let mut tx = self.store.begin_read().await?;
        let mut notice_reader =
            NoticeReader::new(self.live.load(self.store, &mut tx, visitor.game()).await?);
        let mut news = FeedContents {
            id: visitor.game().to_string(),
            game_title: Some(notice_reader.loaded.record.title.clone()),
            edition: notice_reader.loaded.rules.edition().cloned(),
            updated: notice_reader.loaded.record.updated_at,
            notices: Vec::new(),
        };
        for stored in tx.table_notices(visitor.game(), NOTICES_READ).await? {
            news.updated = news.updated.max(stored.at);
            news.notices
                .extend(notice_reader.resolve(&mut tx, stored).await?);
            if news.notices.len() == MOST_NOTICES {
                break;
            }
        }
        Ok(news)
    }

    /// The news of the player whose feed has this code. Reports are left to the games' own feeds.
    pub async fn of_player(&self, code: &Key) -> Result<FeedContents> {
        let mut tx = self.store.begin_read().await?;
        let player = tx
            .feed_owner(PrivateFeed::News, code.hash())
            .await?
            .ok_or(Error::NotFound("feed"))?;
        let mut notices: Vec<StoredNotice> = tx.player_notices(player, NOTICES_READ).await?;
        notices.retain(|stored| !matches!(stored.notice, Notice::Report { .. }));
        let mut news = FeedContents {
            id: code.hash().to_string(),
            game_title: None,
            edition: None,
            updated: Time::default(),
            notices: Vec::new(),
        };
        let mut readers = HashMap::new();
        for stored in notices {
            if !readers.contains_key(&stored.game) {
                let loaded =
                    unless_damaged(self.live.load(self.store, &mut tx, &stored.game).await)?;
                readers.insert(stored.game.clone(), loaded.map(NoticeReader::new));
            }
            let Some(Some(notice_reader)) = readers.get_mut(&stored.game) else {
                continue;
            };
            news.updated = news
                .updated
                .max(stored.at)
                .max(notice_reader.loaded.record.updated_at);
            news.notices
                .extend(notice_reader.resolve(&mut tx, stored).await?);
            if news.notices.len() == MOST_NOTICES {
                break;
            }
        }
        Ok(news)
    }

    /// The code in the address of a player's feed or calendar, if they have one. It signs nobody in.
    pub async fn code(&self, feed: PrivateFeed, player: PlayerId) -> Result<Option<Key>> {
        let nonce = self.store.read().feed_nonce(feed, player).await?;
        Ok(nonce.map(|nonce| self.sign(&nonce)))
    }

    /// Gives the player one, unless they have it.
    pub async fn open(&self, feed: PrivateFeed, player: PlayerId) -> Result<()> {
        let nonce = random_code(NONCE_CHARS);
        let mut tx = self.store.write().await?;
        tx.add_feed(feed, player, &nonce, self.sign(&nonce).hash())
            .await?;
        Ok(tx.commit().await?)
    }

    pub async fn revoke(&self, feed: PrivateFeed, player: PlayerId) -> Result<()> {
        let mut tx = self.store.write().await?;
        tx.remove_feed(feed, player).await?;
        Ok(tx.commit().await?)
    }

    fn sign(&self, nonce: &str) -> Key {
        self.hmac_key.sign("feed", nonce)
    }
}
