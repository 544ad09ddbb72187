//! Making a sandbox, and choosing the seats to play in one.

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::{Form, Router};

use super::failure::PageResult;
use super::orders::{conclude, or_game};
use super::parts::FormFields;
use crate::paths::{self, PublicUrl};
use crate::service::{Caller, NewSandbox, Seated, Service, StepAddress, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/sandbox", or_game().post(make))
        .route("/games/{id}/sandbox/seats", or_game().post(play_seats))
}

async fn make(
    State(service): State<Service>,
    caller: Caller,
    visitor: Visitor,
    Form(form): Form<FormFields>,
) -> PageResult {
    let at = form
        .get("report")
        .map(|report| StepAddress::read(report, form.text("step")));
    let new = NewSandbox {
        at: at.transpose()?,
        own_key: false,
        idempotency_key: form.idempotency_key(),
    };
    let sandbox = service.make_sandbox(&caller, &visitor, new).await?;
    Ok(Redirect::to(&paths::game(&sandbox)).into_response())
}

async fn play_seats(
    State(service): State<Service>,
    site: PublicUrl,
    seated: Seated,
    Form(form): Form<FormFields>,
) -> PageResult {
    let seats = Vec::from_iter(form.all("seat").map(str::to_owned));
    let outcome = service.play_seats(&seated, &seats).await;
    conclude(&service, &site, seated.visitor(), form, outcome).await
}
