//! A game's rules, and its standard scenario.

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;

use super::failure::{Page, show};
use crate::engine::{About, Kind};
use crate::games;
use crate::office::{Error, Result};
use crate::print::rulebook::{self, Rulebook};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/rules/{kind}", get(rules))
        .route("/rules/{kind}/scenario.toml", get(scenario))
}

#[derive(Template)]
#[template(path = "rules.html")]
struct RulesPage {
    about: &'static About,
    rulebook: Rulebook,
}

async fn rules(Path(kind): Path<String>) -> Page {
    let about = kind_named(&kind)?.about;
    let rulebook = rulebook::html(about.rulebook);
    show(&RulesPage { about, rulebook })
}

async fn scenario(Path(kind): Path<String>) -> Page {
    let about = kind_named(&kind)?.about;
    let download = format!("attachment; filename=\"{}.toml\"", about.id);
    let headers = [
        (CONTENT_TYPE, "application/toml".to_owned()),
        (CONTENT_DISPOSITION, download),
    ];
    Ok((headers, about.scenario).into_response())
}

pub fn kind_named(id: &str) -> Result<&'static Kind> {
    games::find(id).map_err(|_| Error::NotFound("game"))
}
