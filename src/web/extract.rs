//! Who may call a handler, as extractors. The game is the `{id}` of the route.

use axum::extract::{FromRequestParts, Path, Query};
use axum::http::request::Parts;
use serde::Deserialize;

use super::App;
use super::error::Problem;
use super::listener::ClientInfo;
use crate::service::{self, Caller, Credentials, GameId, Moderator, Network, Seated, Visitor};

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
        let path = Path::<GamePath>::from_request_parts(parts, app).await;
        let path = path.map_err(|_| service::Error::NotFound("game"))?;
        let query = Query::<SeatQuery>::try_from_uri(&parts.uri)
            .map_err(|rejection| service::Error::Unreadable(rejection.body_text()))?;
        let (credentials, seat) = (credentials(parts), query.seat.as_deref());
        let visitor = app.service.arrive(&path.id, credentials, seat).await?;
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

impl FromRequestParts<App> for Moderator {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        Ok(Visitor::from_request_parts(parts, app).await?.moderator()?)
    }
}
