//! The address at which players reach the server, as an extractor.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};

use super::error::Problem;
use super::{App, PublicUrl};

impl FromRequestParts<App> for PublicUrl {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let from_host = || {
            let host = parts.headers.get(header::HOST)?.to_str().ok()?;
            format!("http://{host}").parse().ok()
        };
        (app.public_url.clone().or_else(from_host))
            .ok_or_else(|| Problem::new(StatusCode::BAD_REQUEST, "The request names no host."))
    }
}
