//! The page on which a player has their personal data erased.

use askama::Template;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::my_games::signed_out;
use super::parts::FormFields;
use crate::service::admin;
use crate::service::{Caller, Error, Service};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/me/forget", get(warn).post(forget))
}

#[derive(Template)]
#[template(path = "forget.html")]
struct ForgetPage {
    /// The titles of the games that the player would leave.
    unfinished: Vec<String>,
    refusal: Option<String>,
}

#[derive(Template)]
#[template(path = "forgotten.html")]
struct ForgottenPage {
    is_purged: bool,
}

impl ForgetPage {
    async fn load(service: &Service, caller: &Caller) -> Result<Self, Error> {
        let player = caller.player().ok_or(Error::SignedOut)?;
        Ok(Self {
            unfinished: service.unfinished_titles(player).await?,
            refusal: None,
        })
    }
}

async fn warn(State(service): State<Service>, caller: Caller) -> PageResult {
    show(&ForgetPage::load(&service, &caller).await?)
}

async fn forget(
    State(service): State<Service>,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let erased = match caller.player() {
        // The form was sent twice.
        None => Ok(()),
        Some(player) if form.has("sure", "yes") => admin::forget(&service, player).await,
        Some(_) => Err(Error::refused("Tick the box to confirm")),
    };
    let Err(error) = erased else {
        let is_purged = service.purger().is_done().await?;
        return Ok((signed_out(), show(&ForgottenPage { is_purged })?).into_response());
    };
    let FormError { status, refusal } = error.try_into()?;
    let page = ForgetPage {
        refusal: Some(refusal.to_string()),
        ..ForgetPage::load(&service, &caller).await?
    };
    show_as(status, &page)
}
