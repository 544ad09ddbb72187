//! Making a sandbox, and choosing the seats to play in one.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{ApiVisitor, JsonBody};
use super::view::GameJson;
use crate::service::{
    Caller, Error, GameId, IdempotencyKey, NewSandbox, Seated, Service, StepAddress,
};
use crate::web::error::Problem;

#[derive(Deserialize, ToSchema)]
#[schema(as = NewSandbox)]
#[serde(deny_unknown_fields)]
pub struct SandboxBody {
    /// To copy a past position, and not the present one.
    report: Option<u32>,
    /// The step of history within that report, or else its last.
    step: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Sandbox)]
pub struct SandboxJson {
    id: GameId,
    /// It holds every seat of the sandbox, and nothing else.
    token: String,
}

/// Makes a private copy of the game, with new dice, and with all that the caller cannot see dealt afresh.
#[utoipa::path(
    post, path = "/games/{id}/sandbox", params(IdempotencyKey), request_body = SandboxBody,
    responses((status = 201, body = SandboxJson)),
    security((), ("token" = [])),
)]
pub async fn make_sandbox(
    State(service): State<Service>,
    caller: Caller,
    ApiVisitor(visitor): ApiVisitor,
    idempotency_key: IdempotencyKey,
    JsonBody(SandboxBody { report, step }): JsonBody<SandboxBody>,
) -> Result<(StatusCode, Json<SandboxJson>), Problem> {
    if report.is_none() && step.is_some() {
        return Err(Error::refused("A step needs the number of its report").into());
    }
    let at = report.map(|report| StepAddress { report, step });
    let new = NewSandbox {
        at,
        own_key: true,
        idempotency_key,
    };
    let id = service.make_sandbox(&caller, &visitor, new).await?;
    let token = service.sandbox_key(&id).expose().to_owned();
    Ok((StatusCode::CREATED, Json(SandboxJson { id, token })))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayedSeats {
    seats: Vec<String>,
}

/// In a sandbox: takes these seats, and has bots play on in the rest.
#[utoipa::path(
    post, path = "/games/{id}/sandbox/seats", request_body = PlayedSeats,
    responses((status = 200, body = GameJson)),
)]
pub async fn play_seats(
    State(service): State<Service>,
    seated: Seated,
    JsonBody(body): JsonBody<PlayedSeats>,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(service.play_seats(&seated, &body.seats).await?.into()))
}
