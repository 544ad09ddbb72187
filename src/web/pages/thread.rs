//! Some messages of one conversation, and the form for the next.

use askama::Template;
use askama::filters::HtmlSafe;

use super::frame::GameFrame;
use super::offer::{OfferCard, OfferPlace, OpenOffers};
use super::parts::Roster;
use crate::engine::offers::compared;
use crate::engine::{Audience, Fate, Refusal, Seats};
use crate::render::{letter, markdown};
use crate::service::{
    AttachedFile, Cursor, Message, MessagePage, Occupant, OfferMessage, Result, Scope, Service,
    limits,
};

const PAGE_SIZE: u32 = 25;
/// How many posts a game's own page shows.
const EXCERPT_SIZE: u32 = 4;

pub struct Thread {
    /// `None` for a letter whose recipients are still to be chosen.
    pub audience: Option<Audience>,
    pub page: MessagePage,
    pub draft: MessageDraft,
    offers: OpenOffers,
}

/// What the form opens with: a quotation, or a letter that was refused.
#[derive(Default)]
pub struct MessageDraft {
    pub to: Seats,
    pub body: String,
    /// Whether a good file came with it, which a browser has now forgotten.
    pub had_file: bool,
    pub refusal: Option<Refusal>,
}

impl Thread {
    pub fn blank() -> Self {
        Self {
            audience: None,
            page: MessagePage {
                messages: Vec::new(),
                has_earlier: false,
                has_later: false,
            },
            draft: MessageDraft::default(),
            offers: OpenOffers::default(),
        }
    }

    /// One page of a conversation, which then counts as read.
    pub async fn read(
        service: &Service,
        frame: &mut GameFrame,
        audience: Audience,
        at: &Cursor,
    ) -> Result<Self> {
        let thread = Self::fetch(service, frame, audience, at, PAGE_SIZE).await?;
        thread.mark_read(service, frame).await?;
        Ok(thread)
    }

    /// The end of the public thread. It counts as read only if it holds every unread post.
    pub async fn excerpt(service: &Service, frame: &mut GameFrame) -> Result<Self> {
        let public = Audience::Public;
        if frame.conversations.iter().all(|it| it.audience != public) {
            return Ok(Self {
                audience: Some(public),
                ..Self::blank()
            });
        }
        let thread = Self::fetch(service, frame, public, &Cursor::Latest, EXCERPT_SIZE).await?;
        if frame.unread(public) <= EXCERPT_SIZE {
            thread.mark_read(service, frame).await?;
        }
        Ok(thread)
    }

    async fn fetch(
        service: &Service,
        frame: &GameFrame,
        audience: Audience,
        at: &Cursor,
        size: u32,
    ) -> Result<Self> {
        Ok(Self {
            page: service
                .messages()
                .page(&frame.visitor, Scope::Conversation(audience), at, size)
                .await?,
            offers: match audience {
                Audience::Public => OpenOffers::default(),
                Audience::Only(_) => OpenOffers::load(service, frame).await?,
            },
            audience: Some(audience),
            draft: MessageDraft::default(),
        })
    }

    async fn mark_read(&self, service: &Service, frame: &mut GameFrame) -> Result<()> {
        if let Some(last) = self.page.messages.last()
            && frame.unread(last.audience) > 0
        {
            service.messages().mark_read(&frame.visitor, last).await?;
            frame.conversations = service.messages().conversations(&frame.visitor).await?;
        }
        Ok(())
    }

    pub fn sheet<'a>(&'a self, frame: &'a GameFrame) -> ThreadView<'a> {
        ThreadView {
            frame,
            thread: self,
        }
    }
}

#[derive(Template)]
#[template(path = "game/messages.html")]
pub struct ThreadView<'a> {
    frame: &'a GameFrame,
    thread: &'a Thread,
}

impl HtmlSafe for ThreadView<'_> {}

impl<'a> ThreadView<'a> {
    fn cards(&self) -> impl Iterator<Item = OfferCard<'a>> {
        let cards = self
            .thread
            .offers
            .cards(self.frame, OfferPlace::Conversation, None);
        cards.filter(|card| Some(Audience::Only(card.offer.deal.parties)) == self.thread.audience)
    }

    fn card_of(&self, message: &Message) -> Option<OfferCard<'a>> {
        self.cards().find(|card| message.carries(&card.offer.code))
    }

    /// Open offers that are on an earlier page, or are older than the conversation.
    fn other_cards(&self) -> Vec<OfferCard<'a>> {
        let page = &self.thread.page;
        let is_here =
            |card: &OfferCard| page.messages.iter().any(|it| it.carries(&card.offer.code));
        self.cards()
            .filter(|card| !page.has_later && !is_here(card))
            .collect()
    }

    /// The label of a link that opens a closed offer's terms in a new draft.
    fn reuse(&self, about: &OfferMessage) -> Option<&'static str> {
        let is_mine = Some(about.record.proposer) == self.frame.game.seat;
        match about.record.fate {
            _ if about.is_answer || !self.frame.can_deal() => None,
            Fate::Asked if !is_mine => Some("Name a price"),
            Fate::Asked | Fate::Struck => None,
            _ if is_mine => Some("Send it again"),
            _ => Some("Offer this yourself"),
        }
    }

    fn deal_link(&self) -> Option<String> {
        let other = self.frame.others_in(self.thread.audience?).iter().next()?;
        let link = format!("/deal?with={}", self.frame.roster().id(other));
        self.frame.can_deal().then(|| self.frame.url(&link))
    }

    fn is_public(&self) -> bool {
        self.thread.audience == Some(Audience::Public)
    }

    /// Why nothing can be written here now.
    fn closed(&self) -> Option<Refusal> {
        let play = self.frame.game.play.as_ref().filter(|_| !self.is_public());
        play?.view.letters().err()
    }

    fn draft_name(&self) -> String {
        match self.thread.audience {
            Some(audience) => format!("letter-{}", self.frame.others_in(audience).0),
            None => "new-letter".to_owned(),
        }
    }

    fn permalink(&self, message: &Message) -> String {
        let id = &message.id;
        self.frame.url(&format!("/letters/{id}#m-{id}"))
    }

    fn file_link(&self, message: &Message) -> String {
        self.frame.action(&format!("/letters/{}/file", message.id))
    }

    fn quote_link(&self, message: &Message) -> String {
        self.frame
            .conversation_url(message.audience, &[("quote", &message.id)])
            + "#compose"
    }
}

pub fn quotation(roster: Roster, message: &Message) -> String {
    let author = message
        .seat
        .map_or("The moderator", |seat| roster.name(seat));
    match &message.attachment {
        Some(file) if message.body.is_empty() => letter::quote(author, &markdown::text(&file.name)),
        _ => letter::quote(author, &message.body),
    }
}
