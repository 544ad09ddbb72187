//! RSS 2.0 and Atom, made from the service's [`FeedContents`] (`docs/feeds-and-forums.md`).
//!
//! `item` words each bulletin once; `rss` and `atom` only put the result into their format.

mod atom;
mod item;
mod rss;

use strum::IntoStaticStr;

use crate::engine::{Digest, Edition};
use crate::paths::PublicUrl;
use crate::service::{FeedContents, Time};
use item::FeedItem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum FeedFormat {
    Rss,
    Atom,
}

impl FeedFormat {
    pub fn extension(self) -> &'static str {
        self.into()
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Rss => "application/rss+xml; charset=utf-8",
            Self::Atom => "application/atom+xml; charset=utf-8",
        }
    }
}

/// A feed in no format yet. All its text is fit for XML.
pub struct Feed {
    id: String,
    title: String,
    description: String,
    page: String,
    address: String,
    updated: Time,
    items: Vec<FeedItem>,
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

    pub fn print(self, format: FeedFormat) -> String {
        match format {
            FeedFormat::Rss => rss::channel(self).to_string(),
            FeedFormat::Atom => atom::feed(self).to_string(),
        }
    }
}

/// A version 8 UUID (RFC 9562) that follows from `id` alone, and so from no title or address.
fn urn(id: &str) -> String {
    let hex = Digest::of(format!("feed {id}")).to_string();
    let part = |from, to| &hex[from..to];
    format!(
        "urn:uuid:{}-{}-8{}-8{}-{}",
        part(0, 8),
        part(8, 12),
        part(12, 15),
        part(15, 18),
        part(18, 30)
    )
}

/// XML cannot carry these even escaped. Markdown can spell them, as in `&#1;`.
fn fit_for_xml(text: &str) -> String {
    let unfit = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(unfit, "")
}
