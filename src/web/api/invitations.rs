//! Taking a seat.

use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};

use super::Body;
use crate::office::{Caller, GameId, Joining, Office};
use crate::web::error::Problem;

#[derive(Serialize)]
pub struct Shown {
    game: GameId,
    title: String,
    seat: Option<String>,
    used: bool,
}

pub async fn show(
    State(office): State<Office>,
    caller: Caller,
    Path(code): Path<String>,
) -> Result<Json<Shown>, Problem> {
    let invited = office.invited(&caller, &code).await?;
    let game = invited.overview;
    Ok(Json(Shown {
        seat: invited
            .seat
            .map(|seat| game.seats()[seat.index()].id.clone()),
        used: invited.used,
        game: game.id,
        title: game.title,
    }))
}

#[derive(Deserialize)]
pub struct Accept {
    name: String,
    email: Option<String>,
    words: Option<String>,
    second_seat: Option<bool>,
}

#[derive(Serialize)]
pub struct Accepted {
    game: GameId,
    seat: String,
    token: String,
}

pub async fn accept(
    State(office): State<Office>,
    caller: Caller,
    Path(code): Path<String>,
    Body(body): Body<Accept>,
) -> Result<Json<Accepted>, Problem> {
    let joining = Joining {
        name: body.name,
        words: body.words.unwrap_or_default(),
        email: body.email.unwrap_or_default(),
        mailed: None,
        second_seat: body.second_seat.unwrap_or(false),
    };
    let joined = office.join(&caller, &code, &joining).await?;
    Ok(Json(Accepted {
        game: joined.game,
        seat: joined.seat,
        token: caller.key().expose().to_owned(),
    }))
}
