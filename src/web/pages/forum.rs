//! Where a moderator connects a game to a forum.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::frame::{GameFrame, Section};
use super::parts::FormFields;
use crate::channels::forums::{self, Hosts};
use crate::engine::Refusal;
use crate::paths::{self, PublicUrl};
use crate::service::{
    Backlog, Forum, ForumConnection, Moderator, PostState, Result, Service, Status, limits,
};
use crate::web::App;

const PATH: &str = "/forum";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/forum", get(page).post(connect))
        .route("/games/{id}/forum/disconnect", post(disconnect))
        .route("/games/{id}/forum/backlog", post(retry_or_dismiss))
}

#[derive(Template)]
#[template(path = "game/forum.html")]
struct ForumPage {
    frame: GameFrame,
    hosts: Hosts,
    connection: Option<ForumConnection>,
    backlog: Backlog,
    /// A form that was refused. Its credential is not put back into the page.
    typed: FormFields,
    refusal: Option<Refusal>,
}

impl ForumPage {
    async fn load(app: App, moderator: &Moderator) -> Result<Self> {
        let mut frame =
            GameFrame::load(&app.service, moderator.visitor().clone(), Section::Desk).await?;
        frame.address = frame.url(PATH);
        Ok(Self {
            frame,
            hosts: app.checks.forums.hosts().clone(),
            connection: app.service.forums().connection(moderator).await?,
            backlog: app.service.forums().backlog(moderator).await?,
            typed: FormFields::default(),
            refusal: None,
        })
    }

    fn refusal_of(&self, service: &str) -> Option<&Refusal> {
        self.refusal
            .as_ref()
            .filter(|_| self.typed.has("service", service))
    }
}

async fn page(State(app): State<App>, moderator: Moderator) -> PageResult {
    show(&ForumPage::load(app, &moderator).await?)
}

async fn connect(
    State(app): State<App>,
    site: PublicUrl,
    moderator: Moderator,
    Form(typed): Form<FormFields>,
) -> PageResult {
    let field = |name| typed.text(name).to_owned();
    let named = match typed.text("service") {
        "discourse" => Forum::Discourse {
            topic: field("topic"),
            key: field("api_key"),
            user: field("user"),
        },
        _ => Forum::Discord {
            webhook: field("webhook"),
        },
    };
    let Err(error) = forums::connect(
        &app.service,
        app.checks.forums.hosts(),
        &moderator,
        &named,
        &site,
    )
    .await
    else {
        return back(&moderator);
    };
    let FormError { status, refusal } = error.try_into()?;
    let page = ForumPage {
        typed,
        refusal: Some(refusal),
        ..ForumPage::load(app, &moderator).await?
    };
    show_as(status, &page)
}

async fn disconnect(State(service): State<Service>, moderator: Moderator) -> PageResult {
    service.disconnect_forum(&moderator).await?;
    back(&moderator)
}

async fn retry_or_dismiss(
    State(service): State<Service>,
    moderator: Moderator,
    Form(form): Form<FormFields>,
) -> PageResult {
    match form.text("act") {
        "retry" => {
            service
                .forums()
                .retry_post(&moderator, form.text("post"))
                .await?
        }
        "dismiss" => {
            service
                .forums()
                .dismiss_post(&moderator, form.text("post"))
                .await?
        }
        _ => return Err(FormFields::no_act().into()),
    }
    back(&moderator)
}

fn back(moderator: &Moderator) -> PageResult {
    Ok(Redirect::to(&(paths::game(moderator.game()) + PATH)).into_response())
}
