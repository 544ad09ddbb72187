//! Who may call a handler, as extractors. The game is the `{id}` of the route.

use axum::extract::{FromRequestParts, Path, Query};
use axum::http::request::Parts;
use serde::Deserialize;

use super::App;
use super::error::Problem;
use super::listener::ClientInfo;
use crate::service::{
    self, Actor, Caller, Credentials, GameId, Moderator, Network, Seated, Visitor,
};

#[derive(Deserialize)]
struct GamePath {
    id: GameId,
}

/// `?as=SEAT` picks one of several seats that the caller holds.
#[derive(Deserialize)]
struct SeatQuery {
    #[serde(rename = "as")]
    seat: Option<String>,
}

/// On a route that identifies nobody, every caller is a stranger.
fn credentials(parts: &Parts) -> &Credentials {
    parts.extensions.get().unwrap_or(&Credentials::None)
}

async fn game_and_seat(parts: &mut Parts, app: &App) -> Result<(GameId, Option<String>), Problem> {
    let path = Path::<GamePath>::from_request_parts(parts, app).await;
    let Path(path) = path.map_err(|_| service::Error::NotFound("game"))?;
    let Query(query) = Query::<SeatQuery>::try_from_uri(&parts.uri)
        .map_err(|rejection| service::Error::Unreadable(rejection.body_text()))?;
    Ok((path.id, query.seat))
}

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let caller = app.service.authenticate(credentials(parts)).await?;
        Ok(caller.calling_from(ClientInfo::of(&parts.extensions).network))
    }
}

impl FromRequestParts<App> for Network {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        Ok(ClientInfo::of(&parts.extensions).network)
    }
}

impl FromRequestParts<App> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let (game, seat) = game_and_seat(parts, app).await?;
        let visitor = app
            .service
            .arrive(&game, credentials(parts), seat.as_deref())
            .await?;
        Ok(match parts.method.is_safe() {
            true => visitor,
            false => visitor.writing(),
        })
    }
}

impl FromRequestParts<App> for Seated {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        Ok(Visitor::from_request_parts(parts, app).await?.seated()?)
    }
}

impl FromRequestParts<App> for Actor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let (game, seat) = game_and_seat(parts, app).await?;
        let (credentials, seat) = (credentials(parts), seat.as_deref());
        Ok(app.service.arrive_to_act(&game, credentials, seat).await?)
    }
}

impl FromRequestParts<App> for Moderator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        Ok(Visitor::from_request_parts(parts, app).await?.moderator()?)
    }
}
