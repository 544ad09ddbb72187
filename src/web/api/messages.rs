//! The thread and letters.

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};

use super::view::ids;
use super::{Body, Member};
use crate::engine::{Audience, SeatInfo};
use crate::office::{Cursor, Letter, Message, Office, Once, Time, Visitor};
use crate::web::error::Problem;

const PAGE: u32 = 100;

#[derive(Serialize)]
pub struct MessageJson {
    id: String,
    from: String,
    to: Vec<String>,
    author: String,
    body: String,
    sent_at: Time,
    hidden: bool,
}

impl MessageJson {
    fn new(message: Message, seats: &[SeatInfo]) -> Self {
        let to = match (message.audience, message.seat) {
            (Audience::Only(parties), Some(writer)) => ids(parties.without(writer), seats),
            _ => Vec::new(),
        };
        Self {
            id: message.id,
            from: message
                .seat
                .map_or("moderator", |seat| &seats[seat.index()].id)
                .to_owned(),
            to,
            author: message.author,
            body: message.body,
            sent_at: message.sent_at,
            hidden: message.hidden,
        }
    }
}

#[derive(Deserialize)]
pub struct Paging {
    before: Option<String>,
    after: Option<String>,
    limit: Option<u32>,
}

#[derive(Serialize)]
pub struct PageJson {
    messages: Vec<MessageJson>,
    has_earlier: bool,
    has_later: bool,
}

pub async fn list(
    State(office): State<Office>,
    Member(visitor): Member,
    Query(paging): Query<Paging>,
) -> Result<Json<PageJson>, Problem> {
    let cursor = paging
        .after
        .map(Cursor::After)
        .or(paging.before.map(Cursor::Before));
    let size = paging.limit.unwrap_or(PAGE).clamp(1, PAGE);
    let page = office
        .messages(&visitor, None, &cursor.unwrap_or_default(), size)
        .await?;
    let game = office.overview(&visitor).await?;
    let messages = page
        .messages
        .into_iter()
        .map(|message| MessageJson::new(message, game.seats()));
    Ok(Json(PageJson {
        messages: messages.collect(),
        has_earlier: page.has_earlier,
        has_later: page.has_later,
    }))
}

/// `to` must be given, so that a misspelt field cannot publish a letter.
#[derive(Deserialize)]
pub struct Send {
    to: Vec<String>,
    body: String,
}

pub async fn send(
    State(office): State<Office>,
    visitor: Visitor,
    once: Once,
    Body(Send { to, body }): Body<Send>,
) -> Result<Json<MessageJson>, Problem> {
    let message = office.send(&visitor, &Letter { to, body, once }).await?;
    Ok(Json(MessageJson::new(
        message,
        office.overview(&visitor).await?.seats(),
    )))
}
