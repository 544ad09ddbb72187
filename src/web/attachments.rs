//! A message's file or a host's picture, served so that it cannot run as a page. Pages and the API share it.

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::header::{
    CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, HeaderMap,
};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::App;
use super::error::Problem;
use super::feeds::has_tag;
use super::listener::{ClientInfo, KeyedSemaphore, Permit};
use crate::service::{self, Attachment, Network, Picture, Service, Visitor};

/// Opened by itself, a file has no origin and no scripts. The styles are those with which a browser
/// centres a picture.
const POLICY: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

/// A larger file waits its turn, since it stays in memory until it has been read.
const SMALL_BYTES: usize = 64 * 1024;

/// A request for a file.
pub struct Download {
    headers: HeaderMap,
    network: Network,
    semaphore: KeyedSemaphore,
}

impl FromRequestParts<App> for Download {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        Ok(Self {
            headers: parts.headers.clone(),
            network: ClientInfo::of(&parts.extensions).network,
            semaphore: app.admission.downloads.clone(),
        })
    }
}

/// A file on its way, which keeps its permit until its last byte has gone.
struct GuardedBytes {
    bytes: Vec<u8>,
    _permit: Option<Permit>,
}

impl AsRef<[u8]> for GuardedBytes {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Like every answer it is `nosniff` and `private, no-cache`: a browser asks again before it shows
/// its copy, so a file that is hidden is gone at once.
pub async fn serve(
    service: &Service,
    visitor: &Visitor,
    message: &str,
    request: Download,
) -> Result<Response, Problem> {
    let messages = service.messages();
    let file = messages.attachment(visitor, message).await?;
    respond(&file, messages.attachment_bytes(visitor, message), request).await
}

pub async fn serve_picture(
    service: &Service,
    picture: Picture,
    request: Download,
) -> Result<Response, Problem> {
    respond(picture.about(), service.picture_bytes(&picture), request).await
}

async fn respond(
    file: &Attachment,
    bytes: impl Future<Output = service::Result<Vec<u8>>>,
    request: Download,
) -> Result<Response, Problem> {
    let tag = format!("\"{}\"", file.sha256);
    let always = [
        // Weak, since the same tag goes with the compressed bytes.
        (ETAG, format!("W/{tag}")),
        (CONTENT_SECURITY_POLICY, POLICY.to_owned()),
    ];
    if has_tag(&request.headers, &tag) {
        return Ok((StatusCode::NOT_MODIFIED, always).into_response());
    }
    let headers = [
        (CONTENT_TYPE, file.kind.media_type().to_owned()),
        (
            CONTENT_DISPOSITION,
            disposition(file.pixels.map_or("attachment", |_| "inline"), &file.name),
        ),
    ];
    let _permit = match file.size > SMALL_BYTES {
        true => Some(request.wait_turn().await),
        false => None,
    };
    let body = Bytes::from_owner(GuardedBytes {
        bytes: bytes.await?,
        _permit,
    });
    Ok((always, headers, body).into_response())
}

/// A file to save, which `made` gives with its name.
pub async fn serve_made(
    made: impl Future<Output = service::Result<(String, Vec<u8>)>>,
    request: Download,
) -> Result<Response, Problem> {
    let _permit = Some(request.wait_turn().await);
    let (name, bytes) = made.await?;
    let name = name.replace(['"', '\\', '/'], "_");
    let headers = [
        (CONTENT_TYPE, "application/octet-stream".to_owned()),
        (CONTENT_DISPOSITION, disposition("attachment", &name)),
    ];
    Ok((headers, Bytes::from_owner(GuardedBytes { bytes, _permit })).into_response())
}

impl Download {
    async fn wait_turn(&self) -> Permit {
        self.semaphore.take(self.network).await
    }
}

/// RFC 6266: the name in ASCII for old programs, and then in full.
fn disposition(how: &str, name: &str) -> String {
    let ascii = name.replace(|c: char| !c.is_ascii(), "_");
    let full = utf8_percent_encode(name, NON_ALPHANUMERIC);
    format!("{how}; filename=\"{ascii}\"; filename*=UTF-8''{full}")
}
