//! A game's connection to a forum. No answer holds a credential.

use axum::Json;
use axum::extract::State;
use serde::Serialize;

use super::Body;
use crate::office::{Connection, Forum, Moderator, Office};
use crate::post::forum;
use crate::web::error::Problem;
use crate::web::{App, PublicUrl};

#[derive(Serialize)]
pub struct ForumJson {
    forum: Option<Connection>,
}

pub async fn show(
    State(office): State<Office>,
    moderator: Moderator,
) -> Result<Json<ForumJson>, Problem> {
    let forum = office.forum_connection(&moderator).await?;
    Ok(Json(ForumJson { forum }))
}

pub async fn connect(
    State(app): State<App>,
    site: PublicUrl,
    moderator: Moderator,
    Body(named): Body<Forum>,
) -> Result<Json<ForumJson>, Problem> {
    forum::connect(&app.office, &app.forum_hosts, &moderator, &named, &site).await?;
    show(State(app.office), moderator).await
}

pub async fn disconnect(
    State(office): State<Office>,
    moderator: Moderator,
) -> Result<Json<ForumJson>, Problem> {
    office.disconnect_forum(&moderator).await?;
    show(State(office), moderator).await
}
