//! The front page, and its one click to a game against bots.

use std::sync::LazyLock;

use askama::Template;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show_as};
use super::listing::GameLine;
use super::lobby::OpenGameLine;
use super::my_games::{GUEST, known_name};
use super::parts::{FormFields, Zone};
use super::shipped_scenarios;
use crate::engine::drawing::Map;
use crate::engine::{About, Kind, Options, Secret};
use crate::games;
use crate::paths;
use crate::service::{Caller, Error, HostSeat, LobbyPage, NewGame, Service};
use crate::web::App;
use crate::web::error::Retry;

/// The rest are in the lobby.
const MOST_OPEN_GAMES: u32 = 4;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(front))
        .route("/play", post(play_against_bots))
}

#[derive(Template)]
#[template(path = "front.html")]
struct FrontPage<'a> {
    games: &'a [FeaturedGame],
    lobby: LobbyPage,
    public: Vec<GameLine<'a>>,
    needs_host_key: bool,
    refused: Option<RefusedStart<'a>>,
}

/// A press of "Play now" that started no game.
struct RefusedStart<'a> {
    game: &'a str,
    host_key: &'a str,
    form_error: FormError,
}

impl FrontPage<'_> {
    fn refused(&self, about: &About) -> Option<&RefusedStart<'_>> {
        self.refused.as_ref().filter(|it| it.game == about.id)
    }
}

/// A game that can be played here, with its map as play begins.
struct FeaturedGame {
    about: &'static About,
    map: Option<Map>,
}

static SHOWCASES: LazyLock<Vec<FeaturedGame>> =
    LazyLock::new(|| games::ALL.iter().map(FeaturedGame::of).collect());

impl FeaturedGame {
    fn of(kind: &Kind) -> Self {
        let rules = kind.standard(&Options::new()).ok();
        let opening = rules.map(|rules| rules.start(Secret(String::new()).seed([])).0);
        Self {
            about: kind.about,
            map: opening.and_then(|game| game.view(None).map()),
        }
    }
}

async fn front(State(service): State<Service>, caller: Caller) -> PageResult {
    front_page(&service, &caller, None).await
}

async fn front_page(
    service: &Service,
    caller: &Caller,
    refused: Option<RefusedStart<'_>>,
) -> PageResult {
    let zone = &Zone::of(service, caller.player()).await?;
    let public = service.public_games().await?;
    let lines = public.iter().map(|game| GameLine {
        game,
        zone,
        mine: None,
    });
    let status = (refused.as_ref()).map_or(StatusCode::OK, |it| it.form_error.status);
    let page = FrontPage {
        games: &SHOWCASES,
        lobby: service
            .lobby()
            .page(1, MOST_OPEN_GAMES, caller.player())
            .await?,
        public: lines.collect(),
        needs_host_key: service.needs_host_key(),
        refused,
    };
    show_as(status, &page)
}

async fn play_against_bots(
    State(service): State<Service>,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let name = known_name(&service, &caller).await?;
    let new = NewGame {
        game: form.text("game").to_owned(),
        title: "A game against the bots".to_owned(),
        host_name: if name.is_empty() { GUEST.into() } else { name },
        host_seat: HostSeat::ByLot,
        fill_with_bots: true,
        host_key: form.text("host_key").to_owned(),
        ..NewGame::default()
    };
    let host = match service.host(&caller, &new, &form.idempotency_key()).await {
        Err(error @ (Error::Closed(_) | Error::TooOften { .. })) => {
            let retry = Retry::after(&error);
            let refused = RefusedStart {
                game: &new.game,
                host_key: &new.host_key,
                form_error: error.try_into()?,
            };
            return Ok(retry.mark(front_page(&service, &caller, Some(refused)).await?));
        }
        hosted => hosted?,
    };
    Zone::adopt(&service, &caller, &form).await;
    Ok(Redirect::to(&paths::game(host.game())).into_response())
}
