//! The request timeout, and the limit on concurrent large bodies.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;
use jiff::SignedDuration;

use crate::service::in_words;
use crate::web::error::Problem;
use crate::web::listener::{Admission, ClientInfo, MAX_READ_BYTES, Permit};
use crate::web::multipart::is_multipart;

/// So much of any body is read without waiting. Orders and most letters are far smaller.
const SMALL_BYTES: u64 = 32 * 1024;

pub async fn enforce(
    State(admission): State<Arc<Admission>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let size = request.body().size_hint();
    let has_body = size.exact() != Some(0);
    let may_carry_file = has_body && is_multipart(&request);
    // A form that a browser sends is read as far as its text, which is then handed back.
    let browsers_form = may_carry_file && request.headers().contains_key("origin");
    if size.lower() > MAX_READ_BYTES as u64 && !browsers_form {
        return Err(Problem::too_large());
    }
    // It is kept until the answer, since the handler holds what it has read until then.
    let mut permit = None;
    if size.upper().is_none_or(|most| most > SMALL_BYTES) {
        request = in_turn(request, admission.clone(), permit.insert(Arc::default()));
    }
    let allowed = match may_carry_file {
        true => admission.limits.upload_time,
        false => admission.limits.request_time,
    };
    let answer = tokio::time::timeout(allowed, next.run(request)).await;
    answer.map_err(|_| too_slow(allowed, has_body))
}

/// A body takes its permit only once it has proved large, so one that trickles keeps nobody waiting.
fn in_turn(request: Request, admission: Arc<Admission>, permit: &Arc<OnceLock<Permit>>) -> Request {
    let (network, permit) = (ClientInfo::of(request.extensions()).network, permit.clone());
    let mut arrived = 0;
    request.map(|body| {
        Body::from_stream(body.into_data_stream().then(move |chunk| {
            arrived += chunk.as_ref().map_or(0, |bytes| bytes.len() as u64);
            let (admission, permit, large) =
                (admission.clone(), permit.clone(), arrived > SMALL_BYTES);
            async move {
                if large && permit.get().is_none() {
                    permit.set(admission.uploads.take(network).await).ok();
                }
                chunk
            }
        }))
    })
}

fn too_slow(allowed: Duration, has_body: bool) -> Problem {
    let allowed = in_words(SignedDuration::try_from(allowed).unwrap_or_default());
    if has_body {
        let sentence = format!(
            "The request took more than {allowed}, and was given up. Check your connection, and \
             send it again."
        );
        return Problem::new(StatusCode::REQUEST_TIMEOUT, sentence);
    }
    let sentence = format!("The server was too busy to answer within {allowed}. Try again.");
    Problem::new(StatusCode::SERVICE_UNAVAILABLE, sentence)
}
