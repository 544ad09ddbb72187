//! A game's primers, lessons and glossary.

use axum::Json;
use axum::extract::State;

use super::extract::ApiVisitor;
use crate::engine::Guide;
use crate::service::Service;
use crate::web::error::Problem;

/// What the game has for a newcomer. At a refereed table it is empty.
#[utoipa::path(
    get, path = "/games/{id}/guide",
    responses((status = 200, body = Guide)),
    security((), ("token" = [])),
)]
pub async fn show_guide(
    State(service): State<Service>,
    ApiVisitor(visitor): ApiVisitor,
) -> Result<Json<&'static Guide>, Problem> {
    Ok(Json(service.overview(&visitor).await?.rules().guide()))
}
