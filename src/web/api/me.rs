//! The caller's own record.

use axum::extract::State;
use axum::http::StatusCode;

use crate::service::admin;
use crate::service::{Caller, Error, Service};
use crate::web::error::Problem;

/// Erases the player's personal data, and ends the token. Their games go on without them.
///
/// It answers 202 if a backup is under way: the bytes are then overwritten when that ends.
#[utoipa::path(delete, path = "/me", responses((status = 204), (status = 202)))]
pub async fn forget_me(
    State(service): State<Service>,
    caller: Caller,
) -> Result<StatusCode, Problem> {
    let player = caller.player().ok_or(Error::SignedOut)?;
    admin::forget(&service, player).await?;
    Ok(match service.purger().is_done().await? {
        true => StatusCode::NO_CONTENT,
        false => StatusCode::ACCEPTED,
    })
}
