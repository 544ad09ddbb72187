//! Errors as JSON.

use axum::Json;
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::web::error::Problem;

#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
pub struct ErrorJson {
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
