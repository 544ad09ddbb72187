//! The private feed's and the calendar's parts of "My games".

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::State;
use axum::routing::post;
use axum::{Extension, Router};

use super::failure::{PageResult, go_to};
use crate::channels::feeds::FeedFormat;
use crate::paths::{self, PublicUrl};
use crate::service::{Caller, Error, PlayerId, PrivateFeed, Result, Service};
use crate::web::App;

pub fn routes() -> Router<App> {
    let news = Router::new()
        .route("/me/feed", post(open))
        .route("/me/feed/revoke", post(revoke));
    let calendar = Router::new()
        .route("/me/calendar", post(open))
        .route("/me/calendar/revoke", post(revoke));
    news.layer(Extension(PrivateFeed::News))
        .merge(calendar.layer(Extension(PrivateFeed::Calendar)))
}

#[derive(Default, Template)]
#[template(path = "parts/my_feed.html")]
pub struct MyFeed {
    /// Atom's and RSS's, if the player has a feed.
    addresses: Option<[String; 2]>,
    calendar: Option<String>,
}

impl HtmlSafe for MyFeed {}

impl MyFeed {
    pub async fn load(service: &Service, player: PlayerId, site: &PublicUrl) -> Result<Self> {
        let addresses = service
            .feeds()
            .code(PrivateFeed::News, player)
            .await?
            .map(|code| {
                [FeedFormat::Atom, FeedFormat::Rss]
                    .map(|format| site.join(&paths::private_feed(&code, format.extension())))
            });
        let calendar = service.feeds().code(PrivateFeed::Calendar, player).await?;
        Ok(Self {
            addresses,
            calendar: calendar.map(|code| site.join(&paths::calendar(&code))),
        })
    }
}

async fn open(
    State(service): State<Service>,
    Extension(feed): Extension<PrivateFeed>,
    caller: Caller,
) -> PageResult {
    service
        .feeds()
        .open(feed, caller.player().ok_or(Error::SignedOut)?)
        .await?;
    back_to(feed)
}

async fn revoke(
    State(service): State<Service>,
    Extension(feed): Extension<PrivateFeed>,
    caller: Caller,
) -> PageResult {
    service
        .feeds()
        .revoke(feed, caller.player().ok_or(Error::SignedOut)?)
        .await?;
    back_to(feed)
}

fn back_to(feed: PrivateFeed) -> PageResult {
    go_to(match feed {
        PrivateFeed::News => "/me#feed",
        PrivateFeed::Calendar => "/me#calendar",
    })
}
