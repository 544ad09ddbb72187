//! Atom (RFC 4287).

use atom_syndication::{Content, Entry, FixedDateTime, Link, Person};

use super::feed::Feed;
use super::item::FeedItem;
use crate::service::Time;

pub fn feed(feed: Feed) -> atom_syndication::Feed {
    let author = Person {
        name: "Chancery".to_owned(),
        ..Person::default()
    };
    atom_syndication::Feed {
        id: feed.id,
        title: feed.title.into(),
        subtitle: Some(feed.description.into()),
        lang: Some("en".to_owned()),
        updated: date(feed.updated),
        authors: vec![author],
        links: vec![
            link("alternate", "text/html", feed.page),
            link("self", "application/atom+xml", feed.address),
        ],
        entries: feed.items.into_iter().map(entry).collect(),
        ..Default::default()
    }
}

fn entry(item: FeedItem) -> Entry {
    Entry {
        id: item.id,
        title: item.title.into(),
        updated: date(item.at),
        published: Some(date(item.at)),
        links: vec![link("alternate", "text/html", item.link)],
        content: Some(Content {
            value: Some(item.html),
            content_type: Some("html".to_owned()),
            ..Content::default()
        }),
        ..Entry::default()
    }
}

pub fn link(rel: &str, mime_type: &str, href: String) -> Link {
    Link {
        href,
        rel: rel.to_owned(),
        mime_type: Some(mime_type.to_owned()),
        ..Link::default()
    }
}

pub fn date(time: Time) -> FixedDateTime {
    let date = FixedDateTime::parse_from_rfc3339(&time.to_string());
    date.unwrap_or_default()
}
