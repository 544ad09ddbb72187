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
use crate::engine::{Deals, Seat};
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
    let dashboard = DealBuilder::of(&frame, seated.seat())?;
    let draft = match query.get("counter") {
        Some(code) => dashboard.counter_to(code)?,
        None => DealDraft::default(),
    };
    let mut page = dashboard.page(&draft, None);
    page.resume = draft.counter.is_none();
    show(&page)
}

async fn step(
    State(service): State<Service>,
    seated: Seated,
    Form(fields): Form<FormFields>,
) -> PageResult {
    let frame = GameFrame::load(&service, seated.visitor().clone(), Section::Deal).await?;
    let mut draft = DealDraft::read(frame.roster(), &fields);
    limits::ORDERS.text(&draft.text())?;

    let outcome = if fields.get("send").is_some() {
        let orders = Orders {
            text: draft.orders(),
            prompt: Some(fields.text("prompt").to_owned()),
            idempotency_key: fields.idempotency_key(),
        };
        match service.give_orders(&seated, &orders).await {
            Ok(_) => return Ok(Redirect::to(&frame.url("")).into_response()),
            Err(error) => Err(error),
        }
    } else {
        DealBuilder::of(&frame, seated.seat())?.edit(&mut draft, &fields)
    };
    let dashboard = DealBuilder::of(&frame, seated.seat())?;
    // An offer that has gone can no longer be declined.
    draft
        .counter
        .take_if(|code| dashboard.counter_to(code).is_err());
    match outcome {
        Ok(()) => show(&dashboard.page(&draft, None)),
        Err(error) => {
            let FormError { status, refusal } = error.try_into()?;
            let rejected = Rejected { fields, refusal };
            show_as(status, &dashboard.page(&draft, Some(&rejected)))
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

    fn counter_to(self, code: &str) -> Result<DealDraft> {
        let offers = self.deals.offers();
        let offer = offers.iter().find(|offer| offer.code == code);
        let gone = || Error::Stale("That offer is no longer open.".to_owned());
        Ok(DealDraft::countering(offer.ok_or_else(gone)?, self.me))
    }

    /// Removes or adds the term that a form names. A term that the rules refuse is not added.
    fn edit(self, draft: &mut DealDraft, form: &FormFields) -> Result<()> {
        if let Ok(index) = form.text("remove").parse::<usize>()
            && index < draft.terms.len()
        {
            draft.terms.remove(index);
        } else if form.get("pattern").is_some() {
            let mut longer = draft.clone();
            longer.terms.push(form.filled_pattern());
            self.deals.preview(&limits::ORDERS.text(&longer.text())?)?;
            *draft = longer;
        }
        Ok(())
    }
}
