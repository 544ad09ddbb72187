//! A feed, before it is written as RSS or Atom.

use super::item::FeedItem;
use super::xml::{fit_for_xml, urn};
use crate::engine::Edition;
use crate::paths::PublicUrl;
use crate::service::{FeedContents, Time};

/// A feed in no format yet. All its text is fit for XML.
pub struct Feed {
    pub(super) id: String,
    pub(super) title: String,
    pub(super) description: String,
    pub(super) page: String,
    pub(super) address: String,
    pub(super) updated: Time,
    pub(super) items: Vec<FeedItem>,
}

impl Feed {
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
