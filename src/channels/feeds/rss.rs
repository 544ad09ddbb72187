//! RSS 2.0.

use rss::extension::atom::AtomExtension;
use rss::{Channel, Guid};

use super::atom;
use super::feed::Feed;
use super::item::FeedItem;
use crate::service::Time;

pub fn channel(feed: Feed) -> Channel {
    let own_address = atom::link("self", "application/rss+xml", feed.address);
    Channel {
        title: plain(&feed.title),
        link: feed.page,
        description: feed.description,
        language: Some("en".to_owned()),
        last_build_date: Some(date(feed.updated)),
        atom_ext: Some(AtomExtension {
            links: vec![own_address],
        }),
        items: feed.items.into_iter().map(item).collect(),
        ..Channel::default()
    }
}

fn item(item: FeedItem) -> rss::Item {
    rss::Item {
        guid: Some(Guid {
            value: item.id,
            permalink: false,
        }),
        title: Some(plain(&item.title)),
        link: Some(item.link),
        description: Some(item.html),
        pub_date: Some(date(item.at)),
        ..rss::Item::default()
    }
}

/// RSS does not say whether a title is text or HTML, and readers guess. This is text either way.
fn plain(title: &str) -> String {
    title.replace('<', "‹").replace('>', "›")
}

fn date(time: Time) -> String {
    atom::date(time).to_rfc2822()
}
