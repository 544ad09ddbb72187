//! A game's connection to a forum. No answer holds a credential.

use axum::Json;
use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::extract::JsonBody;
use crate::channels::forums;
use crate::paths::PublicUrl;
use crate::service::{Forum, ForumConnection, Moderator, Service};
use crate::web::App;
use crate::web::error::Problem;

#[derive(Serialize, ToSchema)]
#[schema(as = ForumState)]
pub struct ForumJson {
    forum: Option<ForumConnection>,
}

/// Where the game posts. For a moderator.
#[utoipa::path(get, path = "/games/{id}/forum", responses((status = 200, body = ForumJson)))]
pub async fn show_forum(
    State(service): State<Service>,
    moderator: Moderator,
) -> Result<Json<ForumJson>, Problem> {
    let forum = service.forums().connection(&moderator).await?;
    Ok(Json(ForumJson { forum }))
}

/// Has the game post to a forum. For a moderator.
#[utoipa::path(
    put, path = "/games/{id}/forum", request_body = Forum,
    responses((status = 200, body = ForumJson)),
)]
pub async fn connect_forum(
    State(app): State<App>,
    site: PublicUrl,
    moderator: Moderator,
    JsonBody(named): JsonBody<Forum>,
) -> Result<Json<ForumJson>, Problem> {
    forums::connect(
        &app.service,
        app.checks.forums.hosts(),
        &moderator,
        &named,
        &site,
    )
    .await?;
    show_forum(State(app.service), moderator).await
}

/// Stops posting to the forum. For a moderator.
#[utoipa::path(delete, path = "/games/{id}/forum", responses((status = 200, body = ForumJson)))]
pub async fn disconnect_forum(
    State(service): State<Service>,
    moderator: Moderator,
) -> Result<Json<ForumJson>, Problem> {
    service.disconnect_forum(&moderator).await?;
    show_forum(State(service), moderator).await
}
