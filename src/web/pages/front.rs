//! The front page, and its one click to a game against bots.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use axum::{Form, Router};

use super::failure::{Page, show};
use super::listing::GameLine;
use super::my_games::{GUEST, known_name};
use super::parts::Fields;
use crate::engine::About;
use crate::games;
use crate::office::{Caller, HostSeat, NewGame, Office};
use crate::web::{App, paths};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/", get(front))
        .route("/play", post(play_against_bots))
}

#[derive(Template)]
#[template(path = "front.html")]
struct FrontPage<'a> {
    games: Vec<&'static About>,
    public: Vec<GameLine<'a>>,
}

async fn front(State(office): State<Office>) -> Page {
    let public = office.public_games().await?;
    let lines = public.iter().map(|game| GameLine { game, mine: None });
    show(&FrontPage {
        games: games::ALL.iter().map(|kind| kind.about).collect(),
        public: lines.collect(),
    })
}

async fn play_against_bots(
    State(office): State<Office>,
    caller: Caller,
    Form(form): Form<Fields>,
) -> Page {
    let name = known_name(&office, &caller).await?;
    let new = NewGame {
        game: form.text("game").to_owned(),
        title: "A game against the bots".to_owned(),
        host_name: if name.is_empty() { GUEST.into() } else { name },
        host_seat: HostSeat::ByLot,
        fill_with_bots: true,
        ..NewGame::default()
    };
    let host = office.host(&caller, &new, &form.once()).await?;
    Ok(Redirect::to(&paths::game(host.game())).into_response())
}
