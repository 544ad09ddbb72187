//! The pages.
//!
//! To be served here: `/games/{id}/reports/{n}`, which hands `N.md` and `N.bbcode` to
//! `files::Markup`; a cheap `/games/{id}/version` from `Visitor::version`; and the host form under
//! `MAX_UPLOAD_BYTES`. Forms use `Once::Form` with a `random_code`; `identity::SignIn` sets the cookie.

use axum::Router;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

use super::App;

pub fn routes() -> Router<App> {
    Router::new()
}

/// Turns every `Problem` into a page.
pub async fn show_problems(request: Request, next: Next) -> Response {
    next.run(request).await
}
