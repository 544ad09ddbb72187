//! The deal builder.
//!
//! Each step is a POST, though only the last changes anything: a draft is a secret, and addresses
//! end up in proxies' logs.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::draft::{self, Draft};
use super::failure::{Page, Setback, show_as};
use super::frame::{Frame, Section};
use super::parts::{AnswerForm, Fields, Rejected, form_id};
use crate::engine::{Answer, Deal, Deals, Panel, Prose, Refusal, Seat, Seats};
use crate::office::{Error, Office, Orders, Play, Result, Seated, limits};
use crate::prose;
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/deal", get(begin).post(step))
}

async fn begin(State(office): State<Office>, seated: Seated, Query(query): Query<Fields>) -> Page {
    let frame = Frame::load(&office, seated.visitor().clone(), Section::Deal).await?;
    let desk = Desk::of(&frame, seated.seat())?;
    let draft = match query.get("counter") {
        Some(code) => desk.counter_to(code)?,
        None => Draft::default(),
    };
    let page = DealPage {
        resume: draft.counter.is_none(),
        ..desk.page(&draft, None)
    };
    show_as(StatusCode::OK, &page)
}

async fn step(State(office): State<Office>, seated: Seated, Form(fields): Form<Fields>) -> Page {
    let frame = Frame::load(&office, seated.visitor().clone(), Section::Deal).await?;
    let mut draft = Draft::read(frame.cast(), &fields);
    limits::ORDERS.text(&draft.text())?;

    let outcome = if fields.get("send").is_some() {
        let orders = Orders {
            text: draft.orders(),
            prompt: Some(fields.text("prompt").to_owned()),
            once: fields.once(),
        };
        match office.give_orders(&seated, &orders).await {
            Ok(_) => return Ok(Redirect::to(&frame.url("")).into_response()),
            Err(error) => Err(error),
        }
    } else {
        Desk::of(&frame, seated.seat())?.edit(&mut draft, &fields)
    };
    let desk = Desk::of(&frame, seated.seat())?;
    // An offer that has gone can no longer be declined.
    draft.counter.take_if(|code| desk.counter_to(code).is_err());
    match outcome {
        Ok(()) => show_as(StatusCode::OK, &desk.page(&draft, None)),
        Err(error) => {
            let Setback { status, refusal } = error.try_into()?;
            let rejected = Rejected { fields, refusal };
            show_as(status, &desk.page(&draft, Some(&rejected)))
        }
    }
}

/// One seat's place at the bargaining table.
#[derive(Clone, Copy)]
struct Desk<'a> {
    frame: &'a Frame,
    play: &'a Play,
    deals: &'a dyn Deals,
    me: Seat,
}

/// The terms of one kind that could be added, each under its label.
struct PickList<'a> {
    id: &'static str,
    heading: Prose,
    forms: Vec<(String, AnswerForm<'a>)>,
}

impl<'a> Desk<'a> {
    fn of(frame: &'a Frame, me: Seat) -> Result<Self> {
        let table = frame.game.play.as_ref().zip(frame.deals());
        let (play, deals) = table.ok_or_else(|| Error::refused("No deals can be made here now"))?;
        Ok(Self {
            frame,
            play,
            deals,
            me,
        })
    }

    fn counter_to(self, code: &str) -> Result<Draft> {
        let offers = self.deals.offers();
        let offer = offers.iter().find(|offer| offer.code == code);
        let gone = || Error::Stale("That offer is no longer open.".to_owned());
        Ok(Draft::countering(offer.ok_or_else(gone)?, self.me))
    }

    /// Removes or adds the term that a form names. A term that the rules refuse is not added.
    fn edit(self, draft: &mut Draft, form: &Fields) -> Result<()> {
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

    fn page(self, draft: &'a Draft, rejected: Option<&'a Rejected>) -> DealPage<'a> {
        let mut panels = self.play.view.panels();
        panels.retain(|panel| !panel.folded);
        DealPage {
            frame: self.frame,
            play: self.play,
            me: self.me,
            closed: self.deals.open().err(),
            preview: (!draft.terms.is_empty()).then(|| self.deals.preview(&draft.text())),
            lists: self.lists(draft, rejected),
            resume: false,
            draft,
            rejected,
            panels,
        }
    }

    fn lists(self, draft: &Draft, rejected: Option<&'a Rejected>) -> Vec<PickList<'a>> {
        let Some((one, other)) = draft.pair else {
            return Vec::new();
        };
        let (cast, text) = (self.frame.cast(), draft.text());
        let form = |id, answer: Answer| AnswerForm {
            cast,
            id: form_id(id, &answer),
            action: self.frame.action("/deal"),
            hidden: draft.fields(cast),
            answer: Answer {
                label: "Add".to_owned(),
                ..answer
            },
            primary: false,
            compact: true,
            rejected,
        };
        let list = |id, heading, answers: Vec<Answer>| {
            let forms = answers
                .into_iter()
                .map(|it| (it.label.clone(), form(id, it)));
            PickList {
                id,
                heading,
                forms: forms.collect(),
            }
        };
        let from = |seat| match seat == self.me {
            true => prose!["You give"],
            false => prose!["From ", cast.names(Seats::one(seat))],
        };
        vec![
            list("give", from(one), self.deals.gifts(&text, one, other)),
            list("take", from(other), self.deals.gifts(&text, other, one)),
            list(
                "pact",
                prose!["Together"],
                self.deals.pacts(&text, one, other),
            ),
        ]
    }
}

#[derive(Template)]
#[template(path = "game/deal.html")]
struct DealPage<'a> {
    frame: &'a Frame,
    play: &'a Play,
    me: Seat,
    draft: &'a Draft,
    /// Why no offer can be made now.
    closed: Option<Refusal>,
    preview: Option<std::result::Result<Deal, Refusal>>,
    lists: Vec<PickList<'a>>,
    rejected: Option<&'a Rejected>,
    /// Whether the script may bring back a draft that was left unsent.
    resume: bool,
    panels: Vec<Panel>,
}

impl DealPage<'_> {
    fn action(&self) -> String {
        self.frame.action("/deal")
    }

    fn draft_name(&self) -> String {
        self.frame.draft_name("deal")
    }

    fn other_pairs(&self) -> Vec<(Seat, Seat)> {
        let seats = self.frame.game.seats().iter().map(|info| info.seat);
        let others = seats.filter(|&seat| seat != self.me);
        let pairs = others
            .clone()
            .flat_map(|one| others.clone().map(move |other| (one, other)));
        pairs.filter(|(one, other)| one < other).collect()
    }

    /// The hidden fields that carry the draft, but for one that the form sets itself.
    fn state(&self, except: &str) -> Vec<(&'static str, String)> {
        let mut fields = self.draft.fields(self.frame.cast());
        fields.retain(|(name, _)| *name != except);
        fields
    }

    fn shows(&self, one: Seat, other: Seat) -> bool {
        self.draft.pair == Some((one, other))
    }

    fn between_others(&self) -> bool {
        self.draft.pair.is_some_and(|(one, _)| one != self.me)
    }

    /// The draft in words, or as order text while the rules refuse it.
    fn terms(&self) -> Vec<Prose> {
        match &self.preview {
            Some(Ok(deal)) if deal.terms.len() == self.draft.terms.len() => {
                deal.terms.iter().map(|term| term.prose.clone()).collect()
            }
            _ => self.draft.terms.iter().map(Prose::from).collect(),
        }
    }

    /// What is wrong with the draft as a whole. A term's own form shows what is wrong with it.
    fn refusal(&self) -> Option<&Refusal> {
        let mut forms = self.lists.iter().flat_map(|list| &list.forms);
        let shown = forms.any(|(_, form)| form.rejection().is_some());
        let rejected = self.rejected.filter(|_| !shown).map(|it| &it.refusal);
        rejected.or(self.preview.as_ref().and_then(|it| it.as_ref().err()))
    }
}
