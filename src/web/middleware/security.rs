//! The CSRF check and the security headers.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;

use crate::web::error::Problem;
use crate::web::listener::ClientInfo;
use crate::web::{App, site};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A handler that sets one of these has the last word.
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    // Invitations and unlisted games are secrets in an address.
    ("referrer-policy", "same-origin"),
    ("cache-control", "private, no-cache"),
];

pub async fn headers(request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    for (name, value) in HEADERS {
        response
            .headers_mut()
            .entry(name)
            .or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Refuses a form that another site made a browser send.
pub async fn same_origin(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if request.method().is_safe() || is_our_own(&app, &request) {
        return Ok(next.run(request).await);
    }
    let sentence = "That form was sent from another site, so nothing was done.";
    Err(Problem::new(StatusCode::FORBIDDEN, sentence))
}

/// Every browser sends one of these two headers with a form, and no page can forge them.
fn is_our_own(app: &App, request: &Request) -> bool {
    let headers = request.headers();
    let header = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    match (header("sec-fetch-site"), header("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            let ours = app
                .public_url
                .as_ref()
                .is_some_and(|url| url.as_str() == origin);
            let remote = ClientInfo::of(request.extensions());
            ours || origin
                .split_once("://")
                .is_some_and(|(_, host)| Some(host) == site::host(&remote, headers))
        }
        (None, None) => true,
    }
}
