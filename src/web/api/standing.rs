//! What a seat can leave as standing orders. They are set as order text.

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use crate::engine::standing::Topic;
use crate::office::{Office, Seated};
use crate::web::error::Problem;

#[derive(Serialize)]
pub struct TopicsJson {
    topics: Vec<Topic>,
}

pub async fn topics(
    State(office): State<Office>,
    seated: Seated,
) -> Result<Json<TopicsJson>, Problem> {
    let play = office.overview(seated.visitor()).await?.play;
    let topics = play.map(|play| play.topics()).unwrap_or_default();
    Ok(Json(TopicsJson { topics }))
}
