//! Creating, reading and playing a game.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::extract::{ApiVisitor, JsonBody};
use super::view::GameJson;
use crate::engine::Options;
use crate::engine::bot::Style;
use crate::service::{
    Actor, Caller, Export, GameId, Holders, IdempotencyKey, Moderator, NewGame, Orders, Pace,
    Schedule, Service, Visitor,
};
use crate::service::{Entrance, Joining, admin};
use crate::web::error::Problem;

#[derive(Deserialize, ToSchema)]
#[schema(as = NewGame)]
#[serde(deny_unknown_fields)]
pub struct CreateBody {
    /// The id of its rules, as in the address of their page.
    game: String,
    title: String,
    /// The seats that bots play.
    bots: Option<Vec<String>>,
    bot_style: Option<Style>,
    /// A period for every question, in place of the schedule of `pace`.
    deadline_seconds: Option<u32>,
    pace: Option<Pace>,
    #[schema(value_type = Option<Object>)]
    options: Option<Options>,
    /// The text of a scenario or a pack, in place of one that ships.
    scenario: Option<String>,
    moderator_name: Option<String>,
    /// Whether the front page lists the game.
    public: Option<bool>,
    /// False keeps the chances of winning out of the forecast.
    chances: Option<bool>,
    /// Whether each invitation draws its seat by lot.
    random_seats: Option<bool>,
    /// How someone without an invitation gets a seat.
    joining: Option<Joining>,
    /// The percentage of deadlines that such a one must have kept.
    reliability: Option<u32>,
    /// Whether names are hidden until the end.
    anonymous: Option<bool>,
    /// The password, if the server's operator has set one.
    host_key: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Created {
    id: GameId,
    moderator_token: String,
    /// The code for each open seat. Seats drawn by lot are named `any-1`, `any-2` and so on.
    invitations: BTreeMap<String, String>,
}

impl From<CreateBody> for NewGame {
    fn from(body: CreateBody) -> Self {
        let style = body.bot_style.unwrap_or(Style::Sensible);
        let mut pace = body.pace.unwrap_or_default();
        if let Some(seconds) = body.deadline_seconds {
            pace.schedule = Schedule::Period {
                seconds,
                short_seconds: None,
            };
        }
        Self {
            game: body.game,
            title: body.title,
            host_name: body.moderator_name.unwrap_or_default(),
            bots: body
                .bots
                .into_iter()
                .flatten()
                .map(|seat| (seat, style))
                .collect(),
            random_seats: body.random_seats.unwrap_or(false),
            listed: body.public.unwrap_or(false),
            hides_chances: body.chances == Some(false),
            entrance: Entrance {
                joining: body.joining.unwrap_or_default(),
                reliability: body.reliability.unwrap_or(0),
                anonymous: body.anonymous.unwrap_or(false),
            },
            scenario: body.scenario.map(String::into_bytes),
            options: body.options.unwrap_or_default(),
            pace,
            host_key: body.host_key.unwrap_or_default(),
            ..Self::default()
        }
    }
}

/// Creates a game. Without a token, its moderator is a new player.
#[utoipa::path(
    post, path = "/games", params(IdempotencyKey), request_body = CreateBody,
    responses((status = 201, body = Created)), security((), ("token" = [])),
)]
pub async fn create_game(
    State(service): State<Service>,
    caller: Caller,
    idempotency_key: IdempotencyKey,
    JsonBody(body): JsonBody<CreateBody>,
) -> Result<(StatusCode, Json<Created>), Problem> {
    let moderator = service
        .host(&caller, &body.into(), &idempotency_key)
        .await?;
    let overview = service.overview(moderator.visitor()).await?;
    let invitations =
        (1..)
            .zip(service.invitations(&moderator).await?)
            .map(|(number, invitation)| {
                let seat = invitation
                    .seat
                    .map(|seat| overview.seats()[seat.index()].id.clone());
                (
                    seat.unwrap_or_else(|| format!("any-{number}")),
                    invitation.code.expose().to_owned(),
                )
            });
    let created = Created {
        invitations: invitations.collect(),
        id: overview.id,
        moderator_token: caller.key().expose().to_owned(),
    };
    Ok((StatusCode::CREATED, Json(created)))
}

/// The game as the caller may see it.
#[utoipa::path(
    get, path = "/games/{id}", responses((status = 200, body = GameJson)),
    security((), ("token" = [])),
)]
pub async fn show_game(
    State(service): State<Service>,
    ApiVisitor(visitor): ApiVisitor,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(service.overview(&visitor).await?.into()))
}

#[derive(Deserialize, ToSchema)]
#[schema(as = Orders)]
#[serde(deny_unknown_fields)]
pub struct OrdersBody {
    orders: String,
    /// The id of the prompt that they answer, so that they cannot answer a later one.
    prompt: Option<String>,
}

/// Gives order text. Its lines apply whole or not at all.
#[utoipa::path(
    post, path = "/games/{id}/orders", params(IdempotencyKey), request_body = OrdersBody,
    responses((status = 200, body = GameJson)),
)]
pub async fn give_orders(
    State(service): State<Service>,
    actor: Actor,
    idempotency_key: IdempotencyKey,
    JsonBody(body): JsonBody<OrdersBody>,
) -> Result<Json<GameJson>, Problem> {
    let (text, prompt) = (body.orders, body.prompt);
    Ok(Json(
        service
            .give_orders(
                actor,
                &Orders {
                    text,
                    prompt,
                    idempotency_key,
                },
            )
            .await?
            .into(),
    ))
}

/// Undoes the orders that the view names in `can_take_back`.
#[utoipa::path(
    post, path = "/games/{id}/take-back", params(IdempotencyKey),
    responses((status = 200, body = GameJson)),
)]
pub async fn take_back(
    State(service): State<Service>,
    actor: Actor,
    idempotency_key: IdempotencyKey,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(
        service.take_back(actor, &idempotency_key).await?.into(),
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    /// With it, the request is stale if the game has moved on.
    question: Option<u32>,
    /// The desk's `holder` of each awaited seat. With it, the request is stale if anyone else is awaited.
    #[schema(value_type = Option<BTreeMap<String, String>>)]
    holders: Option<Holders>,
}

/// Has all who are awaited give their default. For a moderator.
#[utoipa::path(
    post, path = "/games/{id}/advance", params(IdempotencyKey), request_body = Advance,
    responses((status = 200, body = GameJson)),
)]
pub async fn advance(
    State(service): State<Service>,
    moderator: Moderator,
    idempotency_key: IdempotencyKey,
    JsonBody(body): JsonBody<Advance>,
) -> Result<Json<GameJson>, Problem> {
    // A caller who names no question means the one that was open as the request arrived.
    let question = match body.question {
        Some(question) => question,
        None => service
            .overview(moderator.visitor())
            .await?
            .play
            .map_or(0, |play| play.question),
    };
    let advanced = service.advance(
        &moderator,
        question,
        body.holders.as_ref(),
        &idempotency_key,
    );
    Ok(Json(advanced.await?.into()))
}

/// The game as one file, which has no secrets until the game is finished.
#[utoipa::path(
    get, path = "/games/{id}/export", responses((status = 200, body = Export)),
    security((), ("token" = [])),
)]
pub async fn export(
    State(service): State<Service>,
    visitor: Visitor,
) -> Result<Json<Export>, Problem> {
    Ok(Json(admin::export(&service, &visitor).await?))
}
