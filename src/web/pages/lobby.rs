//! The lobby: the games that want players, and the waiting lists.

use askama::Template;
use askama::filters::HtmlSafe;
use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{PageResult, ShownForm, go_to};
use super::my_games::known_name;
use super::parts::{self, FormFields, PageNumber, Roster, Zone};
use crate::engine::count;
use crate::paths;
use crate::service::{
    Caller, Error, Joining, LOBBY_PAGE, LobbyPage, NewWait, OpenGame, Service, WaitingLists,
};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/lobby", get(lobby).post(wait))
}

#[derive(Template)]
#[template(path = "lobby.html")]
struct Page<'a> {
    lobby: LobbyPage,
    number: u32,
    lists: Vec<WaitingLists>,
    name: String,
    zone: Zone,
    form: &'a ShownForm,
}

/// One game of the lobby.
#[derive(Template)]
#[template(path = "parts/open_game.html")]
pub struct OpenGameLine<'a> {
    pub open: &'a OpenGame,
}

impl HtmlSafe for OpenGameLine<'_> {}

impl Page<'_> {
    /// Whether the form that was turned down is this game's.
    fn was_sent(&self, lists: &WaitingLists) -> bool {
        self.form.typed.has("game", lists.game)
    }

    fn is_chosen(&self, lists: &WaitingLists, index: &usize) -> bool {
        match self.was_sent(lists) {
            true => self
                .form
                .typed
                .has("days", &lists.paces[*index].days.to_string()),
            false => *index == lists.paces.len() / 2,
        }
    }
}

async fn lobby(
    State(service): State<Service>,
    caller: Caller,
    Query(PageNumber { page }): Query<PageNumber>,
) -> PageResult {
    show(
        &service,
        &caller,
        page.unwrap_or(1).max(1),
        &ShownForm::default(),
    )
    .await
}

async fn show(service: &Service, caller: &Caller, number: u32, form: &ShownForm) -> PageResult {
    form.show(&Page {
        lobby: service
            .lobby()
            .page(number, LOBBY_PAGE, caller.player())
            .await?,
        lists: service.waiting_lists(caller.player()).await?,
        name: known_name(service, caller).await?,
        zone: Zone::of(service, caller.player()).await?,
        number,
        form,
    })
}

async fn wait(
    State(service): State<Service>,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (game, days) = (form.text("game").to_owned(), form.number("days")?);
    let back = format!("{}#waiting", paths::LOBBY);
    if form.has("act", "leave") {
        service
            .stop_waiting(caller.player().ok_or(Error::SignedOut)?, &game, days)
            .await?;
        return go_to(&back);
    }
    let new = NewWait {
        game,
        days,
        name: form.text("name").to_owned(),
        wishes: form.all("seat").map(str::to_owned).collect(),
        routine: form.has("routine", "true"),
    };
    match service
        .wait_for_game(&caller, &new, &form.idempotency_key())
        .await
    {
        Ok(started) => {
            Zone::adopt(&service, &caller, &form).await;
            go_to(&started.as_ref().map_or(back, paths::game))
        }
        Err(error) => show(&service, &caller, 1, &ShownForm::refused(form, error)?).await,
    }
}
