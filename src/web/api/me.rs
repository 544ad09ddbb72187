//! The caller's own record.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Serialize;
use utoipa::ToSchema;

use super::view::ids;
use crate::service::{Caller, Error, Service};
use crate::service::{GameId, Listing, Status, admin};
use crate::web::error::Problem;

/// Erases the player's personal data, and ends the token. Their games go on without them.
///
/// It answers 202 if a backup is under way: the bytes are then overwritten when that ends.
#[utoipa::path(delete, path = "/me", responses((status = 204), (status = 202)))]
pub async fn forget_me(
    State(service): State<Service>,
    caller: Caller,
) -> Result<StatusCode, Problem> {
    let player = caller.player().ok_or(Error::SignedOut)?;
    admin::forget(&service, player).await?;
    Ok(match service.purger().is_done().await? {
        true => StatusCode::NO_CONTENT,
        false => StatusCode::ACCEPTED,
    })
}

#[derive(Serialize, ToSchema)]
pub struct MyGame {
    id: GameId,
    game: &'static str,
    title: String,
    status: Status,
    seats: Vec<String>,
    moderator: bool,
    my_turn: bool,
}

/// Up to 500 of the caller's games, those that wait for them first.
#[utoipa::path(get, path = "/me/games", responses((status = 200, body = Vec<MyGame>)))]
pub async fn list_my_games(
    State(service): State<Service>,
    caller: Caller,
) -> Result<Json<Vec<MyGame>>, Problem> {
    let listings = service
        .games_of(caller.player().ok_or(Error::SignedOut)?, 1)
        .await?
        .games;
    let games = listings.into_iter().map(
        |Listing {
             visitor,
             overview,
             my_turn,
             ..
         }| MyGame {
            game: overview.about().id,
            seats: ids(visitor.seats(), overview.seats()),
            id: overview.id,
            title: overview.title,
            status: overview.status,
            moderator: visitor.is_moderator(),
            my_turn,
        },
    );
    Ok(Json(games.collect()))
}
