//! The address at which players reach the server.

use std::str::FromStr;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use url::Url;

use super::App;
use super::error::Problem;

/// A scheme, a host and perhaps a port. As an extractor, it is the server's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    /// The absolute address of one of [`paths`](super::paths).
    pub fn join(&self, path: &str) -> String {
        format!("{}{path}", self.0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bare =
            |url: &Url| url.path() == "/" && url.query().is_none() && url.username().is_empty();
        let url = Url::parse(text.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        (url.filter(bare)
            .map(|url| Self(url.origin().ascii_serialization())))
        .ok_or("it must be a scheme and a host with no path, such as https://games.example.org")
    }
}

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
