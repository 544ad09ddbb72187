//! The deal builder's steps.
//!
//! Each is a POST, though only the last changes anything: a draft is a secret, and addresses end
//! up in proxies' logs.

use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::draft::DealDraft;
use super::failure::{FormError, PageResult, show, show_as};
use super::frame::{GameFrame, Section};
use super::parts::{FormFields, Rejected};
use crate::engine::{Audience, Deals, Offer, Refusal, Seat, Seats};
use crate::service::{Error, Orders, PlayState, Result, Seated, Service, limits};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/deal", get(begin).post(step))
}

async fn begin(
    State(service): State<Service>,
    seated: Seated,
    Query(query): Query<FormFields>,
) -> PageResult {
    let frame = GameFrame::load(&service, seated.visitor().clone(), Section::Deal).await?;
    let (builder, me) = (DealBuilder::of(&frame, seated.seat())?, seated.seat());
    let draft = if let Some(code) = query.get("counter") {
        let gone = || Error::Stale("That offer is no longer open.".to_owned());
        DealDraft::countering(&builder.offer(code).ok_or_else(gone)?, me)
    } else if let Some(id) = query.get("from") {
        let earlier = service.messages().get(&frame.visitor, id).await?.offer;
        DealDraft::repeating(&earlier.ok_or(Error::NotFound("offer"))?.record, me)
    } else {
        let other = frame
            .roster()
            .find(query.text("with"))
            .filter(|&it| it != me);
        DealDraft {
            pair: other.map(|other| (me, other)),
            ..DealDraft::default()
        }
    };
    let mut page = builder.page(&draft, None);
    page.resume = draft == DealDraft::default();
    show(&page)
}

async fn step(
    State(service): State<Service>,
    seated: Seated,
    Form(fields): Form<FormFields>,
) -> PageResult {
    let frame = GameFrame::load(&service, seated.visitor().clone(), Section::Deal).await?;
    let builder = DealBuilder::of(&frame, seated.seat())?;
    let mut draft = DealDraft::read(frame.roster(), &fields);
    limits::ORDERS.text(&draft.text())?;
    let edited = builder
        .set_amounts(&mut draft, &fields)
        .and_then(|()| builder.edit(&mut draft, &fields));
    builder.drop_unrelated_counter(&mut draft);
    let text = match fields.text("send") {
        "" => None,
        "ask" => Some(draft.enquiry()),
        _ => Some(draft.orders()),
    };
    let outcome = match (edited, text) {
        (Ok(()), Some(text)) => {
            let prompt = Some(fields.text("prompt").to_owned());
            let orders = Orders {
                text,
                prompt,
                idempotency_key: fields.idempotency_key(),
            };
            match service.give_orders(&seated, &orders).await {
                Ok(_) => return Ok(Redirect::to(&builder.conversation(&draft)).into_response()),
                Err(error) => Err(error),
            }
        }
        (edited, _) => edited,
    };
    // An offer that has gone can no longer be declined.
    draft.counter.take_if(|code| builder.offer(code).is_none());
    match outcome {
        Ok(()) => show(&builder.page(&draft, None)),
        Err(error) => {
            let FormError { status, refusal } = error.try_into()?;
            // The draft has no lines that its writer could count.
            let refusal = Refusal {
                line: None,
                ..refusal
            };
            let rejected = Rejected { fields, refusal };
            show_as(status, &builder.page(&draft, Some(&rejected)))
        }
    }
}

/// One seat's place at the bargaining table.
#[derive(Clone, Copy)]
pub struct DealBuilder<'a> {
    pub frame: &'a GameFrame,
    pub play: &'a PlayState,
    pub deals: &'a dyn Deals,
    pub me: Seat,
}

impl<'a> DealBuilder<'a> {
    fn of(frame: &'a GameFrame, me: Seat) -> Result<Self> {
        let table = frame.game.play.as_ref().zip(frame.deals());
        let (play, deals) = table.ok_or_else(|| Error::refused("No deals can be made here now"))?;
        Ok(Self {
            frame,
            play,
            deals,
            me,
        })
    }

    pub fn offer(self, code: &str) -> Option<Offer> {
        self.deals
            .offers()
            .into_iter()
            .find(|offer| offer.code == code)
    }

    fn parties(self, draft: &DealDraft) -> Option<Seats> {
        let deal = self.deals.preview(&draft.text()).ok();
        deal.filter(|_| !draft.terms.is_empty())
            .map(|deal| deal.parties)
    }

    /// A draft counters an offer only while it is addressed to that offer's proposer.
    fn drop_unrelated_counter(self, draft: &mut DealDraft) {
        let pair = draft.pair.filter(|_| draft.terms.is_empty());
        let addressed = self
            .parties(draft)
            .or(pair.map(|(one, other)| Seats::one(one).with(other)));
        let is_unrelated = |offer: Offer| addressed.is_some_and(|it| !it.contains(offer.proposer));
        draft
            .counter
            .take_if(|code| self.offer(code).is_some_and(is_unrelated));
    }

    /// Where a draft that has been sent shows, with any answer that a bot has given.
    fn conversation(self, draft: &DealDraft) -> String {
        match self.parties(draft).filter(|parties| parties.len() > 1) {
            Some(parties) => self.frame.conversation_url(Audience::Only(parties), &[]) + "#latest",
            None => self.frame.url(""),
        }
    }

    /// Takes in the numbers beside the terms, unless one of them could not stand there.
    fn set_amounts(self, draft: &mut DealDraft, form: &FormFields) -> Result<()> {
        let changed = draft.with_amounts(form);
        match self.deals.read(&changed.text()) {
            Ok(_) => *draft = changed,
            Err(_) if changed == *draft || form.get("discard").or(form.get("drop")).is_some() => {}
            Err(refusal) => return Err(refusal.into()),
        }
        Ok(())
    }

    /// Discards the draft, or removes or adds the term that a form names.
    /// A term that the rules refuse is not added.
    fn edit(self, draft: &mut DealDraft, form: &FormFields) -> Result<()> {
        if form.get("discard").is_some() {
            *draft = DealDraft::default();
        } else if let Ok(index) = form.text("drop").parse::<usize>()
            && index < draft.terms.len()
        {
            draft.terms.remove(index);
        } else if form.get("pattern").is_some() {
            let mut longer = draft.clone();
            longer.terms.push(form.filled_pattern());
            self.deals.preview(&limits::ORDERS.text(&longer.text())?)?;
            *draft = longer;
        }
        // One choice can add two terms, and each must have a line of its own.
        if let Ok(terms) = self.deals.read(&draft.text()) {
            draft.terms = terms.into_iter().map(|term| term.text).collect();
        }
        Ok(())
    }
}
