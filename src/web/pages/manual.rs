//! The manuals for players and moderators, served from `docs/`.

use askama::Template;
use axum::Router;
use axum::extract::Path;
use axum::routing::get;

use super::failure::{PageResult, show};
use crate::games;
use crate::render::rulebook::{self, Rulebook};
use crate::service::Error;
use crate::web::App;

/// Each one's name in its address, and its text.
macro_rules! manuals {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../docs/", $name, ".md")))),*] };
}

const MANUALS: &[(&str, &str)] = manuals![
    "playing",
    "finding-players",
    "play-by-mail",
    "orders",
    "forecast",
    "bots",
    "moderating",
    "feeds-and-forums",
    "packs",
    "boards",
    "dice",
    "limits",
    "privacy"
];

pub fn routes() -> Router<App> {
    Router::new().route("/docs/{name}", get(manual))
}

#[derive(Template)]
#[template(path = "manual.html")]
struct ManualPage {
    title: &'static str,
    rulebook: Rulebook,
}

async fn manual(Path(name): Path<String>) -> PageResult {
    let found = MANUALS.iter().find(|(other, _)| *other == name);
    let (_, text) = found.ok_or(Error::NotFound("manual"))?;
    show(&ManualPage {
        title: title(text),
        rulebook: rulebook::html(text, address),
    })
}

fn title(text: &str) -> &str {
    text.lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches("# ")
}

/// Where the site serves the page that a link between docs names, if it does.
pub fn address(file: &str) -> Option<String> {
    let name = file.strip_suffix(".md")?.rsplit('/').next()?;
    if games::ALL.iter().any(|kind| kind.about.id == name) {
        return Some(format!("/rules/{name}"));
    }
    MANUALS
        .iter()
        .any(|(other, _)| *other == name)
        .then(|| format!("/docs/{name}"))
}
