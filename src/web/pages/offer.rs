//! An open offer with the forms that answer it, on the game's page or in its parties' conversation.

use askama::Template;
use askama::filters::HtmlSafe;

use super::frame::GameFrame;
use super::parts::{AnswerForm, FormSize, Rejected, form_id, fresh_key};
use crate::engine::offers::{MAX_NOTE_CHARS, compared};
use crate::engine::{Answer, Audience, FieldKind, Offer, Prose, Seat, Seats, Term};
use crate::render::letter;
use crate::service::{Message, Result, Service};

/// The open offers that a visitor may see, and the messages that carry its own.
#[derive(Default)]
pub struct OpenOffers {
    offers: Vec<Offer>,
    messages: Vec<Message>,
}

impl OpenOffers {
    pub async fn load(service: &Service, frame: &GameFrame) -> Result<Self> {
        let offers = frame
            .deals()
            .map(|deals| deals.offers())
            .unwrap_or_default();
        let messages = match offers.is_empty() {
            true => Vec::new(),
            false => service.messages().open_offers(&frame.visitor).await?,
        };
        Ok(Self { offers, messages })
    }

    pub fn cards<'a>(
        &'a self,
        frame: &'a GameFrame,
        place: OfferPlace,
        rejected: Option<&'a Rejected>,
    ) -> impl Iterator<Item = OfferCard<'a>> {
        self.offers.iter().map(move |offer| {
            let message = self.messages.iter().find(|it| it.carries(&offer.code));
            OfferCard {
                frame,
                offer,
                message,
                place,
                rejected,
            }
        })
    }
}

#[derive(Template)]
#[template(path = "game/offer.html")]
pub struct OfferCard<'a> {
    pub frame: &'a GameFrame,
    pub offer: &'a Offer,
    /// The offer as its conversation has it, for one of its parties.
    pub message: Option<&'a Message>,
    pub place: OfferPlace,
    pub rejected: Option<&'a Rejected>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OfferPlace {
    GamePage,
    /// The same, among many: it waits to be opened.
    Folded,
    Conversation,
}

impl HtmlSafe for OfferCard<'_> {}

impl<'a> OfferCard<'a> {
    pub fn awaits_me(&self) -> bool {
        self.me().is_some_and(|me| self.offer.awaits(me))
    }

    pub fn shows_refusal(&self) -> bool {
        let mut forms = self.forms().into_iter().chain(self.reasoned_refusal());
        forms.any(|form| form.rejection().is_some())
    }

    /// The visitor's seat, while it can give orders.
    fn me(&self) -> Option<Seat> {
        self.frame.game.seat.filter(|_| self.frame.can_order())
    }

    fn is_folded(&self) -> bool {
        self.place == OfferPlace::Folded && !self.shows_refusal()
    }

    fn counters(&self) -> bool {
        !self.replaces().is_empty()
    }

    fn replaces(&self) -> &[Term] {
        let about = self.message.and_then(|it| it.offer.as_ref());
        about.map_or(&[], |it| &it.record.replaces)
    }

    fn terms(&self) -> Vec<Prose> {
        compared(&self.offer.deal.terms, self.replaces())
    }

    fn note(&self) -> Option<String> {
        self.message
            .filter(|it| !it.body.is_empty())
            .map(|it| letter::html(&it.body))
    }

    fn undecided(&self) -> Seats {
        self.offer
            .deal
            .parties
            .iter()
            .filter(|&seat| self.offer.awaits(seat))
            .collect()
    }

    /// The way to its conversation, from anywhere else.
    fn conversation(&self) -> Option<String> {
        let message = self
            .message
            .filter(|_| self.place != OfferPlace::Conversation)?;
        Some(format!(
            "{}#m-{}",
            self.frame.conversation_url(message.audience, &[]),
            message.id
        ))
    }

    fn forms(&self) -> Vec<AnswerForm<'a>> {
        let verbs: &[&str] = match self.me() {
            Some(me) if self.offer.proposer == me => &["Withdraw"],
            Some(me) if self.offer.awaits(me) => &["Accept", "Decline"],
            Some(me) if self.offer.deal.parties.contains(me) => &["Decline"],
            _ => &[],
        };
        let answer = |verb: &&str| {
            Answer::new(
                *verb,
                format!("{} {}", verb.to_lowercase(), self.offer.code),
            )
        };
        verbs
            .iter()
            .map(|verb| self.form(answer(verb), *verb == "Accept"))
            .collect()
    }

    fn reasoned_refusal(&self) -> Option<AnswerForm<'a>> {
        let reason = FieldKind::Text {
            max_chars: MAX_NOTE_CHARS,
        };
        let answer = Answer::new(
            "Send the refusal",
            format!("decline {}\nnote {{reason}}", self.offer.code),
        );
        self.awaits_me()
            .then(|| self.form(answer.field("reason", "Your reason", reason), false))
    }

    fn form(&self, answer: Answer, primary: bool) -> AnswerForm<'a> {
        let (roster, play) = (self.frame.roster(), self.frame.game.play.as_ref());
        let mut hidden = vec![("key", fresh_key())];
        hidden.extend(play.map(|play| ("prompt", play.deal_prompt.clone())));
        if self.place == OfferPlace::Conversation {
            let others = self
                .frame
                .others_in(Audience::Only(self.offer.deal.parties));
            hidden.extend(others.iter().map(|seat| ("to", roster.id(seat).to_owned())));
        }
        AnswerForm {
            roster,
            id: form_id("offer", &answer),
            action: self.frame.action("/orders"),
            hidden,
            answer,
            primary,
            room: FormSize::Ample,
            draft: None,
            rejected: self.rejected,
        }
    }
}
