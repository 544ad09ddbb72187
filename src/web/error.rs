//! The one error type of every handler.

use axum::body::to_bytes;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};

use crate::engine::Rule;
use crate::service::{self, StoreError};

/// A status and a sentence, with no inner cause. A layer above shows it as JSON or as a page.
#[derive(Clone, Debug)]
pub struct Problem {
    pub status: StatusCode,
    pub sentence: String,
    /// The rule that the sentence names.
    pub rule: Option<Rule>,
    pub retry: Retry,
}

/// After how many seconds a request that came too often may be sent again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Retry(Option<i64>);

impl Retry {
    pub fn after(error: &service::Error) -> Self {
        match error {
            service::Error::TooOften { wait, .. } => Self(Some(wait.as_secs())),
            _ => Self(None),
        }
    }

    pub fn mark(self, mut response: Response) -> Response {
        if let Some(seconds) = self.0 {
            response.headers_mut().insert(RETRY_AFTER, seconds.into());
        }
        response
    }
}

impl Problem {
    pub fn new(status: StatusCode, sentence: impl Into<String>) -> Self {
        Self {
            status,
            sentence: sentence.into(),
            rule: None,
            retry: Retry::default(),
        }
    }

    pub fn too_large() -> Self {
        let sentence = "That is more than this address takes in one request.";
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, sentence)
    }

    /// A fault of ours, which is logged and not shown.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "Something went wrong on the server.",
        )
    }

    /// The problem behind a response: a handler's own, or one of axum's plain-text rejections.
    /// Any other response is given back.
    pub async fn behind(mut response: Response) -> Result<Self, Response> {
        if let Some(problem) = response.extensions_mut().remove::<Self>() {
            return Ok(problem);
        }
        let status = response.status();
        let kind = response.headers().get("content-type");
        let plain = kind.is_none_or(|kind| kind.as_bytes().starts_with(b"text/plain"));
        if status.as_u16() < 400 || !plain {
            return Err(response);
        }
        Ok(match status {
            StatusCode::PAYLOAD_TOO_LARGE => Self::too_large(),
            StatusCode::METHOD_NOT_ALLOWED => {
                Self::new(status, "This address does not take that kind of request.")
            }
            _ if status.is_server_error() => Self::internal(status),
            _ => {
                let cause = to_bytes(response.into_body(), 1024)
                    .await
                    .unwrap_or_default();
                let cause = String::from_utf8_lossy(&cause);
                Self::new(
                    StatusCode::BAD_REQUEST,
                    format!("The request cannot be read. {cause}"),
                )
            }
        })
    }
}

impl From<service::Error> for Problem {
    fn from(error: service::Error) -> Self {
        use service::Error::*;
        error.log();
        let status = match &error {
            Unreadable(_) => StatusCode::BAD_REQUEST,
            SignedOut => StatusCode::UNAUTHORIZED,
            Forbidden(_) | Closed(_) => StatusCode::FORBIDDEN,
            NotFound(_) => StatusCode::NOT_FOUND,
            Stale(_) => StatusCode::CONFLICT,
            TooLarge(_) => StatusCode::PAYLOAD_TOO_LARGE,
            TooOften { .. } => StatusCode::TOO_MANY_REQUESTS,
            Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Damaged { .. } => StatusCode::INTERNAL_SERVER_ERROR,
            NoRoom(_) | Store(StoreError::Full) => StatusCode::INSUFFICIENT_STORAGE,
            Store(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self {
            status,
            sentence: error.to_string(),
            retry: Retry::after(&error),
            rule: if let Refused(refusal) = error {
                refusal.rule
            } else {
                None
            },
        }
    }
}

impl From<askama::Error> for Problem {
    fn from(error: askama::Error) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = (self.status, self.sentence.clone()).into_response();
        response.extensions_mut().insert(self);
        response
    }
}
