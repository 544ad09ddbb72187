//! Leagues.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::JsonBody;
use crate::engine::Options;
use crate::service::{Caller, IdempotencyKey, League, LeagueId, NewLeague, Pace, Service};
use crate::web::error::Problem;

#[derive(Deserialize, ToSchema)]
#[schema(as = NewLeague)]
#[serde(deny_unknown_fields)]
pub struct LeagueBody {
    game: String,
    title: String,
    organiser_name: String,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    pace: Option<Pace>,
    /// Whether its games are public.
    public: Option<bool>,
    host_key: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct InLeague {
    league: League,
    token: String,
}

/// The caller may just have become a player.
async fn with_token(
    service: &Service,
    caller: &Caller,
    id: &LeagueId,
) -> Result<Json<InLeague>, Problem> {
    let player = service.identify(caller.key().clone()).await?.player();
    Ok(Json(InLeague {
        league: service.leagues().league(id, player).await?,
        token: caller.key().expose().to_owned(),
    }))
}

/// Founds a league. Without a token, its organiser is a new player.
#[utoipa::path(
    post, path = "/leagues", params(IdempotencyKey), request_body = LeagueBody,
    responses((status = 201, body = InLeague)), security((), ("token" = [])),
)]
pub async fn found_league(
    State(service): State<Service>,
    caller: Caller,
    idempotency_key: IdempotencyKey,
    JsonBody(body): JsonBody<LeagueBody>,
) -> Result<(StatusCode, Json<InLeague>), Problem> {
    let new = NewLeague {
        game: body.game,
        title: body.title,
        organiser_name: body.organiser_name,
        options: body.options.unwrap_or_default(),
        pace: body.pace.unwrap_or_default(),
        listed: body.public.unwrap_or(false),
        host_key: body.host_key.unwrap_or_default(),
    };
    let id = service
        .found_league(&caller, &new, &idempotency_key)
        .await?;
    Ok((
        StatusCode::CREATED,
        with_token(&service, &caller, &id).await?,
    ))
}

/// Its standings and its rounds.
#[utoipa::path(get, path = "/leagues/{league}", responses((status = 200, body = League)), security((), ("token" = [])))]
pub async fn show_league(
    State(service): State<Service>,
    caller: Caller,
    Path(id): Path<LeagueId>,
) -> Result<Json<League>, Problem> {
    Ok(Json(service.leagues().league(&id, caller.player()).await?))
}

/// Deletes a league, but not its games. For its organiser.
#[utoipa::path(delete, path = "/leagues/{league}", responses((status = 204)))]
pub async fn delete_league(
    State(service): State<Service>,
    caller: Caller,
    Path(id): Path<LeagueId>,
) -> Result<StatusCode, Problem> {
    service.leagues().delete(&caller, &id).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMember {
    /// From the organiser.
    code: String,
    name: String,
}

/// Puts the caller on the roster. Without a token, they are a new player.
#[utoipa::path(post, path = "/leagues/{league}/members", request_body = NewMember, responses((status = 200, body = InLeague)), security((), ("token" = [])))]
pub async fn join_league(
    State(service): State<Service>,
    caller: Caller,
    Path(id): Path<LeagueId>,
    JsonBody(body): JsonBody<NewMember>,
) -> Result<Json<InLeague>, Problem> {
    service
        .leagues()
        .join(&caller, &id, &body.code, &body.name)
        .await?;
    with_token(&service, &caller, &id).await
}

/// Takes a member out of the rounds to come: oneself or, for the organiser, anyone.
#[utoipa::path(delete, path = "/leagues/{league}/members/{member}", responses((status = 204)))]
pub async fn remove_member(
    State(service): State<Service>,
    caller: Caller,
    Path((id, member)): Path<(LeagueId, String)>,
) -> Result<StatusCode, Problem> {
    service
        .leagues()
        .remove_member(&caller, &id, &member)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRound {
    /// Its number. One that has been started already is left as it is.
    round: u32,
}

/// Starts the next round. For the organiser.
#[utoipa::path(post, path = "/leagues/{league}/rounds", request_body = NewRound, responses((status = 200, body = League)))]
pub async fn start_round(
    State(service): State<Service>,
    caller: Caller,
    Path(id): Path<LeagueId>,
    JsonBody(body): JsonBody<NewRound>,
) -> Result<Json<League>, Problem> {
    service.start_round(&caller, &id, body.round).await?;
    Ok(Json(service.leagues().league(&id, caller.player()).await?))
}
