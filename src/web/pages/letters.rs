//! The public thread, and a conversation for each set of seats.

use askama::Template;
use axum::extract::rejection::FormRejection;
use axum::extract::{FromRequest, Path, Query, Request, State};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::frame::{GameFrame, Section};
use super::parts::FormFields;
use super::thread::{MessageDraft, Thread, quotation};
use crate::engine::{Audience, Prose, Seats};
use crate::service::{
    AttachedFile, Cursor, Error, Message, MessageInput, Result, Seated, Service, Visitor,
};
use crate::web::error::Retry;
use crate::web::multipart::{MultipartMessage, is_multipart};
use crate::web::{App, attachments};

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/letters", get(conversation).post(send))
        .route("/games/{id}/letters/new", get(new_letter))
        .route("/games/{id}/letters/{message}", get(permalink))
        .route("/games/{id}/letters/{message}/file", get(file))
}

#[derive(Template)]
#[template(path = "game/letters.html")]
struct LettersPage {
    frame: GameFrame,
    thread: Thread,
    /// The address of the conversation's latest page.
    current: String,
}

impl LettersPage {
    fn new(mut frame: GameFrame, thread: Thread, at: &Cursor) -> Self {
        let latest = |audience| frame.conversation_url(audience, &[]);
        let current = thread
            .audience
            .map_or_else(|| frame.url("/letters/new"), latest);
        frame.address = match (at, thread.audience) {
            (Cursor::Before(id), Some(audience)) => {
                frame.conversation_url(audience, &[("before", id)])
            }
            (Cursor::After(id), Some(audience)) => {
                frame.conversation_url(audience, &[("after", id)])
            }
            (Cursor::From(id), _) => frame.url(&format!("/letters/{id}")),
            _ => current.clone(),
        };
        Self {
            frame,
            thread,
            current,
        }
    }

    fn page_link(&self, side: &str, message: &Message) -> String {
        self.frame
            .conversation_url(message.audience, &[(side, &message.id)])
    }
}

async fn conversation(
    State(service): State<Service>,
    visitor: Visitor,
    Query(query): Query<FormFields>,
) -> PageResult {
    let mut frame = GameFrame::load(&service, visitor, Section::Letters).await?;
    let audience = audience(&frame, &query)?;
    let before = query.get("before").map(|id| Cursor::Before(id.to_owned()));
    let after = query.get("after").map(|id| Cursor::After(id.to_owned()));
    let at = before.or(after).unwrap_or_default();
    let mut thread = Thread::read(&service, &mut frame, audience, &at).await?;
    if let Some(id) = query.get("quote") {
        let quoted = service.messages().get(&frame.visitor, id).await?;
        thread.draft.body = quotation(frame.roster(), &quoted);
    }
    show(&LettersPage::new(frame, thread, &at))
}

async fn permalink(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_, id)): Path<(String, String)>,
) -> PageResult {
    let audience = service.messages().get(&visitor, &id).await?.audience;
    let mut frame = GameFrame::load(&service, visitor, Section::Letters).await?;
    let at = Cursor::From(id);
    let thread = Thread::read(&service, &mut frame, audience, &at).await?;
    show(&LettersPage::new(frame, thread, &at))
}

async fn file(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_, message)): Path<(String, String)>,
    request: attachments::Download,
) -> PageResult {
    attachments::serve(&service, &visitor, &message, request).await
}

async fn new_letter(State(service): State<Service>, seated: Seated) -> PageResult {
    let frame = GameFrame::load(&service, seated.visitor().clone(), Section::Letters).await?;
    show(&LettersPage::new(frame, Thread::blank(), &Cursor::Latest))
}

/// The form for a message, in either encoding.
struct MessageForm(FormFields, Result<Option<AttachedFile>>);

impl FromRequest<App> for MessageForm {
    type Rejection = FormRejection;

    async fn from_request(request: Request, app: &App) -> std::result::Result<Self, FormRejection> {
        if is_multipart(&request) {
            let MultipartMessage { fields, file } = MultipartMessage::read(request, app).await;
            return Ok(Self(FormFields(fields), file));
        }
        let Form(fields) = Form::from_request(request, app).await?;
        Ok(Self(fields, Ok(None)))
    }
}

fn letter(form: &FormFields, file: Option<AttachedFile>) -> Result<MessageInput> {
    let to: Vec<_> = form.all("to").map(str::to_owned).collect();
    // To the service, no recipient means everyone.
    if form.has("private", "true") && to.is_empty() {
        return Err(Error::refused("Choose at least one recipient"));
    }
    Ok(MessageInput {
        to,
        body: form.text("body").to_owned(),
        file,
        idempotency_key: form.idempotency_key(),
    })
}

async fn send(
    State(service): State<Service>,
    visitor: Visitor,
    MessageForm(form, file): MessageForm,
) -> PageResult {
    let had_file = matches!(file, Ok(Some(_)));
    let sent = match file.and_then(|file| letter(&form, file)) {
        Ok(letter) => service.send(&visitor, &letter).await,
        Err(error) => Err(error),
    };
    let frame = GameFrame::load(&service, visitor, Section::Letters).await?;
    let next = match sent {
        Ok(_) if form.has("home", "true") => frame.url("#thread"),
        Ok(message) => frame.conversation_url(message.audience, &[]) + "#m-" + &message.id,
        Err(error) => return hand_back(&service, frame, &form, had_file, error).await,
    };
    Ok(Redirect::to(&next).into_response())
}

/// Shows a refused letter in its form again.
async fn hand_back(
    service: &Service,
    mut frame: GameFrame,
    form: &FormFields,
    had_file: bool,
    error: Error,
) -> PageResult {
    let (retry, form_error) = (Retry::after(&error), FormError::try_from(error)?);
    let (audience, at) = (audience(&frame, form)?, Cursor::Latest);
    let mut thread = match form.has("private", "true") {
        true => Thread::blank(),
        false => Thread::read(service, &mut frame, audience, &at).await?,
    };
    thread.draft = MessageDraft {
        to: frame.others_in(audience),
        body: form.text("body").to_owned(),
        had_file,
        refusal: Some(form_error.refusal),
    };
    let page = LettersPage::new(frame, thread, &at);
    Ok(retry.mark(show_as(form_error.status, &page)?))
}

/// The conversation between the visitor and the seats that `fields` name.
fn audience(frame: &GameFrame, fields: &FormFields) -> Result<Audience> {
    let named = fields.all("to").map(|id| frame.roster().find(id));
    match (named.collect::<Option<Seats>>(), frame.game.seat) {
        (Some(Seats::NONE), _) => Ok(Audience::Public),
        (Some(others), Some(me)) => Ok(Audience::Only(others.with(me))),
        _ => Err(Error::NotFound("conversation")),
    }
}

/// A line in the list of conversations.
pub struct ConversationLine {
    pub label: Prose,
    pub url: String,
    pub unread: u32,
}

pub fn menu(frame: &GameFrame) -> Vec<ConversationLine> {
    let entry = |label: Prose, audience| ConversationLine {
        label,
        url: frame.conversation_url(audience, &[]),
        unread: frame.unread(audience),
    };
    let link = |label: &str, path| ConversationLine {
        label: label.into(),
        url: frame.url(path),
        unread: 0,
    };
    let audiences = frame.conversations.iter().map(|it| it.audience);
    let private = audiences.filter(|&audience| audience != Audience::Public);
    let mut menu = vec![entry("The public thread".into(), Audience::Public)];
    menu.extend(private.map(|it| entry(frame.roster().labels(frame.others_in(it)), it)));
    menu.extend(
        frame
            .game
            .seat
            .map(|_| link("Write a new letter", "/letters/new")),
    );
    menu.extend(frame.can_deal().then(|| link("Propose a deal", "/deal")));
    menu.extend(
        frame
            .visitor
            .takes_part()
            .then(|| link("Private notes", "/notes")),
    );
    menu
}
