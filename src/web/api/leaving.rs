//! Resigning, asking for a stand-in, and the rematch.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::JsonBody;
use super::view::GameJson;
use crate::service::{Caller, GameId, IdempotencyKey, Seated, Service, Visitor};
use crate::web::error::Problem;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Leaving {
    /// Whether a bot is to keep the seat warm. None does where no other person plays.
    #[serde(default)]
    bot: bool,
}

/// Gives the seat up, and advertises it. The view is then a stranger's.
#[utoipa::path(post, path = "/games/{id}/resign", params(IdempotencyKey), request_body = Leaving, responses((status = 200, body = GameJson)))]
pub async fn resign(
    State(service): State<Service>,
    visitor: Visitor,
    idempotency_key: IdempotencyKey,
    JsonBody(Leaving { bot }): JsonBody<Leaving>,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(
        service
            .resign(&visitor, bot, &idempotency_key)
            .await?
            .into(),
    ))
}

/// Advertises the seat, which stays its player's until someone takes it.
#[utoipa::path(post, path = "/games/{id}/stand-in", request_body = Leaving, responses((status = 200, body = GameJson)))]
pub async fn seek_stand_in(
    State(service): State<Service>,
    seated: Seated,
    JsonBody(Leaving { bot }): JsonBody<Leaving>,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(service.seek_stand_in(&seated, bot).await?.into()))
}

/// Takes back the call for a stand-in, and the seat from any bot.
#[utoipa::path(delete, path = "/games/{id}/stand-in", responses((status = 200, body = GameJson)))]
pub async fn stay(
    State(service): State<Service>,
    seated: Seated,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(service.stay(&seated).await?.into()))
}

#[derive(Serialize, ToSchema)]
pub struct Rematch {
    id: GameId,
}

/// Seats the caller in a finished game's rematch, which the first call makes.
#[utoipa::path(post, path = "/games/{id}/rematch", responses((status = 201, body = Rematch)))]
pub async fn rematch(
    State(service): State<Service>,
    caller: Caller,
    visitor: Visitor,
) -> Result<(StatusCode, Json<Rematch>), Problem> {
    Ok((
        StatusCode::CREATED,
        Json(Rematch {
            id: service.rematch(&caller, &visitor).await?,
        }),
    ))
}
