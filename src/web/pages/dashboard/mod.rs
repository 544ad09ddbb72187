//! The moderator's dashboard, which pages call the desk: one game's, and the list of all of theirs.
//! Calls the service.
//!
//! Both show the public view, even to a moderator who plays. Every form goes to one handler and names
//! its act. A destructive act is first answered with a confirmation page, which sends the same form
//! again.

mod all;
mod confirm;
mod page;
mod request;

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show};
use super::parts::{FormFields, Rejected};
use crate::paths::{self, PublicUrl};
use crate::service::{Act, Moderator, Result, Service};
use crate::web::App;
use confirm::ConfirmActPage;
use request::DashboardRequest;

pub fn routes() -> Router<App> {
    Router::new()
        .route(all::PATH, get(all::dashboards))
        .route("/games/{id}/desk", get(page::dashboard).post(act))
}

async fn act(
    State(service): State<Service>,
    site: PublicUrl,
    moderator: Moderator,
    Form(fields): Form<FormFields>,
) -> PageResult {
    let FormError { status, refusal } = match take(&service, &moderator, &fields).await {
        Ok(FormStep::Confirm(page)) => return show(&*page),
        Ok(FormStep::Done(next)) => return Ok(Redirect::to(&next).into_response()),
        Err(error) => error.try_into()?,
    };
    let rejected = Rejected { fields, refusal };
    if from_list(&rejected.fields) {
        all::refused(&service, &moderator, status, rejected).await
    } else {
        page::refused(&service, &site, &moderator, status, rejected).await
    }
}

enum FormStep {
    Confirm(Box<ConfirmActPage>),
    /// With the address to go on to.
    Done(String),
}

async fn take(service: &Service, moderator: &Moderator, form: &FormFields) -> Result<FormStep> {
    let request = DashboardRequest::read(form)?;
    let back = way_back(moderator, &request, form);
    if !form.has("confirmed", "true")
        && let Some(page) = ConfirmActPage::of(service, moderator, &request, form, &back).await?
    {
        return Ok(FormStep::Confirm(Box::new(page)));
    }
    request
        .carry_out(service, moderator, &form.idempotency_key())
        .await?;
    Ok(FormStep::Done(match request {
        DashboardRequest::Delete { .. } => "/me".to_owned(),
        DashboardRequest::Act(Act::Hide { .. }) => back,
        _ if form.has("from", "game") => back,
        _ if from_list(form) => {
            format!("{back}?done={}&game={}", form.text("act"), moderator.game())
        }
        _ => format!("{back}?done={}", form.text("act")),
    }))
}

fn from_list(form: &FormFields) -> bool {
    form.has("from", "list")
}

/// The page that a form came from.
fn way_back(moderator: &Moderator, request: &DashboardRequest, form: &FormFields) -> String {
    let game = paths::game(moderator.game());
    match request {
        DashboardRequest::Act(Act::Hide { .. }) => game + "/letters",
        _ if from_list(form) => all::PATH.to_owned(),
        _ if form.has("from", "game") => game,
        _ => game + "/desk",
    }
}
