//! A feed, before it is written as RSS or Atom.

use super::item::FeedItem;
use super::xml::{fit_for_xml, urn};
use crate::engine::Edition;
use crate::paths::{self, PublicUrl};
use crate::service::{FeedContents, OpenGame, Time};

/// A feed in no format yet. All its text is fit for XML.
pub struct Feed {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) page: String,
    pub(super) address: String,
    pub updated: Time,
    pub(super) items: Vec<FeedItem>,
}

impl Feed {
    /// An item for each game that wants players. One that comes to want them again is a new item.
    pub fn of_lobby(games: &[OpenGame], site: &PublicUrl, address: &str) -> Self {
        Self {
            id: urn(&site.join(paths::LOBBY)),
            title: "Open games on Chancery".to_owned(),
            description: "Public games that want players.".to_owned(),
            page: site.join(paths::LOBBY),
            address: site.join(address),
            updated: games
                .iter()
                .map(|it| it.since.max(it.game.updated_at))
                .max()
                .unwrap_or_default(),
            items: games
                .iter()
                .map(|open| FeedItem::of_open_game(open, site))
                .collect(),
        }
    }

    /// `page` is the path of the page that the feed follows, and `address` is the feed's own.
    pub fn new(news: FeedContents, site: &PublicUrl, page: &str, address: &str) -> Self {
        let private = news.game_title.is_none();
        let holds = if private {
            "Your turns, offers and letters."
        } else {
            "Reports, posts, and whose turn it is."
        };
        let description = match &news.edition {
            Some(Edition { title, credit, .. }) => format!("{title}. {holds} {credit}"),
            None => holds.to_owned(),
        };
        let items = news.notices.into_iter();
        Self {
            id: urn(&news.id),
            title: fit_for_xml(news.game_title.as_deref().unwrap_or("My games on Chancery")),
            description: fit_for_xml(description.trim_end()),
            page: site.join(page),
            address: site.join(address),
            updated: news.updated,
            items: items
                .map(|notice| FeedItem::new(notice, private, site))
                .collect(),
        }
    }
}
