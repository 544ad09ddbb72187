//! The rulebook that belongs to one game, and its search.

use askama::Template;
use axum::Router;
use axum::extract::{Query, State};
use axum::routing::get;

use super::failure::{PageResult, show};
use super::frame::{GameFrame, Section};
use super::parts::FormFields;
use crate::engine::{Article, ArticleKind, Edition};
use crate::service::{Error, Service, Visitor, limits};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/rulebook", get(rulebook))
}

#[derive(Template)]
#[template(path = "game/rulebook.html")]
struct RulebookPage {
    frame: GameFrame,
    edition: Edition,
    sought: String,
    found: usize,
    total: usize,
    shown: Vec<Article>,
    /// Those that do not apply in this game. An option that is off is news, so it is not here.
    dormant: Vec<Article>,
}

impl RulebookPage {
    fn chapters(&self) -> impl Iterator<Item = &[Article]> {
        self.shown.chunk_by(|a, b| a.kind == b.kind)
    }
}

fn heading(kind: &ArticleKind) -> &'static str {
    match kind {
        ArticleKind::Ruling => "Rulings",
        ArticleKind::Option => "Options",
        ArticleKind::Erratum => "Errata",
        ArticleKind::Answer => "Questions and answers",
        ArticleKind::Note => "Notes",
    }
}

async fn rulebook(
    State(service): State<Service>,
    visitor: Visitor,
    Query(query): Query<FormFields>,
) -> PageResult {
    let frame = GameFrame::load(&service, visitor, Section::Rulebook).await?;
    let edition = frame.game.edition().ok_or(Error::NotFound("rulebook"))?;
    let found = frame.game.search_rulebook(query.text("q"))?;
    let is_dormant = |it: &Article| it.in_force == Some(false) && it.kind != ArticleKind::Option;
    let (dormant, shown): (Vec<_>, Vec<_>) = found.articles.into_iter().partition(is_dormant);
    show(&RulebookPage {
        edition: edition.clone(),
        frame,
        sought: query.text("q").trim().to_owned(),
        found: shown.len() + dormant.len(),
        total: found.total,
        shown,
        dormant,
    })
}
