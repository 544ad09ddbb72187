//! The forms that move a game: orders, and taking them back.

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{MethodRouter, get};
use axum::{Form, Router};

use super::failure::{FormError, PageResult};
use super::game;
use super::parts::{FormFields, PageQuery, Rejected, seen};
use crate::paths::{self, PublicUrl};
use crate::service::{IdempotencyKey, Orders, Overview, Result, Seated, Service, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/orders", or_game().post(give_orders))
        .route("/games/{id}/take-back", or_game().post(take_back))
}

/// A refusal leaves its form's address in the browser, where it may be opened again.
pub fn or_game() -> MethodRouter<App> {
    get(async |visitor: Visitor| Redirect::to(&paths::game(visitor.game())))
}

/// The order text of a form, whether it was typed or chosen.
pub fn text_of(form: &FormFields) -> String {
    let typed = form.get("orders");
    typed.map_or_else(|| form.filled_pattern(), str::to_owned)
}

/// "Take back" and "cancel line 2" would mean something else than a stale tab shows.
async fn idempotency_key(
    service: &Service,
    seated: &Seated,
    form: &FormFields,
) -> Result<IdempotencyKey> {
    if form.get("seen").is_none() {
        return Ok(form.idempotency_key());
    }
    let play = service.overview(seated.visitor()).await?.play;
    let prompts = play.iter().flat_map(|play| &play.prompts);
    let answers = prompts.flat_map(|open_prompt| &open_prompt.prompt.answers);
    let lists = answers.filter(|answer| answer.by_position).map(seen);
    let undoable = play
        .as_ref()
        .and_then(|play| play.undoable.as_ref())
        .map(seen);
    Ok(form.idempotency_key_among(lists.chain(undoable)))
}

async fn give_orders(
    State(service): State<Service>,
    site: PublicUrl,
    seated: Seated,
    Form(form): Form<FormFields>,
) -> PageResult {
    let orders = Orders {
        text: text_of(&form),
        prompt: form
            .get("prompt")
            .filter(|id| !id.is_empty())
            .map(str::to_owned),
        idempotency_key: idempotency_key(&service, &seated, &form).await?,
    };
    let outcome = service.give_orders(&seated, &orders).await;
    conclude(&service, &site, seated.visitor(), form, outcome).await
}

async fn take_back(
    State(service): State<Service>,
    site: PublicUrl,
    seated: Seated,
    Form(form): Form<FormFields>,
) -> PageResult {
    let idempotency_key = idempotency_key(&service, &seated, &form).await?;
    let outcome = service.take_back(&seated, &idempotency_key).await;
    conclude(&service, &site, seated.visitor(), form, outcome).await
}

/// Goes back to the game, with the reason if the form was not taken.
pub async fn conclude(
    service: &Service,
    site: &PublicUrl,
    visitor: &Visitor,
    fields: FormFields,
    outcome: Result<Overview>,
) -> PageResult {
    let page_query = PageQuery::behind(&fields).with("sent", "");
    let FormError { status, refusal } = match outcome {
        // An offer was answered in its conversation.
        Ok(game) if fields.get("to").is_some() => {
            let back = paths::conversation(&game.id, fields.all("to"), &[]);
            return Ok(Redirect::to(&back).into_response());
        }
        Ok(game) => {
            let page_query = page_query.with("sent", fields.text("sent"));
            let back = page_query.address(&paths::game(&game.id), fields.text("at"));
            return Ok(Redirect::to(&back).into_response());
        }
        Err(error) => error.try_into()?,
    };
    let rejected = Rejected { fields, refusal };
    game::page(
        service,
        site,
        visitor.clone(),
        &page_query,
        status,
        Some(rejected),
    )
    .await
}
