//! The address at which players reach the server, as an extractor.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};

use super::App;
use super::error::Problem;
use super::listener::ClientInfo;
use crate::paths::PublicUrl;

impl FromRequestParts<App> for PublicUrl {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let asked_for = || {
            let remote = ClientInfo::of(&parts.extensions);
            let scheme = if remote.https { "https" } else { "http" };
            let host = host(&remote, &parts.headers)?;
            format!("{scheme}://{host}").parse().ok()
        };
        (app.public_url.clone().or_else(asked_for))
            .ok_or_else(|| Problem::new(StatusCode::BAD_REQUEST, "The request names no host."))
    }
}

/// The host that the caller asked for.
pub fn host<'a>(remote: &'a ClientInfo, headers: &'a HeaderMap) -> Option<&'a str> {
    let own = || headers.get(header::HOST)?.to_str().ok();
    remote.host.as_deref().or_else(own)
}
