//! Profiles, blocks, and reports of abuse.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;

use super::extract::JsonBody;
use crate::service::{Block, Caller, Error, Network, Profile, Service, Visitor, Whom};
use crate::web::error::Problem;

/// A public profile.
#[utoipa::path(get, path = "/players/{handle}", responses((status = 200, body = Profile)), security(()))]
pub async fn show_profile(
    State(service): State<Service>,
    Path(handle): Path<String>,
) -> Result<Json<Profile>, Problem> {
    Ok(Json(service.people().public_profile(&handle).await?))
}

/// The caller's own, public or not.
#[utoipa::path(get, path = "/me/profile", responses((status = 200, body = Profile)))]
pub async fn show_own_profile(
    State(service): State<Service>,
    caller: Caller,
) -> Result<Json<Profile>, Problem> {
    Ok(Json(
        service
            .people()
            .own_profile(caller.player().ok_or(Error::SignedOut)?)
            .await?,
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Publishing {
    public: bool,
    /// If not the one that the profile has.
    name: Option<String>,
}

/// Makes the caller's profile public, or private.
#[utoipa::path(put, path = "/me/profile", request_body = Publishing, responses((status = 200, body = Profile)))]
pub async fn publish_profile(
    State(service): State<Service>,
    caller: Caller,
    JsonBody(body): JsonBody<Publishing>,
) -> Result<Json<Profile>, Problem> {
    let (people, player) = (service.people(), caller.player().ok_or(Error::SignedOut)?);
    let name = body.name.unwrap_or(people.own_profile(player).await?.name);
    people.publish(player, body.public.then_some(&name)).await?;
    Ok(Json(people.own_profile(player).await?))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Blocking {
    /// A seat, or `moderator`.
    seat: String,
}

/// Blocks someone in a game, and gives all whom the caller has blocked.
#[utoipa::path(post, path = "/games/{id}/block", request_body = Blocking, responses((status = 200, body = Vec<Block>)))]
pub async fn block(
    State(service): State<Service>,
    visitor: Visitor,
    JsonBody(body): JsonBody<Blocking>,
) -> Result<Json<Vec<Block>>, Problem> {
    let player = visitor.player().ok_or(Error::SignedOut)?;
    service
        .people()
        .block(
            &visitor,
            Whom {
                place: &body.seat,
                seen: None,
            },
        )
        .await?;
    Ok(Json(service.people().blocks(player).await?))
}

/// Those whom the caller has blocked.
#[utoipa::path(get, path = "/me/blocks", responses((status = 200, body = Vec<Block>)))]
pub async fn list_blocks(
    State(service): State<Service>,
    caller: Caller,
) -> Result<Json<Vec<Block>>, Problem> {
    Ok(Json(
        service
            .people()
            .blocks(caller.player().ok_or(Error::SignedOut)?)
            .await?,
    ))
}

/// Ends a block.
#[utoipa::path(delete, path = "/me/blocks/{block}", responses((status = 204)))]
pub async fn unblock(
    State(service): State<Service>,
    caller: Caller,
    Path(block): Path<String>,
) -> Result<StatusCode, Problem> {
    service
        .people()
        .unblock(caller.player().ok_or(Error::SignedOut)?, &block)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Abuse {
    /// A seat, or `moderator`. With none, it is about the game itself.
    seat: Option<String>,
    words: String,
}

/// Reports abuse to the server's operator.
#[utoipa::path(post, path = "/games/{id}/abuse", request_body = Abuse, responses((status = 204)), security((), ("token" = [])))]
pub async fn report_abuse(
    State(service): State<Service>,
    network: Network,
    visitor: Visitor,
    JsonBody(body): JsonBody<Abuse>,
) -> Result<StatusCode, Problem> {
    let whom = body.seat.as_deref().map(|place| Whom { place, seen: None });
    service
        .people()
        .complain(&visitor, network, whom, &body.words)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
