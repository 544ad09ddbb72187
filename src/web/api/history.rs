//! One step of a game's history.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::ApiVisitor;
use crate::engine::{Event, Position};
use crate::paths;
use crate::service::{Service, StepAddress};
use crate::web::error::Problem;

#[derive(Deserialize)]
pub struct StepPath {
    report: String,
    step: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = HistoryStep)]
pub struct StepJson {
    report: u32,
    step: usize,
    /// How many steps the report has so far.
    steps: usize,
    phase: String,
    /// What happened, as plain text.
    sentence: String,
    events: Vec<Event>,
    /// The private events of that moment. It is empty until the game is over.
    secrets: Vec<Event>,
    /// What the public could see.
    #[schema(value_type = Object)]
    position: Position,
    /// The paths of the steps on each side.
    earlier: Option<String>,
    later: Option<String>,
}

/// One public event, and the position as it happened. `step` counts from 1, or is `last`.
#[utoipa::path(
    get, path = "/games/{id}/history/{report}/{step}",
    responses((status = 200, body = StepJson)),
    security((), ("token" = [])),
)]
pub async fn show_step(
    State(service): State<Service>,
    ApiVisitor(visitor): ApiVisitor,
    Path(StepPath { report, step }): Path<StepPath>,
) -> Result<Json<StepJson>, Problem> {
    let step = service
        .reports()
        .history(&visitor, StepAddress::read(&report, &step)?)
        .await?;
    let path =
        |it: StepAddress| format!("/api{}", paths::history(visitor.game(), it.report, it.step));
    Ok(Json(StepJson {
        report: step.report,
        step: step.step,
        steps: step.steps,
        phase: step.view.phase().title,
        sentence: Vec::from_iter(step.events.iter().map(|it| it.prose.to_string())).join("\n"),
        position: step.view.position(),
        earlier: step.earlier().map(path),
        later: step.later().map(path),
        events: step.events,
        secrets: step.secrets,
    }))
}
