//! A form that is sent as `multipart/form-data`, with its file: a message, or one of a host's library.

use axum::RequestExt;
use axum::body::Bytes;
use axum::extract::multipart::{Field, MultipartError};
use axum::extract::{DefaultBodyLimit, FromRequest, Multipart, Request};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;

use super::App;
use super::body_limits::MAX_BODY_BYTES;
use super::listener::{ClientInfo, MAX_READ_BYTES};
use crate::service::{AttachedFile, Error, Result, Upload, Visitor, limits};

const MOST_FIELDS: usize = 100;

pub struct MultipartMessage {
    /// The text fields that arrived, even if the rest did not.
    pub fields: Vec<(String, String)>,
    /// The field `file`, or why the message cannot be taken.
    pub file: Result<Option<AttachedFile>>,
}

pub fn is_multipart(request: &Request) -> bool {
    let kind = request.headers().get(CONTENT_TYPE);
    kind.is_some_and(|kind| (kind.as_bytes().to_ascii_lowercase()).starts_with(b"multipart/"))
}

impl MultipartMessage {
    pub async fn read(mut request: Request, app: &App) -> Self {
        let mut fields = Vec::new();
        let file = async {
            let visitor = request.extract_parts_with_state::<Visitor, _>(app).await;
            let visitor = visitor.map_err(|_| Error::NotFound("game"))?;
            choose(read_form(request, app, Some(&visitor), &mut fields).await?).await
        };
        let file = file.await;
        Self { fields, file }
    }
}

/// The fields of a form for a library, and its file as it arrived.
pub async fn read_for_library(
    request: Request,
    app: &App,
) -> (Vec<(String, String)>, Result<Option<Upload>>) {
    let mut fields = Vec::new();
    let uploads = read_form(request, app, None, &mut fields).await;
    (
        fields,
        uploads.map(|all| all.into_iter().min_by_key(Upload::is_film)),
    )
}

/// `writer` is whose message it is, if it is one.
async fn read_form(
    mut request: Request,
    app: &App,
    writer: Option<&Visitor>,
    fields: &mut Vec<(String, String)>,
) -> Result<Vec<Upload>> {
    DefaultBodyLimit::max(MAX_READ_BYTES).apply(&mut request);
    let network = ClientInfo::of(request.extensions()).network;
    let body = Multipart::from_request(request, &()).await;
    let mut body = body.map_err(|it| Error::Unreadable(format!("{}.", it.body_text())))?;

    let (mut uploads, mut room) = (Ok(Vec::new()), MAX_BODY_BYTES);
    while let Some(mut part) = body.next_field().await.map_err(unreadable)? {
        let name = part.name().unwrap_or_default().to_owned();
        if name == "file" || part.file_name().is_some() {
            let sent_as = part.file_name().unwrap_or_default().to_owned();
            let first = part.chunk().await.map_err(unreadable)?.unwrap_or_default();
            // A browser sends this when no file was chosen.
            if sent_as.is_empty() && first.is_empty() {
                continue;
            }
            // After a refusal the rest is still read, for the text that is to be handed back.
            uploads = match uploads {
                Ok(mut earlier) if name == "file" && earlier.len() < 2 => {
                    let upload = match writer {
                        Some(writer) => app.service.upload(writer, network, &sent_as).await,
                        None => app.service.begin_upload(Some(network), &sent_as).await,
                    };
                    receive(upload, first, part).await.map(|upload| {
                        earlier.push(upload);
                        earlier
                    })
                }
                other => other.and(Err(only_one())),
            };
        } else {
            let text = read_past(part, room).await?;
            let left = room.checked_sub(name.len() + text.len());
            room = (left.filter(|_| fields.len() < MOST_FIELDS)).ok_or_else(too_much_text)?;
            let text = String::from_utf8(text);
            let not_text = |_| Error::Unreadable("The form’s text is not UTF-8.".to_owned());
            fields.push((name, text.map_err(not_text)?));
        }
    }
    uploads
}

async fn receive(upload: Result<Upload>, first: Bytes, mut part: Field<'_>) -> Result<Upload> {
    let mut upload = upload?;
    upload.add(&first).await?;
    while let Some(chunk) = part.chunk().await.map_err(unreadable)? {
        upload.add(&chunk).await?;
    }
    Ok(upload)
}

/// The one file. A Live Photo comes as two, and its film is left out.
async fn choose(mut uploads: Vec<Upload>) -> Result<Option<AttachedFile>> {
    uploads.sort_by_key(Upload::is_film);
    let mut uploads = uploads.into_iter();
    match (uploads.next(), uploads.next()) {
        (None, _) => Ok(None),
        (Some(only), None) => only.examine().await.map(Some),
        (Some(still), Some(film)) if film.is_film() => match still.examine().await? {
            picture if picture.about().pixels.is_some() => Ok(Some(picture)),
            _ => Err(only_one()),
        },
        _ => Err(only_one()),
    }
}

fn only_one() -> Error {
    Error::refused("A message can carry one file, in the field “file”")
}

/// Reads a part to its end, and keeps no more of it than shows that it is longer than `most`.
async fn read_past(mut part: Field<'_>, most: usize) -> Result<Vec<u8>> {
    let mut kept = Vec::new();
    while let Some(chunk) = part.chunk().await.map_err(unreadable)? {
        let room = most + 1 - kept.len();
        kept.extend_from_slice(&chunk[..chunk.len().min(room)]);
    }
    Ok(kept)
}

fn too_much_text() -> Error {
    let most = limits::Size(MAX_BODY_BYTES);
    Error::TooLarge(format!(
        "Besides its file, a form can have at most {MOST_FIELDS} fields and {most} of text."
    ))
}

fn unreadable(error: MultipartError) -> Error {
    match error.status() {
        StatusCode::PAYLOAD_TOO_LARGE => AttachedFile::too_large(),
        _ => Error::Unreadable("The form did not arrive whole. Send it again.".to_owned()),
    }
}
