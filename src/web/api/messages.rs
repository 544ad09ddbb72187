//! The thread and letters.

use axum::Json;
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::{ApiVisitor, JsonBody};
use super::view::ids;
use crate::engine::{Audience, Digest, SeatInfo, Term};
use crate::service::{
    AttachedFile, Cursor, Error, FileKind, GameId, IdempotencyKey, Message, MessageInput,
    OfferMessage, Scope, Seated, Service, Time, Visitor,
};
use crate::web::error::Problem;
use crate::web::multipart::{MultipartMessage, is_multipart};
use crate::web::{App, attachments};

const PAGE: u32 = 100;

#[derive(Serialize, ToSchema)]
#[schema(as = Message)]
pub struct MessageJson {
    id: String,
    /// A seat, or `moderator`.
    from: String,
    to: Vec<String>,
    author: String,
    body: String,
    file: Option<FileJson>,
    /// The offer that it is, or that it answers.
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<OfferMessageJson>,
    sent_at: Time,
    hidden: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = File)]
struct FileJson {
    name: String,
    kind: FileKind,
    size: usize,
    sha256: Digest,
    /// A picture's width and height, the right way up.
    pixels: Option<(u32, u32)>,
    media_type: &'static str,
    url: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = OfferMessage)]
struct OfferMessageJson {
    /// It is empty for a question about a price.
    code: String,
    terms: Vec<String>,
    /// The terms that it counters.
    replaces: Vec<String>,
    /// `open`, `accepted`, `struck`, `declined`, `countered`, `withdrawn`, `lapsed` or `asked`.
    fate: &'static str,
    /// Whether the message is only a note with an answer to the offer.
    is_answer: bool,
}

impl From<OfferMessage> for OfferMessageJson {
    fn from(OfferMessage { record, is_answer }: OfferMessage) -> Self {
        let texts = |terms: Vec<Term>| terms.into_iter().map(|term| term.text).collect();
        Self {
            code: record.code,
            terms: texts(record.terms),
            replaces: texts(record.replaces),
            fate: record.fate.into(),
            is_answer,
        }
    }
}

impl MessageJson {
    fn new(message: Message, game: &GameId, seats: &[SeatInfo]) -> Self {
        let to = match (message.audience, message.seat) {
            (Audience::Only(parties), Some(writer)) => ids(parties.without(writer), seats),
            _ => Vec::new(),
        };
        let file = message.attachment.map(|about| FileJson {
            media_type: about.kind.media_type(),
            url: format!("/api/games/{game}/messages/{}/file", message.id),
            name: about.name,
            kind: about.kind,
            size: about.size,
            sha256: about.sha256,
            pixels: about.pixels,
        });
        Self {
            id: message.id,
            from: message
                .seat
                .map_or("moderator", |seat| &seats[seat.index()].id)
                .to_owned(),
            to,
            author: message.author,
            body: message.body,
            file,
            offer: message.offer.map(OfferMessageJson::from),
            sent_at: message.sent_at,
            hidden: message.hidden,
        }
    }
}

#[derive(Deserialize, IntoParams)]
pub struct Paging {
    /// A message's id.
    before: Option<String>,
    /// A message's id.
    after: Option<String>,
    /// From 1 to 100, which is the default.
    limit: Option<u32>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Messages)]
pub struct PageJson {
    messages: Vec<MessageJson>,
    has_earlier: bool,
    has_later: bool,
}

/// The latest messages that the caller may read, oldest first.
#[utoipa::path(
    get, path = "/games/{id}/messages", params(Paging),
    responses((status = 200, body = PageJson)), security((), ("token" = [])),
)]
pub async fn list_messages(
    State(service): State<Service>,
    ApiVisitor(visitor): ApiVisitor,
    Query(paging): Query<Paging>,
) -> Result<Json<PageJson>, Problem> {
    page(&service, &visitor, Scope::Written, paging).await
}

/// The latest offers to which the caller was a party, with their notes and their fates, oldest first.
#[utoipa::path(get, path = "/games/{id}/offers", params(Paging), responses((status = 200, body = PageJson)))]
pub async fn list_offers(
    State(service): State<Service>,
    seated: Seated,
    Query(paging): Query<Paging>,
) -> Result<Json<PageJson>, Problem> {
    page(&service, seated.visitor(), Scope::Offers, paging).await
}

async fn page(
    service: &Service,
    visitor: &Visitor,
    scope: Scope,
    paging: Paging,
) -> Result<Json<PageJson>, Problem> {
    let cursor = paging
        .after
        .map(Cursor::After)
        .or(paging.before.map(Cursor::Before));
    let size = paging.limit.unwrap_or(PAGE).clamp(1, PAGE);
    let page = service
        .messages()
        .page(visitor, scope, &cursor.unwrap_or_default(), size)
        .await?;
    let game = service.overview(visitor).await?;
    let messages = page
        .messages
        .into_iter()
        .map(|message| MessageJson::new(message, &game.id, game.seats()));
    Ok(Json(PageJson {
        messages: messages.collect(),
        has_earlier: page.has_earlier,
        has_later: page.has_later,
    }))
}

/// `to` must be given, so that a misspelt field cannot publish a letter.
#[derive(Deserialize, ToSchema)]
#[schema(as = Letter)]
pub struct SendBody {
    /// Seats, or none for the public thread.
    to: Vec<String>,
    body: String,
    #[serde(skip)]
    file: Option<AttachedFile>,
}

/// The fields that [`SendBody::from_form`] reads.
#[derive(ToSchema)]
#[schema(description = "A message with a picture or a VASSAL log.")]
#[expect(dead_code, reason = "it only describes the form")]
struct LetterForm {
    /// Once for each seat, or once and empty for the public thread.
    to: Vec<String>,
    body: Option<String>,
    #[schema(value_type = Option<String>, format = Binary)]
    file: Option<AttachedFile>,
}

/// JSON, or a form with a file.
impl FromRequest<App> for SendBody {
    type Rejection = Response;

    async fn from_request(request: Request, app: &App) -> Result<Self, Response> {
        if !is_multipart(&request) {
            return Ok(JsonBody::from_request(request, app).await?.0);
        }
        Self::from_form(MultipartMessage::read(request, app).await)
            .map_err(|error| Problem::from(error).into_response())
    }
}

impl SendBody {
    fn from_form(MultipartMessage { fields, file }: MultipartMessage) -> Result<Self, Error> {
        let file = file?;
        let all = |wanted| {
            let named = fields.iter().filter(|(name, _)| name == wanted);
            Vec::from_iter(named.map(|(_, value)| value.clone()))
        };
        let to = match all("to") {
            to if to == [""] => Vec::new(),
            to if to.is_empty() => {
                let sentence = "The form has no field “to”. Send it empty for the public thread.";
                return Err(Error::Unreadable(sentence.to_owned()));
            }
            to => to,
        };
        let body = all("body").join("\n");
        Ok(Self { to, body, file })
    }
}

/// Sends a letter, or posts to the public thread.
#[utoipa::path(
    post, path = "/games/{id}/messages", params(IdempotencyKey),
    request_body(content((SendBody = "application/json"), (LetterForm = "multipart/form-data"))),
    responses((status = 200, body = MessageJson)),
)]
pub async fn send_message(
    State(service): State<Service>,
    visitor: Visitor,
    idempotency_key: IdempotencyKey,
    SendBody { to, body, file }: SendBody,
) -> Result<Json<MessageJson>, Problem> {
    let message = service
        .send(
            &visitor,
            &MessageInput {
                to,
                body,
                file,
                idempotency_key,
            },
        )
        .await?;
    Ok(Json(MessageJson::new(
        message,
        visitor.game(),
        service.overview(&visitor).await?.seats(),
    )))
}

/// A message's file, for those who may read the message.
#[utoipa::path(
    get, path = "/games/{id}/messages/{message}/file",
    responses((status = 200, content_type = "*/*"), (status = 304)), security((), ("token" = [])),
)]
pub async fn fetch_file(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_game, message)): Path<(String, String)>,
    request: attachments::Download,
) -> Result<Response, Problem> {
    attachments::serve(&service, &visitor, &message, request).await
}
