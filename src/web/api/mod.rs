//! The JSON API (`docs/api.md`): a file of handlers for each resource. They call only the service, and
//! `channels` to check a forum.

mod catch_up;
mod error;
mod extract;
mod forecast;
mod forum;
mod games;
mod guide;
mod history;
mod invitations;
mod leagues;
mod leaving;
mod lobby;
mod me;
mod messages;
mod moderation;
mod openapi;
mod people;
mod routes;
mod rulebook;
mod sandbox;
mod standing;
mod view;

use axum::Router;
use axum::http::StatusCode;

pub use error::show_problems;

use crate::web::App;
use crate::web::error::Problem;

pub fn routes() -> Router<App> {
    Router::from(openapi::routes_with_description())
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "There is no such route."))
}
