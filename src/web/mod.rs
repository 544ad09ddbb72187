//! HTTP: pages for people, JSON for programs, and files for both. Calls the service, `render` and
//! `channels`, and knows no SQL and no one game.
//!
//! A handler says in its signature who may call it, makes one call to the service, and picks an
//! answer.

mod api;
mod app;
mod assets;
mod attachments;
mod base_maps;
mod body_limits;
mod error;
mod extract;
mod feeds;
mod files;
mod listener;
mod middleware;
mod multipart;
mod pages;
mod site;

use axum::Router;
use axum::extract::{DefaultBodyLimit, FromRef, State};
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::get;
use tokio::net::TcpListener;
use tower_http::catch_panic::CatchPanicLayer;

use crate::service::Service;
pub use app::App;
use body_limits::MAX_BODY_BYTES;
use error::Problem;
pub use listener::{Admission, Limits, TrustedProxies};

use middleware::{compression, identity, request_limits, security};

impl FromRef<App> for Service {
    fn from_ref(app: &App) -> Self {
        app.service.clone()
    }
}

/// Serves until `stop`, and then finishes the requests in hand.
pub async fn serve(listener: TcpListener, app: App, stop: impl Future<Output = ()>) {
    listener::accept(listener, app.admission.clone(), router(app), stop).await;
}

/// The layers of a tuple run from first to last, and cost less than if each were added alone.
fn router(app: App) -> Router {
    let limits = from_fn_with_state(app.admission.clone(), request_limits::enforce);
    let pages = pages::routes()
        .layer((
            from_fn_with_state(app.clone(), security::same_origin),
            from_fn_with_state(app.clone(), identity::by_cookie),
        ))
        .merge(pages::one_click())
        .merge(files::routes().layer(from_fn(identity::by_cookie_if_any)))
        .merge(feeds::routes())
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "There is no such page."))
        .layer((
            compression::large(),
            from_fn(pages::show_problems),
            limits.clone(),
        ));
    let api = api::routes().layer((
        from_fn(api::show_problems),
        limits,
        from_fn(identity::by_token),
    ));
    let kept_by_browsers = Router::new()
        .route("/static/css/site.css", get(assets::styles))
        .route("/static/{*path}", get(assets::serve))
        .route("/maps/{file}", get(base_maps::serve))
        .layer(compression::thorough());
    Router::new()
        .merge(pages)
        .nest("/api", api)
        .merge(kept_by_browsers)
        .route("/healthz", get(health))
        .layer((
            compression::quick(),
            from_fn(security::headers),
            CatchPanicLayer::new(),
            DefaultBodyLimit::max(MAX_BODY_BYTES),
        ))
        .with_state(app)
}

async fn health(State(service): State<Service>) -> Result<&'static str, Problem> {
    service.health().await?;
    Ok("ok\n")
}
