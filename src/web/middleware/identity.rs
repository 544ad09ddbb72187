//! Reads who a request says it is from: a cookie on pages, and a bearer token in the API. The
//! extractors check it.

use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, SET_COOKIE};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use axum_extra::extract::CookieJar;

use crate::service::{Credentials, Key};
use crate::web::App;
use crate::web::error::Problem;
use crate::web::listener::ClientInfo;

const COOKIE: &str = "chancery";
/// Browsers keep no cookie longer than 400 days. Each visit renews it.
const COOKIE_SECONDS: u32 = 400 * 24 * 60 * 60;

/// Put this in a response's extensions to give the browser another key.
#[derive(Clone)]
pub struct SignIn(pub Key);

/// A browser gets its key with its first page, so that a form sent twice comes from one player.
pub async fn by_cookie(
    State(app): State<App>,
    cookies: CookieJar,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let known = key_in(&cookies);
    // A script's request could be answered after a sign-in, and must not undo it.
    let background = request
        .headers()
        .get("sec-fetch-dest")
        .is_some_and(|dest| dest != "document");
    let key = known.unwrap_or_else(Key::random);
    let kept = (!background).then(|| key.clone());
    let https = ClientInfo::of(request.extensions()).https;
    request.extensions_mut().insert(Credentials::Cookie(key));

    let mut response = next.run(request).await;
    let new = response.extensions_mut().remove().map(|SignIn(key)| key);
    if let Some(key) = new.or(kept) {
        response
            .headers_mut()
            .append(SET_COOKIE, cookie(&app, &key, https)?);
    }
    Ok(response)
}

/// For files that forums and mail readers fetch too. It sets no cookie.
pub async fn by_cookie_if_any(cookies: CookieJar, mut request: Request, next: Next) -> Response {
    if let Some(key) = key_in(&cookies) {
        request.extensions_mut().insert(Credentials::Cookie(key));
    }
    next.run(request).await
}

fn key_in(cookies: &CookieJar) -> Option<Key> {
    Key::parse(cookies.get(COOKIE)?.value())
}

fn cookie(app: &App, key: &Key, https: bool) -> Result<HeaderValue, Problem> {
    let https = https || app.public_url.as_ref().is_some_and(|url| url.is_https());
    let secure = if https { "; Secure" } else { "" };
    let key = key.expose();
    format!("{COOKIE}={key}; Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}")
        .try_into()
        .map_err(Problem::internal)
}

/// The API never reads the cookie, so no other site can call it in a player's name.
pub async fn by_token(mut request: Request, next: Next) -> Result<Response, Problem> {
    if let Some(header) = request.headers().get(AUTHORIZATION) {
        let token = Credentials::Token(bearer(header)?);
        request.extensions_mut().insert(token);
    }
    Ok(next.run(request).await)
}

fn bearer(header: &HeaderValue) -> Result<Key, Problem> {
    let token = header
        .to_str()
        .ok()
        .and_then(|value| value.trim().split_once(' '));
    let token = token.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    token
        .and_then(|(_, token)| Key::parse(token))
        .ok_or_else(|| {
            let sentence =
                "The Authorization header must be “Bearer” and a token from this server.";
            Problem::new(StatusCode::UNAUTHORIZED, sentence)
        })
}
