//! The private feed's part of "My games".

use askama::Template;
use askama::filters::HtmlSafe;
use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::post;

use super::failure::PageResult;
use crate::channels::feeds::FeedFormat;
use crate::paths::{self, PublicUrl};
use crate::service::{Caller, Error, Result, Service};
use crate::web::App;

const HOME: &str = "/me#feed";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/me/feed", post(open))
        .route("/me/feed/revoke", post(revoke))
}

#[derive(Template)]
#[template(path = "parts/my_feed.html")]
pub struct MyFeed {
    /// Atom's and RSS's, if the player has a feed.
    addresses: Option<[String; 2]>,
}

impl HtmlSafe for MyFeed {}

impl MyFeed {
    pub async fn load(service: &Service, caller: &Caller, site: &PublicUrl) -> Result<Self> {
        let code = match caller.player() {
            Some(player) => service.feeds().code(player).await?,
            None => None,
        };
        let addresses = code.map(|code| {
            [FeedFormat::Atom, FeedFormat::Rss]
                .map(|format| site.join(&paths::private_feed(&code, format.extension())))
        });
        Ok(Self { addresses })
    }
}

async fn open(State(service): State<Service>, caller: Caller) -> PageResult {
    service
        .feeds()
        .open(caller.player().ok_or(Error::SignedOut)?)
        .await?;
    Ok(Redirect::to(HOME).into_response())
}

async fn revoke(State(service): State<Service>, caller: Caller) -> PageResult {
    service
        .feeds()
        .revoke(caller.player().ok_or(Error::SignedOut)?)
        .await?;
    Ok(Redirect::to(HOME).into_response())
}
