//! Feeds, as a feed reader meets them.

mod calendar;
mod conditional;
mod feedparser;
mod game;
mod private;

use crate::harness::{Browser, Client};

#[derive(Debug, PartialEq)]
pub struct Item {
    id: String,
    pub title: String,
    pub link: String,
    pub html: String,
}

/// The items of the feed at `folder`, which must be the same in both formats.
pub async fn items(client: &Client, folder: &str) -> Vec<Item> {
    let atom = client.get(&format!("{folder}/feed.atom")).await;
    let atom: atom_syndication::Feed = atom.expect(200).text().parse().unwrap();
    let rss = client.get(&format!("{folder}/feed.rss")).await;
    let rss: rss::Channel = rss.expect(200).text().parse().unwrap();
    assert_eq!(atom.entries.len(), rss.items.len());
    let pairs = atom.entries.into_iter().zip(rss.items);
    let items = pairs.map(|(entry, item)| {
        assert_eq!(entry.id, item.guid.unwrap().value);
        assert_eq!(entry.content.unwrap().value, item.description);
        Item {
            id: entry.id,
            title: entry.title.value,
            link: item.link.unwrap(),
            html: item.description.unwrap(),
        }
    });
    items.collect()
}

/// Makes a player's private feed as they would, and returns its folder.
pub async fn private_feed(player: &Client) -> String {
    let browser = Browser::new(player);
    let form = browser.open("/me").await.form("Make a private feed");
    let address = browser
        .send(&form)
        .await
        .attributes("#feed-atom", "value")
        .remove(0);
    let path = address.strip_prefix(&player.base).unwrap();
    path.strip_suffix("/feed.atom").unwrap().to_owned()
}
