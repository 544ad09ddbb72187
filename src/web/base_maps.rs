//! The base of each game's map, and the shields, which pages refer to.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};

use crate::engine::drawing::shields;
use crate::games;

pub async fn serve(uri: Uri) -> Response {
    let maps = games::ALL.iter().filter_map(|kind| (kind.base_map)());
    let mut all = [shields()].into_iter().chain(maps);
    let Some(base) = all.find(|base| base.address() == uri.path()) else {
        return (StatusCode::NOT_FOUND, "There is no such map.").into_response();
    };
    let headers = [
        (CONTENT_TYPE, "image/svg+xml"),
        (CACHE_CONTROL, "public, max-age=31536000, immutable"),
    ];
    (headers, base.file()).into_response()
}
