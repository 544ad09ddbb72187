//! Leaving a seat or asking for a stand-in, and the rematch.

use askama::Template;
use axum::extract::State;
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{PageResult, ShownForm, go_to};
use super::frame::{GameFrame, Section};
use super::orders::or_game;
use super::parts::FormFields;
use crate::paths;
use crate::service::{Caller, Service, Status, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/leave", get(blank).post(leave))
        .route("/games/{id}/rematch", or_game().post(rematch))
}

#[derive(Template)]
#[template(path = "game/leave.html")]
struct LeavePage<'a> {
    frame: GameFrame,
    form: &'a ShownForm,
}

impl LeavePage<'_> {
    /// Bots alone would play the game out at once.
    fn can_have_bot(&self) -> bool {
        self.frame
            .game
            .seat
            .is_some_and(|seat| !self.frame.game.people().without(seat).is_empty())
    }
}

async fn blank(State(service): State<Service>, visitor: Visitor) -> PageResult {
    show(&service, visitor, &ShownForm::default()).await
}

async fn show(service: &Service, visitor: Visitor, form: &ShownForm) -> PageResult {
    let frame = GameFrame::load(service, visitor, Section::Leave).await?;
    let has_nothing_to_leave = frame.game.seat.is_none() || frame.game.status == Status::Finished;
    if has_nothing_to_leave || frame.game.sandbox.is_some() {
        return go_to(&frame.url(""));
    }
    form.show(&LeavePage { frame, form })
}

async fn leave(
    State(service): State<Service>,
    visitor: Visitor,
    Form(form): Form<FormFields>,
) -> PageResult {
    let bot = form.has("bot", "true");
    let outcome = match form.text("act") {
        "resign" => service.resign(&visitor, bot, &form.idempotency_key()).await,
        "stay" => service.stay(&visitor.clone().seated()?).await,
        _ => service.seek_stand_in(&visitor.clone().seated()?, bot).await,
    };
    match outcome {
        Ok(game) => go_to(&paths::game(&game.id)),
        Err(error) => show(&service, visitor, &ShownForm::refused(form, error)?).await,
    }
}

async fn rematch(State(service): State<Service>, caller: Caller, visitor: Visitor) -> PageResult {
    go_to(&paths::game(&service.rematch(&caller, &visitor).await?))
}
