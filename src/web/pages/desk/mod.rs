//! The moderator's desk: one game's, and the list of all of theirs.
//!
//! Both are drawn from the service's [`Desk`](crate::service::Desk), which is the public view even
//! for a moderator who plays. Every form goes to one handler and names its act. A grave act is
//! first answered with a page that says what it will do, and sends the same form again.

mod all;
mod confirm;
mod page;
mod request;

use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{Page, Setback, show};
use super::parts::{Fields, Rejected};
use crate::service::{Act, Moderator, Result, Service};
use crate::web::{App, PublicUrl, paths};
use confirm::ConfirmPage;
use request::Request;

/// The address of the list.
const ALL: &str = "/desk";

pub fn routes() -> Router<App> {
    Router::new()
        .route(ALL, get(all::desks))
        .route("/games/{id}/desk", get(page::desk).post(act))
}

async fn act(
    State(service): State<Service>,
    site: PublicUrl,
    moderator: Moderator,
    Form(fields): Form<Fields>,
) -> Page {
    let Setback { status, refusal } = match take(&service, &moderator, &fields).await {
        Ok(Step::Confirm(page)) => return show(&*page),
        Ok(Step::Done(next)) => return Ok(Redirect::to(&next).into_response()),
        Err(error) => error.try_into()?,
    };
    let rejected = Rejected { fields, refusal };
    if from_list(&rejected.fields) {
        all::refused(&service, &moderator, status, rejected).await
    } else {
        page::refused(&service, &site, &moderator, status, rejected).await
    }
}

enum Step {
    Confirm(Box<ConfirmPage>),
    /// With the address to go on to.
    Done(String),
}

async fn take(service: &Service, moderator: &Moderator, form: &Fields) -> Result<Step> {
    let request = Request::read(form)?;
    let back = way_back(moderator, &request, form);
    if !form.has("confirmed", "true")
        && let Some(page) = ConfirmPage::of(service, moderator, &request, form, &back).await?
    {
        return Ok(Step::Confirm(Box::new(page)));
    }
    request.carry_out(service, moderator, &form.once()).await?;
    Ok(Step::Done(match request {
        Request::Delete { .. } => "/me".to_owned(),
        Request::Act(Act::Hide { .. }) => back,
        _ if from_list(form) => {
            format!("{back}?done={}&game={}", form.text("act"), moderator.game())
        }
        _ => format!("{back}?done={}", form.text("act")),
    }))
}

fn from_list(form: &Fields) -> bool {
    form.has("from", "list")
}

/// The page that a form came from.
fn way_back(moderator: &Moderator, request: &Request, form: &Fields) -> String {
    let game = paths::game(moderator.game());
    match request {
        Request::Act(Act::Hide { .. }) => game + "/letters",
        _ if from_list(form) => ALL.to_owned(),
        _ => game + "/desk",
    }
}
