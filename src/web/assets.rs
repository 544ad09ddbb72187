//! Styles, scripts and fonts, embedded from `static/`.

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Assets;

pub async fn serve(Path(path): Path<String>, headers: HeaderMap) -> Response {
    let Some(file) = Assets::get(&path) else {
        return (StatusCode::NOT_FOUND, "There is no such file.").into_response();
    };
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    // Styles and scripts must match the pages straight after an upgrade; fonts need not.
    let cache = if path.starts_with("fonts/") {
        "public, max-age=2592000"
    } else {
        "public, no-cache"
    };
    let unchanged = headers
        .get(IF_NONE_MATCH)
        .is_some_and(|known| known == tag.as_str());
    let validators = [(ETAG, tag), (CACHE_CONTROL, cache.to_owned())];
    if unchanged {
        return (StatusCode::NOT_MODIFIED, validators).into_response();
    }
    let kind = [(CONTENT_TYPE, file.metadata.mimetype().to_owned())];
    (validators, kind, file.data).into_response()
}
