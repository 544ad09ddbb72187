//! The lobby, taking a seat without an invitation, and the waiting lists.

use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::JsonBody;
use super::view::ids;
use crate::service::{
    Application, Caller, Error, GameId, IdempotencyKey, JoinInput, Joining, LOBBY_PAGE, NewWait,
    OpenGame, Pace, PlayerCard, Service, Status, Time, Visitor,
};
use crate::web::error::Problem;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct LobbyQuery {
    /// From 1.
    page: Option<u32>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Lobby)]
pub struct LobbyJson {
    /// The latest to want players first.
    games: Vec<OpenGameJson>,
    /// Whether there is another page.
    more: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = OpenGame)]
struct OpenGameJson {
    id: GameId,
    game: &'static str,
    title: String,
    status: Status,
    open_seats: Vec<String>,
    joining: Joining,
    reliability: u8,
    anonymous: bool,
    pace: Pace,
    host: Option<PlayerCard>,
    players: Vec<PlayerCard>,
}

impl From<OpenGame> for OpenGameJson {
    fn from(OpenGame { game, company, .. }: OpenGame) -> Self {
        Self {
            game: game.about().id,
            open_seats: ids(game.open_seats, game.seats()),
            id: game.id,
            title: game.title,
            status: game.status,
            joining: game.joining,
            reliability: game.reliability,
            anonymous: game.anonymous,
            pace: game.timer.pace,
            host: company.host,
            players: company.seats.into_iter().flatten().collect(),
        }
    }
}

/// The public games with a seat that a stranger can take or ask for.
#[utoipa::path(get, path = "/lobby", params(LobbyQuery), responses((status = 200, body = LobbyJson)), security(()))]
pub async fn show_lobby(
    State(service): State<Service>,
    Query(query): Query<LobbyQuery>,
) -> Result<Json<LobbyJson>, Problem> {
    let page = service
        .lobby()
        .page(query.page.unwrap_or(1), LOBBY_PAGE, None)
        .await?;
    Ok(Json(LobbyJson {
        games: page.games.into_iter().map(OpenGameJson::from).collect(),
        more: page.has_more,
    }))
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Application)]
#[serde(deny_unknown_fields)]
pub struct ApplyBody {
    name: String,
    seat: Option<String>,
    /// Several that would do, of which one is drawn. With neither field, any will.
    seats: Option<Vec<String>>,
    /// For the moderator, where one must ask.
    note: Option<String>,
    email: Option<String>,
    /// They are mixed into the dice.
    words: Option<String>,
    /// Whether the seat begins with the standing order `routine`.
    routine: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Applied)]
pub struct AppliedJson {
    game: GameId,
    /// Null if it has only been asked for.
    seat: Option<String>,
    token: String,
}

/// Takes a seat or, with 202, asks the moderator for one. Without a token, it is for a new player.
#[utoipa::path(
    post, path = "/games/{id}/join", request_body = ApplyBody,
    responses((status = 200, body = AppliedJson), (status = 202, body = AppliedJson)), security((), ("token" = [])),
)]
pub async fn join_game(
    State(service): State<Service>,
    caller: Caller,
    visitor: Visitor,
    JsonBody(body): JsonBody<ApplyBody>,
) -> Result<(StatusCode, Json<AppliedJson>), Problem> {
    let application = Application {
        input: JoinInput {
            name: body.name,
            words: body.words.unwrap_or_default(),
            email: body.email.unwrap_or_default(),
            routine: body.routine.unwrap_or(false),
            ..JoinInput::default()
        },
        wishes: body
            .seat
            .into_iter()
            .chain(body.seats.into_iter().flatten())
            .collect(),
        note: body.note.unwrap_or_default(),
    };
    let seat = service.apply(&caller, visitor.game(), &application).await?;
    let status = if seat.is_some() {
        StatusCode::OK
    } else {
        StatusCode::ACCEPTED
    };
    Ok((
        status,
        Json(AppliedJson {
            game: visitor.game().clone(),
            seat,
            token: caller.key().expose().to_owned(),
        }),
    ))
}

/// Withdraws the caller's request for a seat.
#[utoipa::path(delete, path = "/games/{id}/join", responses((status = 204)))]
pub async fn withdraw_request(
    State(service): State<Service>,
    visitor: Visitor,
) -> Result<StatusCode, Problem> {
    service.withdraw_request(&visitor).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
#[schema(as = WaitingList)]
pub struct WaitingListJson {
    game: &'static str,
    /// To answer each question.
    days: u32,
    waiting: u32,
    seats: usize,
    /// When the caller's place lapses, if they have one.
    mine_until: Option<Time>,
}

/// The lists of those who wait for the next game of a kind and a pace.
#[utoipa::path(get, path = "/waiting", responses((status = 200, body = Vec<WaitingListJson>)), security((), ("token" = [])))]
pub async fn show_waiting_lists(
    State(service): State<Service>,
    caller: Caller,
) -> Result<Json<Vec<WaitingListJson>>, Problem> {
    let lists = service
        .waiting_lists(caller.player())
        .await?
        .into_iter()
        .flat_map(|lists| {
            lists.paces.map(|it| WaitingListJson {
                game: lists.game,
                days: it.days,
                waiting: it.waiting,
                seats: lists.seats.len(),
                mine_until: it.mine_until,
            })
        });
    Ok(Json(lists.collect()))
}

#[derive(Deserialize, ToSchema)]
#[schema(as = NewWait)]
#[serde(deny_unknown_fields)]
pub struct WaitBody {
    game: String,
    days: u32,
    name: String,
    /// They are granted as far as they can be.
    seats: Option<Vec<String>>,
    routine: Option<bool>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Waiting)]
pub struct WaitingJson {
    /// The game, if the caller was the last that it needed.
    game: Option<GameId>,
    token: String,
}

/// Puts the caller on a waiting list. Without a token, they are a new player.
#[utoipa::path(
    post, path = "/waiting", params(IdempotencyKey), request_body = WaitBody,
    responses((status = 200, body = WaitingJson)), security((), ("token" = [])),
)]
pub async fn wait_for_game(
    State(service): State<Service>,
    caller: Caller,
    idempotency_key: IdempotencyKey,
    JsonBody(body): JsonBody<WaitBody>,
) -> Result<Json<WaitingJson>, Problem> {
    let new = NewWait {
        game: body.game,
        days: body.days,
        name: body.name,
        wishes: body.seats.unwrap_or_default(),
        routine: body.routine.unwrap_or(false),
    };
    let game = service
        .wait_for_game(&caller, &new, &idempotency_key)
        .await?;
    Ok(Json(WaitingJson {
        game,
        token: caller.key().expose().to_owned(),
    }))
}

/// Takes the caller off a waiting list.
#[utoipa::path(delete, path = "/waiting/{game}/{days}", responses((status = 204)))]
pub async fn stop_waiting(
    State(service): State<Service>,
    caller: Caller,
    Path((game, days)): Path<(String, u32)>,
) -> Result<StatusCode, Problem> {
    service
        .stop_waiting(caller.player().ok_or(Error::SignedOut)?, &game, days)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
