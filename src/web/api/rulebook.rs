//! A game's own rulebook.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::ApiVisitor;
use crate::engine::Article;
use crate::service::{Error, Service};
use crate::web::error::Problem;

#[derive(Deserialize, IntoParams)]
pub struct Search {
    /// Words that each article must hold, whatever their case and accents.
    #[serde(default)]
    q: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Rulebook)]
pub struct RulebookJson {
    total: usize,
    articles: Vec<Article>,
}

/// Searches the rulebook of a game that has its own.
#[utoipa::path(
    get, path = "/games/{id}/rulebook", params(Search),
    responses((status = 200, body = RulebookJson)), security((), ("token" = [])),
)]
pub async fn search_rulebook(
    State(service): State<Service>,
    ApiVisitor(visitor): ApiVisitor,
    Query(Search { q }): Query<Search>,
) -> Result<Json<RulebookJson>, Problem> {
    let game = service.overview(&visitor).await?;
    game.edition().ok_or(Error::NotFound("rulebook"))?;
    let found = game.search_rulebook(&q)?;
    Ok(Json(RulebookJson {
        total: found.total,
        articles: found.articles,
    }))
}
