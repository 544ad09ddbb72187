//! "My games", and signing in on another device.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, IntoResponseParts, Redirect};
use axum::routing::{get, post};
use axum::{Extension, Form, Router};

use super::failure::{FormError, PageResult, go_to, show, show_as};
use super::listing::GameLine;
use super::my_feed::MyFeed;
use super::parts::{FormFields, PageNumber, Pager, Zone};
use crate::paths::{self, PublicUrl};
use crate::service::mail::MailSettings;
use crate::service::{
    Caller, Error, GameId, Key, LeagueId, Listing, Overview, Paged, PlayerId, Prospect,
    PushSubscription, Result, Service, Status,
};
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
        .route("/me/push", get(my_games).post(set_push))
        .route("/next", get(next_game))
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
    prospects: Vec<(Overview, Prospect)>,
    leagues: Vec<(LeagueId, String)>,
    /// The names of the games that they are on a waiting list for.
    waits_for: Vec<&'static str>,
    /// How many of their browsers take notifications.
    browsers: usize,
    push_key: String,
    /// That nothing else waits, for someone who has asked for their next game.
    is_caught_up: bool,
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
    async fn load(app: &App, caller: &Caller, site: &PublicUrl) -> Result<Self> {
        Self::load_page(app, caller, site, 1).await
    }

    async fn load_page(app: &App, caller: &Caller, site: &PublicUrl, page: u32) -> Result<Self> {
        // A stranger has nothing, and nor has this id.
        let (service, player) = (&app.service, caller.player().unwrap_or(PlayerId::PENDING));
        let Paged { games, page, pages } = service.games_of(player, page).await?;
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
            prospects: service.prospects_of(player).await?,
            leagues: service.leagues().of(player).await?,
            waits_for: service.games_waited_for(player).await?,
            browsers: service.push().subscriptions(player).await?.len(),
            push_key: app.checks.push.public_key(),
            is_caught_up: false,
            mail: service.mailboxes().settings(caller.player()).await?,
            feed: MyFeed::load(service, player, site).await?,
            zone: Zone::of(service, caller.player()).await?,
            refused_zone: None,
        })
    }

    /// Whether the player has anything here, besides a record.
    fn has_business(&self) -> bool {
        !(self.listings.is_empty()
            && self.prospects.is_empty()
            && self.leagues.is_empty()
            && self.waits_for.is_empty())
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
    State(app): State<App>,
    site: PublicUrl,
    caller: Caller,
    Query(PageNumber { page }): Query<PageNumber>,
) -> PageResult {
    show(&MyGamesPage::load_page(&app, &caller, &site, page.unwrap_or(1)).await?)
}

/// `?after=ID` passes over the game that the player has just been in.
async fn next_game(
    State(app): State<App>,
    site: PublicUrl,
    caller: Caller,
    Query(query): Query<FormFields>,
) -> PageResult {
    let (player, after) = (
        caller.player().unwrap_or(PlayerId::PENDING),
        query.get("after").map(|id| GameId(id.to_owned())),
    );
    match app.service.next_waiting(player, after.as_ref()).await? {
        Some(game) => go_to(&paths::game(&game)),
        None => show(&MyGamesPage {
            is_caught_up: true,
            ..MyGamesPage::load(&app, &caller, &site).await?
        }),
    }
}

async fn set_push(
    State(app): State<App>,
    site: PublicUrl,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (player, text) = (caller.player().ok_or(Error::SignedOut)?, |name| {
        form.text(name).to_owned()
    });
    if form.has("act", "off") {
        app.service.push().unsubscribe(player, None).await?;
    } else {
        let site = site.as_str().to_owned();
        let subscription = PushSubscription {
            endpoint: text("endpoint"),
            p256dh: text("p256dh"),
            auth: text("auth"),
            site,
        };
        app.checks.push.subscribe(&caller, &subscription).await?;
    }
    go_to("/me#push")
}

async fn set_zone(
    State(app): State<App>,
    site: PublicUrl,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let service = &app.service;
    let player = caller.player().ok_or(Error::SignedOut)?;
    let typed = form.text("zone");
    let FormError { status, refusal } = match service.accounts().set_zone(player, typed).await {
        Ok(()) => return Ok(Redirect::to("/me#zone").into_response()),
        Err(error) => error.try_into()?,
    };
    let page = MyGamesPage {
        refused_zone: Some((typed.to_owned(), refusal.to_string())),
        ..MyGamesPage::load(&app, &caller, &site).await?
    };
    show_as(status, &page)
}

async fn make_link(
    State(app): State<App>,
    site: PublicUrl,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let service = &app.service;
    let key = service
        .accounts()
        .personal_link(&caller, &form.idempotency_key())
        .await?;
    let page = show(&MyGamesPage {
        link_replaced: key.is_none(),
        link: key.map(|key| site.join(&paths::sign_in(&key))),
        ..MyGamesPage::load(&app, &caller, &site).await?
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
