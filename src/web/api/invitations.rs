//! Taking a seat.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::JsonBody;
use crate::service::{Caller, GameId, JoinInput, Service};
use crate::web::error::Problem;

#[derive(Serialize, ToSchema)]
#[schema(as = Invitation)]
pub struct InvitationJson {
    game: GameId,
    title: String,
    seat: Option<String>,
    used: bool,
}

/// Reads an invitation without using it up.
#[utoipa::path(
    get, path = "/invitations/{code}", responses((status = 200, body = InvitationJson)),
    security((), ("token" = [])),
)]
pub async fn show_invitation(
    State(service): State<Service>,
    caller: Caller,
    Path(code): Path<String>,
) -> Result<Json<InvitationJson>, Problem> {
    let invited = service.invited(&caller, &code).await?;
    let game = invited.overview;
    Ok(Json(InvitationJson {
        seat: invited
            .seat
            .map(|seat| game.seats()[seat.index()].id.clone()),
        used: invited.used,
        game: game.id,
        title: game.title,
    }))
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Joining)]
#[serde(deny_unknown_fields)]
pub struct JoinBody {
    name: String,
    email: Option<String>,
    /// They are mixed into the dice.
    words: Option<String>,
    /// Must be true for a player who already has a seat in the game.
    second_seat: Option<bool>,
    /// Whether the seat begins with the standing order `routine`.
    routine: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Joined)]
pub struct JoinedJson {
    game: GameId,
    seat: String,
    token: String,
}

/// Takes the seat. Without a token, it goes to a new player.
#[utoipa::path(
    post, path = "/invitations/{code}", request_body = JoinBody,
    responses((status = 200, body = JoinedJson)), security((), ("token" = [])),
)]
pub async fn take_seat(
    State(service): State<Service>,
    caller: Caller,
    Path(code): Path<String>,
    JsonBody(body): JsonBody<JoinBody>,
) -> Result<Json<JoinedJson>, Problem> {
    let joining = JoinInput {
        name: body.name,
        words: body.words.unwrap_or_default(),
        email: body.email.unwrap_or_default(),
        mailed: None,
        second_seat: body.second_seat.unwrap_or(false),
        routine: body.routine.unwrap_or(false),
    };
    let joined = service.join(&caller, &code, &joining).await?;
    Ok(Json(JoinedJson {
        game: joined.game,
        seat: joined.seat,
        token: caller.key().expose().to_owned(),
    }))
}
