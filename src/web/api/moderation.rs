//! The moderator's acts and dashboard, and the players' absences and votes.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::JsonBody;
use super::view::{GameJson, PromptJson, ids};
use crate::service::mail::Unreachable;
use crate::service::{
    Act, IdempotencyKey, Moderator, OpenPrompt, PlayerCard, Seated, Service, Time, Unposted,
};
use crate::web::error::Problem;

/// Carries out a moderator's act.
#[utoipa::path(
    post, path = "/games/{id}/acts", params(IdempotencyKey), request_body = Act,
    responses((status = 200, body = GameJson)),
)]
pub async fn moderate(
    State(service): State<Service>,
    moderator: Moderator,
    idempotency_key: IdempotencyKey,
    JsonBody(act): JsonBody<Act>,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(
        service
            .moderate(&moderator, &act, &idempotency_key)
            .await?
            .into(),
    ))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Deletion {
    /// The desk's. With it, the request is stale if anything public has happened since.
    version: Option<u32>,
}

/// Deletes a game. For a moderator, who must first end one that others play.
#[utoipa::path(delete, path = "/games/{id}", params(Deletion), responses((status = 204)))]
pub async fn delete_game(
    State(service): State<Service>,
    moderator: Moderator,
    Query(Deletion { version }): Query<Deletion>,
) -> Result<StatusCode, Problem> {
    service.delete(&moderator, version).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, ToSchema)]
#[schema(as = Desk)]
pub struct DashboardJson {
    stalled: bool,
    seats: Vec<SeatActivityJson>,
    /// Whether the server has a mail server at all.
    sends_mail: bool,
    failed_invitations: Vec<FailedInvitationJson>,
    forum_failure: Option<String>,
    /// What is not in the forum yet.
    forum_backlog: Vec<Unposted>,
    question: Option<u32>,
    /// When the pause began, if the game is paused.
    paused_at: Option<Time>,
    /// That of the public view.
    version: u32,
    /// What the rules let the moderator order now.
    prompts: Vec<PromptJson>,
    /// Strangers' requests for a seat, the oldest first.
    requests: Vec<RequestJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SeatRequest)]
struct RequestJson {
    id: String,
    player: PlayerCard,
    /// With none, any will do.
    seats: Vec<String>,
    note: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Attendance)]
struct SeatActivityJson {
    id: String,
    /// Changes when the seat changes hands, or goes to a bot or back.
    holder: String,
    awaited: Option<String>,
    seen_at: Option<Time>,
    deadlines_missed: u32,
    /// Why mail does not reach the seat's player: `no_mail_server`, `no_address`, `unconfirmed`,
    /// `unsubscribed`, `delayed`, `failed`, `came_back`, `bounced` or `blocked`.
    unreachable: Option<&'static str>,
    mail_failure: Option<String>,
    invitation: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = FailedInvitation)]
struct FailedInvitationJson {
    /// Null for a seat that is drawn by lot.
    seat: Option<String>,
    /// `delayed` or `failed`.
    state: &'static str,
    cause: String,
}

/// Who is awaited, and the open invitations. For a moderator.
#[utoipa::path(get, path = "/games/{id}/desk", operation_id = "show_desk", responses((status = 200, body = DashboardJson)))]
pub async fn show_dashboard(
    State(service): State<Service>,
    moderator: Moderator,
) -> Result<Json<DashboardJson>, Problem> {
    let dashboard = service.dashboard(&moderator).await?;
    let invitations = service.invitations(&moderator).await?;
    let stalled = dashboard.is_stalled();
    let question = dashboard.overview.play.as_ref().map(|play| play.question);
    let prompts = dashboard.prompts().into_iter().map(|prompt| {
        let id = prompt.key.to_owned();
        OpenPrompt { id, prompt }.into()
    });
    let seats = dashboard.attendance.into_iter().map(|row| {
        let invitation = invitations
            .iter()
            .find(|invitation| invitation.seat == Some(row.seat));
        SeatActivityJson {
            id: dashboard.overview.seats()[row.seat.index()].id.clone(),
            holder: row.holder,
            awaited: row.awaited,
            seen_at: row.seen_at,
            deadlines_missed: row.deadlines_missed,
            unreachable: row.unreachable.as_ref().map(Unreachable::code),
            mail_failure: (row.unreachable.filter(Unreachable::is_failure))
                .map(|it| it.cause().to_owned()),
            invitation: invitation.map(|invitation| invitation.code.expose().to_owned()),
        }
    });
    let failed_invitations = dashboard
        .failed_invitations
        .iter()
        .map(|it| FailedInvitationJson {
            seat: it
                .seat
                .map(|seat| dashboard.overview.seats()[seat.index()].id.clone()),
            state: it.failure.code(),
            cause: it.failure.cause().to_owned(),
        });
    let requests = service
        .requests(&moderator)
        .await?
        .into_iter()
        .map(|it| RequestJson {
            id: it.id,
            player: it.player,
            seats: ids(it.wishes, dashboard.overview.seats()),
            note: it.note,
        });
    Ok(Json(DashboardJson {
        requests: requests.collect(),
        stalled,
        question,
        paused_at: dashboard.overview.timer.pause.map(|pause| pause.since),
        version: dashboard.overview.version,
        prompts: prompts.collect(),
        seats: seats.collect(),
        sends_mail: dashboard.sends_mail,
        failed_invitations: failed_invitations.collect(),
        forum_failure: dashboard.forum.failure().map(str::to_owned),
        forum_backlog: dashboard.forum.posts,
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Absence {
    /// Null when the player is back.
    until: Option<Time>,
}

/// Says until when the seat's player is away.
#[utoipa::path(
    post, path = "/games/{id}/absence", request_body = Absence,
    responses((status = 200, body = GameJson)),
)]
pub async fn declare_absence(
    State(service): State<Service>,
    seated: Seated,
    JsonBody(Absence { until }): JsonBody<Absence>,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(service.declare_absence(&seated, until).await?.into()))
}

#[derive(Deserialize, ToSchema)]
pub struct Vote {
    pause: bool,
}

/// Votes for a pause, or for play.
#[utoipa::path(
    post, path = "/games/{id}/vote", request_body = Vote,
    responses((status = 200, body = GameJson)),
)]
pub async fn vote(
    State(service): State<Service>,
    seated: Seated,
    JsonBody(Vote { pause }): JsonBody<Vote>,
) -> Result<Json<GameJson>, Problem> {
    Ok(Json(service.vote(&seated, pause).await?.into()))
}
