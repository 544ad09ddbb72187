//! Styles, scripts and fonts, embedded from `static/`.

use std::borrow::Cow;
use std::sync::LazyLock;

use axum::extract::Path;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

#[derive(rust_embed::Embed)]
#[folder = "static"]
struct Assets;

/// Styles and scripts must match the pages straight after an upgrade; fonts need not.
const REVALIDATE: &str = "public, no-cache";
const KEEP: &str = "public, max-age=2592000";
/// The style sheets, in the order of their cascade. Pages fetch them as one file.
const SHEETS: [&str; 12] = [
    "tokens",
    "base",
    "layout",
    "controls",
    "components",
    "text",
    "game",
    "tables",
    "desk",
    "tools",
    "diagram",
    "boards",
];

pub async fn styles(headers: HeaderMap) -> Response {
    static ALL: LazyLock<(Vec<u8>, String)> = LazyLock::new(|| {
        let sheets = SHEETS
            .iter()
            .filter_map(|name| Assets::get(&format!("css/{name}.css")));
        let all = Vec::from_iter(sheets.map(|sheet| sheet.data)).concat();
        let tag = entity_tag(&Sha256::digest(&all));
        (all, tag)
    });
    let (all, tag) = &*ALL;
    respond(&headers, (tag, REVALIDATE), "text/css", all.into())
}

pub async fn serve(Path(path): Path<String>, headers: HeaderMap) -> Response {
    let Some(file) = Assets::get(&path) else {
        return (StatusCode::NOT_FOUND, "There is no such file.").into_response();
    };
    let tag = entity_tag(&file.metadata.sha256_hash());
    let cache = match path.starts_with("fonts/") {
        true => KEEP,
        false => REVALIDATE,
    };
    respond(&headers, (&tag, cache), file.metadata.mimetype(), file.data)
}

fn entity_tag(hash: &[u8]) -> String {
    format!("W/\"{}\"", hex::encode(&hash[..12]))
}

fn respond(
    request: &HeaderMap,
    (tag, cache): (&str, &str),
    kind: &str,
    body: Cow<'static, [u8]>,
) -> Response {
    let validators = [(ETAG, tag), (CACHE_CONTROL, cache)];
    if request.get(IF_NONE_MATCH).is_some_and(|known| known == tag) {
        return (StatusCode::NOT_MODIFIED, validators).into_response();
    }
    (validators, [(CONTENT_TYPE, kind)], body).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_get_every_style_sheet() {
        let mut listed = SHEETS.map(|name| format!("css/{name}.css"));
        listed.sort();
        let mut present = Vec::from_iter(Assets::iter().filter(|path| path.starts_with("css/")));
        present.sort();
        assert_eq!(present, listed);
    }
}
