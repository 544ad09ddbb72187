//! What a seat can leave as standing orders. They are set as order text.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::standing::Topic;
use crate::service::{Seated, Service};
use crate::web::error::Problem;

#[derive(Serialize, ToSchema)]
#[schema(as = Topics)]
pub struct TopicsJson {
    topics: Vec<Topic>,
}

/// The seat's standing orders, and the order text that sets them.
#[utoipa::path(get, path = "/games/{id}/standing", responses((status = 200, body = TopicsJson)))]
pub async fn list_standing_orders(
    State(service): State<Service>,
    seated: Seated,
) -> Result<Json<TopicsJson>, Problem> {
    let play = service.overview(seated.visitor()).await?.play;
    let topics = play.map(|play| play.topics()).unwrap_or_default();
    Ok(Json(TopicsJson { topics }))
}
