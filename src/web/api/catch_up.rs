//! What has happened to the caller's seat since its last order.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use crate::engine::{Need, Prose};
use crate::service::{Seated, Service};
use crate::web::error::Problem;

#[derive(Serialize, ToSchema)]
#[schema(as = CatchUp)]
pub struct CatchUpJson {
    /// The lines that the page and the mail open with.
    summary: Vec<String>,
    /// What came of the last order.
    outcome: Option<String>,
    gained: Vec<String>,
    lost: Vec<String>,
    figures: Vec<ShiftJson>,
    /// The news of the seat that the summary has no room for.
    more: Vec<String>,
    /// What standing orders and defaults have answered, the oldest first.
    answered: Vec<String>,
    plan_stopped: Option<String>,
    /// What the seat is asked now.
    questions: Vec<String>,
    /// How many offers wait for its answer, and how many messages it has not read.
    offers: usize,
    unread: u32,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Shift)]
struct ShiftJson {
    name: String,
    from: u32,
    to: u32,
}

/// What has happened to the caller's seat since its last order, and what waits for it.
#[utoipa::path(get, path = "/games/{id}/catch-up", responses((status = 200, body = CatchUpJson)))]
pub async fn catch_up(
    State(service): State<Service>,
    seated: Seated,
) -> Result<Json<CatchUpJson>, Problem> {
    let game = service.overview(seated.visitor()).await?;
    let news = service.reports().catch_up(seated.visitor(), &game).await?;
    let conversations = service.messages().conversations(seated.visitor()).await?;
    let prompts = game
        .play
        .iter()
        .flat_map(|play| &play.prompts)
        .map(|it| &it.prompt);
    let summary = news.lines().iter().map(Prose::to_string).collect();
    let figures = news.changes.shifts.into_iter().map(|it| ShiftJson {
        name: it.figure,
        from: it.from,
        to: it.to,
    });
    Ok(Json(CatchUpJson {
        summary,
        outcome: news.outcome.as_ref().map(Prose::to_string),
        gained: news.changes.gained,
        lost: news.changes.lost,
        figures: figures.collect(),
        more: news.more.iter().map(Prose::to_string).collect(),
        answered: news.answered,
        plan_stopped: news.plan_stopped,
        questions: prompts
            .filter(|it| it.need == Need::Owed)
            .map(|it| it.text.clone())
            .collect(),
        offers: game.offers_awaiting(),
        unread: conversations.iter().map(|it| it.unread).sum(),
    }))
}
