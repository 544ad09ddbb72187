//! The JSON routes (`docs/api.md`).

mod forum;
mod games;
mod invitations;
mod me;
mod messages;
mod moderation;
mod openapi;
mod rulebook;
mod standing;
mod view;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouterExt};
use utoipa_axum::routes;

use super::error::Problem;
use super::{App, MAX_UPLOAD_BYTES};
use crate::engine::decode;
use crate::service::{Error, IdempotencyKey, Visitor};

pub fn routes() -> Router<App> {
    Router::from(described())
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "There is no such route."))
}

/// A route's method and path come from its handler's description, so none can go undescribed.
fn described() -> OpenApiRouter<App> {
    OpenApiRouter::default()
        .routes(routes!(games::create_game).layer(DefaultBodyLimit::max(MAX_UPLOAD_BYTES)))
        .routes(routes!(games::show_game, moderation::delete_game))
        .routes(routes!(games::give_orders))
        .routes(routes!(games::take_back))
        .routes(routes!(games::advance))
        .routes(routes!(games::export))
        .routes(routes!(
            invitations::show_invitation,
            invitations::take_seat
        ))
        .routes(routes!(messages::list_messages, messages::send_message))
        .routes(routes!(messages::fetch_file))
        .routes(routes!(moderation::moderate))
        .routes(routes!(moderation::show_dashboard))
        .routes(routes!(moderation::declare_absence))
        .routes(routes!(moderation::vote))
        .routes(routes!(
            forum::show_forum,
            forum::connect_forum,
            forum::disconnect_forum
        ))
        .routes(routes!(rulebook::search_rulebook))
        .routes(routes!(standing::list_standing_orders))
        .routes(routes!(me::forget_me))
        .routes(routes!(openapi::describe))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
struct ErrorJson {
    /// A sentence that names the cause.
    error: String,
    /// The rule that it names, such as `4.2`.
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'static str>,
}

/// Turns every failure into `{"error": "a sentence"}`.
pub async fn show_problems(request: Request, next: Next) -> Response {
    let problem = match Problem::behind(next.run(request).await).await {
        Ok(problem) => problem,
        Err(response) => return response,
    };
    let body = ErrorJson {
        error: problem.sentence,
        rule: problem.rule.map(|rule| rule.0),
    };
    let mut response = (problem.status, Json(body)).into_response();
    if problem.status == StatusCode::UNAUTHORIZED {
        response
            .headers_mut()
            .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    problem.retry.mark(response)
}

/// A JSON body, whatever its `Content-Type` says. An empty one is read as `{}`.
struct JsonBody<T>(T);

impl<T: DeserializeOwned> FromRequest<App> for JsonBody<T> {
    type Rejection = Response;

    async fn from_request(request: Request, app: &App) -> Result<Self, Response> {
        let bytes = Bytes::from_request(request, app)
            .await
            .map_err(IntoResponse::into_response)?;
        let text = decode(&bytes).map_err(|_| {
            Problem::from(Error::Unreadable("The body is not UTF-8.".to_owned())).into_response()
        })?;
        let json = text.trim_ascii().as_bytes();
        let Json(body) = Json::from_bytes(if json.is_empty() { b"{}" } else { json })
            .map_err(IntoResponse::into_response)?;
        Ok(Self(body))
    }
}

/// The `Idempotency-Key` header.
impl FromRequestParts<App> for IdempotencyKey {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let key = parts.headers.get("idempotency-key");
        Ok(key.map_or(Self::Unmarked, |key| {
            Self::Key(String::from_utf8_lossy(key.as_bytes()).into_owned())
        }))
    }
}

/// A visitor whose token, if any, belongs to the game. A program with the wrong token is told so,
/// and not quietly given the public view.
struct ApiVisitor(Visitor);

impl FromRequestParts<App> for ApiVisitor {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let visitor = Visitor::from_request_parts(parts, app).await?;
        if visitor.player().is_some() && !visitor.takes_part() {
            let sentence = "That token has no seat in this game. Send none for the public view.";
            return Err(Problem::new(StatusCode::FORBIDDEN, sentence));
        }
        Ok(Self(visitor))
    }
}
