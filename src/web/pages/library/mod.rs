//! A host's library: `list` is its own page, and `item` an item's three, which `board` and `figures`
//! fill. `edit` reads their forms.

mod board;
mod control;
mod edit;
mod figures;
mod item;
mod list;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::routing::get;

use super::failure::PageResult;
use crate::engine::Digest;
use crate::service::{Caller, ItemId, Service};
use crate::web::App;
use crate::web::attachments::{Download, serve_made, serve_picture};
use crate::web::body_limits::MAX_EDIT_BYTES;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/library", get(list::blank).post(list::add))
        .route("/library/{item}", get(item::open))
        .route("/library/{item}/file", get(file))
        .route("/library/{item}/pictures/{hash}", get(picture))
        .route("/library/{item}/{tab}", get(item::show).post(item::change))
        .layer(DefaultBodyLimit::max(MAX_EDIT_BYTES))
}

async fn file(
    State(service): State<Service>,
    caller: Caller,
    Path(id): Path<ItemId>,
    request: Download,
) -> PageResult {
    serve_made(service.export_item(&caller, &id), request).await
}

async fn picture(
    State(service): State<Service>,
    caller: Caller,
    Path((id, hash)): Path<(ItemId, Digest)>,
    request: Download,
) -> PageResult {
    serve_picture(
        &service,
        service.item_picture(&caller, &id, hash).await?,
        request,
    )
    .await
}
