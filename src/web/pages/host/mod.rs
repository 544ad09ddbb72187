//! The form that creates a game: `page` shows it, and `form` parses it. Calls the service, and the
//! registry for each game's seats and options.

mod form;
mod page;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Multipart, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;

use super::failure::{FormError, PageResult, show, show_as};
use super::my_games::known_name;
use super::parts::{FormFields, Zone};
use crate::engine::Refusal;
use crate::paths;
use crate::service::{Caller, ItemId, Moderator, Result, Service};
use crate::web::App;
use crate::web::body_limits::MAX_UPLOAD_BYTES;
use crate::web::error::Retry;
use form::HostForm;
use page::HostPage;

pub fn routes() -> Router<App> {
    let room_for_a_scenario = DefaultBodyLimit::max(MAX_UPLOAD_BYTES);
    Router::new().route("/host", get(blank).post(create).layer(room_for_a_scenario))
}

async fn blank(
    State(service): State<Service>,
    caller: Caller,
    Query(mut typed): Query<FormFields>,
) -> PageResult {
    let name = known_name(&service, &caller).await?;
    typed.0.push(("name".to_owned(), name));
    let mail = service.mailboxes().settings(caller.player()).await?;
    typed.0.retain(|(name, _)| name != "email");
    typed.0.push(("email".to_owned(), mail.address.clone()));
    let zone = Zone::of(&service, caller.player()).await?;
    let mut form = HostForm {
        typed,
        scenario: None,
    };
    let taken = take_item(&service, &caller, &mut form).await;
    let mut page = HostPage::new(&service, form, zone, mail, service.library(&caller).await?)?;
    if let Err(error) = taken {
        page.refusal = Some(FormError::try_from(error)?.refusal.to_string());
    }
    show(&page)
}

async fn create(State(service): State<Service>, caller: Caller, body: Multipart) -> PageResult {
    let mut form = HostForm::default();
    let (status, retry, refusal) = match take(&service, &caller, &mut form, body).await {
        Ok(Some(host)) => {
            Zone::adopt(&service, &caller, &form.typed).await;
            return Ok(Redirect::to(&paths::game(host.game())).into_response());
        }
        Ok(None) => (StatusCode::OK, Retry::default(), None),
        Err(error) => {
            let retry = Retry::after(&error);
            let FormError { status, refusal } = error.try_into()?;
            (status, retry, Some(refusal.to_string()))
        }
    };
    let zone = Zone::of(&service, caller.player()).await?;
    let mail = service.mailboxes().settings(caller.player()).await?;
    let mut page = HostPage::new(&service, form, zone, mail, service.library(&caller).await?)?;
    page.refusal = refusal;
    Ok(retry.mark(show_as(status, &page)?))
}

/// `None` if the host only asked to see the form again, with the seats that it now comes to.
async fn take(
    service: &Service,
    caller: &Caller,
    form: &mut HostForm,
    body: Multipart,
) -> Result<Option<Moderator>> {
    form.read(body).await?;
    if form.choose() {
        return take_item(service, caller, form).await.map(|()| None);
    }
    let rules = form.rules()?;
    if form.typed.get("review").is_some() {
        return Ok(None);
    }
    form.check_seats(rules.seats())?;
    let (new, idempotency_key) = (form.new_game()?, form.typed.idempotency_key());
    service.host(caller, &new, &idempotency_key).await.map(Some)
}

/// Puts the text of the library's item that the form names, if any, in the place of an upload.
async fn take_item(service: &Service, caller: &Caller, form: &mut HostForm) -> Result<()> {
    let Some(id) = form.typed.get("item") else {
        return Ok(());
    };
    let item = service.item(caller, &ItemId(id.to_owned())).await?;
    if let Err(fault) = &item.rules {
        return Err(
            Refusal::new(format!("“{}” is not ready to play", item.record.name))
                .hint(fault.to_string())
                .into(),
        );
    }
    form.typed.0.retain(|(name, _)| name != "game");
    form.typed.0.push(("game".to_owned(), item.record.kind));
    form.scenario = Some(item.text.as_str().into());
    Ok(())
}
