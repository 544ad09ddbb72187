//! RSS 2.0 and Atom feeds (`docs/feeds-and-forums.md`). Pure: calls only `render`.
//!
//! `feed` and `item` word the service's notices once, and `rss` and `atom` serialise the result.

mod atom;
mod feed;
mod item;
mod rss;
mod xml;

use strum::IntoStaticStr;

pub use feed::Feed;
pub(super) use xml::urn;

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

    pub fn render(self, feed: Feed) -> String {
        match self {
            Self::Rss => rss::channel(feed).to_string(),
            Self::Atom => atom::feed(feed).to_string(),
        }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Rss => "application/rss+xml; charset=utf-8",
            Self::Atom => "application/atom+xml; charset=utf-8",
        }
    }
}
