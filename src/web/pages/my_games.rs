//! "My games", and signing in on another device.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, IntoResponseParts, Redirect};
use axum::routing::{get, post};
use axum::{Extension, Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::listing::GameLine;
use super::my_feed::MyFeed;
use super::parts::{FormFields, PageNumber, Pager, Zone};
use crate::paths::{self, PublicUrl};
use crate::service::mail::MailSettings;
use crate::service::{Caller, Error, Key, Listing, Paged, Result, Service, Status};
use crate::web::App;
use crate::web::middleware::identity::SignIn;

/// The name of someone who has played against bots without giving one.
pub const GUEST: &str = "A guest";

const WAITING: &str = "Waiting for you";
const UNDER_WAY: &str = "Waiting for others";
const FINISHED: &str = "Finished";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/me", get(my_games))
        .route("/me/link", get(my_games).post(make_link))
        .route("/me/zone", get(my_games).post(set_zone))
        .route("/me/sign-out", post(sign_out))
        .route("/sign-in/{key}", get(offer_sign_in).post(sign_in))
}

#[derive(Template)]
#[template(path = "my_games.html")]
struct MyGamesPage {
    listings: Vec<Listing>,
    pager: Pager<'static>,
    /// Someone whose games are gone may still have an address and old posts here.
    known: bool,
    /// A personal link that has just been made. Only its hash is kept, so no other page shows it.
    link: Option<String>,
    /// Whether the page was reloaded after its link gave way to a newer one.
    link_replaced: bool,
    feed: MyFeed,
    mail: MailSettings,
    zone: Zone,
    /// A zone that was just turned down, and why.
    refused_zone: Option<(String, String)>,
}

#[derive(Template)]
#[template(path = "sign_in.html")]
pub struct SignInPage {
    pub name: String,
    /// Whether the browser now remembers someone else.
    pub replaces: bool,
}

impl MyGamesPage {
    async fn load(service: &Service, caller: &Caller, site: &PublicUrl) -> Result<Self> {
        Self::load_page(service, caller, site, 1).await
    }

    async fn load_page(
        service: &Service,
        caller: &Caller,
        site: &PublicUrl,
        page: u32,
    ) -> Result<Self> {
        let Paged { games, page, pages } = match caller.player() {
            Some(player) => service.games_of(player, page).await?,
            None => Paged::default(),
        };
        Ok(Self {
            listings: games,
            pager: Pager {
                address: "/me",
                label: "Pages of games",
                page,
                pages,
            },
            known: caller.player().is_some(),
            link: None,
            link_replaced: false,
            mail: service.mailboxes().settings(caller.player()).await?,
            feed: MyFeed::load(service, caller, site).await?,
            zone: Zone::of(service, caller.player()).await?,
            refused_zone: None,
        })
    }

    fn moderates(&self) -> bool {
        self.listings.iter().any(|game| game.visitor.is_moderator())
    }

    fn any_waiting(&self) -> bool {
        self.listings.iter().any(|game| game.my_turn)
    }

    /// The games under their headings, without the empty ones.
    fn groups(&self) -> Vec<(&'static str, Vec<GameLine<'_>>)> {
        let groups = [WAITING, UNDER_WAY, FINISHED].map(|heading| {
            let games = self.listings.iter().filter(|it| group_of(it) == heading);
            let lines = games.map(|listing| GameLine {
                game: &listing.overview,
                zone: &self.zone,
                mine: Some(listing),
            });
            (heading, Vec::from_iter(lines))
        });
        let filled = groups.into_iter().filter(|(_, games)| !games.is_empty());
        filled.collect()
    }
}

fn group_of(game: &Listing) -> &'static str {
    match game.overview.status {
        Status::Finished => FINISHED,
        _ if game.my_turn || game.offers > 0 => WAITING,
        _ => UNDER_WAY,
    }
}

/// The name that the caller last gave, if any, to fill in a form with.
pub async fn known_name(service: &Service, caller: &Caller) -> Result<String> {
    let Some(player) = caller.player() else {
        return Ok(String::new());
    };
    let name = service.accounts().name_of(player).await?;
    Ok(if name == GUEST { String::new() } else { name })
}

async fn my_games(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    Query(PageNumber { page }): Query<PageNumber>,
) -> PageResult {
    show(&MyGamesPage::load_page(&service, &caller, &site, page.unwrap_or(1)).await?)
}

async fn set_zone(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let player = caller.player().ok_or(Error::SignedOut)?;
    let typed = form.text("zone");
    let FormError { status, refusal } = match service.accounts().set_zone(player, typed).await {
        Ok(()) => return Ok(Redirect::to("/me#zone").into_response()),
        Err(error) => error.try_into()?,
    };
    let page = MyGamesPage {
        refused_zone: Some((typed.to_owned(), refusal.to_string())),
        ..MyGamesPage::load(&service, &caller, &site).await?
    };
    show_as(status, &page)
}

async fn make_link(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let key = service
        .accounts()
        .personal_link(&caller, &form.idempotency_key())
        .await?;
    let page = show(&MyGamesPage {
        link_replaced: key.is_none(),
        link: key.map(|key| site.join(&paths::sign_in(&key))),
        ..MyGamesPage::load(&service, &caller, &site).await?
    })?;
    Ok(([(CACHE_CONTROL, "no-store")], page).into_response())
}

async fn offer_sign_in(
    State(service): State<Service>,
    caller: Caller,
    Path(key): Path<String>,
) -> PageResult {
    let owner = service.identify(link_key(&key)?).await?;
    let player = owner.player().ok_or(Error::NotFound("link"))?;
    show(&SignInPage {
        name: known_name(&service, &owner).await?,
        replaces: caller.player().is_some_and(|known| known != player),
    })
}

async fn sign_in(State(service): State<Service>, Path(key): Path<String>) -> PageResult {
    let key = service.accounts().sign_in(&link_key(&key)?).await?;
    Ok((Extension(SignIn(key)), Redirect::to("/me")).into_response())
}

async fn sign_out(State(service): State<Service>, caller: Caller) -> PageResult {
    service.accounts().sign_out(&caller).await?;
    Ok((signed_out(), Redirect::to("/")).into_response())
}

/// A new key, and no unsent drafts for whoever uses the browser next.
pub fn signed_out() -> impl IntoResponseParts {
    let no_drafts = [("clear-site-data", "\"storage\"")];
    (no_drafts, Extension(SignIn(Key::random())))
}

fn link_key(text: &str) -> Result<Key> {
    Key::parse(text).ok_or(Error::NotFound("link"))
}
