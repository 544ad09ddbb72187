//! The API's extractors: a JSON body, the idempotency key and the visitor.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;

use crate::engine::decode;
use crate::service::{Error, IdempotencyKey, Visitor};
use crate::web::App;
use crate::web::error::Problem;

/// A JSON body, whatever its `Content-Type` says. An empty one is read as `{}`.
pub struct JsonBody<T>(pub T);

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
pub struct ApiVisitor(pub Visitor);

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
