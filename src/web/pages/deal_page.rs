//! The deal builder's page: whom to deal with, the terms that could be added, and the draft.

use std::iter::repeat;

use askama::Template;

use super::deal::DealBuilder;
use super::draft::{self, DealDraft};
use super::frame::GameFrame;
use super::parts::{AnswerForm, FormSize, MapFigure, Rejected, form_id};
use crate::engine::offers::{MAX_NOTE_CHARS, amount_in, compared};
use crate::engine::{Answer, Deal, Panel, Prose, Refusal, Seat, Seats};
use crate::prose;
use crate::service::PlayState;

#[derive(Template)]
#[template(path = "game/deal.html")]
pub struct DealPage<'a> {
    frame: &'a GameFrame,
    play: &'a PlayState,
    me: Seat,
    draft: &'a DealDraft,
    /// Why no offer can be made now.
    closed: Option<Refusal>,
    preview: Option<Result<Deal, Refusal>>,
    /// The terms in words.
    lines: Vec<Prose>,
    /// The proposer of the offer that the draft counters.
    countered: Option<Seat>,
    lists: Vec<PickList<'a>>,
    rejected: Option<&'a Rejected>,
    /// Whether the script may bring back a draft that was left unsent.
    pub resume: bool,
    panels: Vec<Panel>,
}

/// The terms of one kind that could be added, each under its label.
struct PickList<'a> {
    id: &'static str,
    heading: Prose,
    forms: Vec<(String, AnswerForm<'a>)>,
}

impl<'a> DealBuilder<'a> {
    pub fn page(self, draft: &'a DealDraft, rejected: Option<&'a Rejected>) -> DealPage<'a> {
        let mut panels = self.play.view.panels();
        panels.retain(|panel| !panel.folded);
        let countered = draft.counter.as_deref().and_then(|code| self.offer(code));
        let replaces = countered
            .as_ref()
            .map_or(&[][..], |offer| &offer.deal.terms);
        DealPage {
            lines: match self.deals.read(&draft.text()) {
                Ok(terms) => compared(&terms, replaces),
                // Only a forged form has terms that cannot be read.
                Err(_) => draft.terms.iter().map(Prose::from).collect(),
            },
            countered: countered.as_ref().map(|offer| offer.proposer),
            frame: self.frame,
            play: self.play,
            me: self.me,
            closed: self.frame.why_no_orders().or(self.deals.open().err()),
            preview: (!draft.terms.is_empty()).then(|| self.deals.preview(&draft.text())),
            lists: self.lists(draft, rejected),
            resume: false,
            draft,
            rejected,
            panels,
        }
    }

    fn lists(self, draft: &DealDraft, rejected: Option<&'a Rejected>) -> Vec<PickList<'a>> {
        let Some((one, other)) = draft.pair else {
            return Vec::new();
        };
        let (roster, text) = (self.frame.roster(), draft.text());
        let form = |id, answer: Answer| AnswerForm {
            roster,
            id: form_id(id, &answer),
            action: self.frame.action("/deal"),
            hidden: draft.fields(roster),
            answer: Answer {
                label: "Add".to_owned(),
                ..answer
            },
            primary: false,
            room: FormSize::Compact,
            draft: None,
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
            false => prose!["From ", roster.names(Seats::one(seat))],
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

impl DealPage<'_> {
    fn action(&self) -> String {
        self.frame.action("/deal")
    }

    fn map(&self) -> Option<MapFigure> {
        MapFigure::of(&self.frame.game, &*self.play.view, "")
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

    /// The hidden fields that carry the draft, but for those that the form sets itself.
    fn state(&self, except: &str) -> Vec<(&'static str, String)> {
        let mut fields = self.draft.fields(self.frame.roster());
        fields.retain(|(name, _)| !except.split(' ').any(|it| it == *name));
        fields
    }

    fn shows(&self, one: Seat, other: Seat) -> bool {
        self.draft.pair == Some((one, other))
    }

    fn between_others(&self) -> bool {
        self.draft.pair.is_some_and(|(one, _)| one != self.me)
    }

    /// Each term in words with its number, and how it differs from any offer that is countered.
    /// Those that a counter drops come last, with no number.
    fn terms(&self) -> Vec<(Prose, Option<i32>)> {
        let amounts = self
            .draft
            .terms
            .iter()
            .map(|term| amount_in(term))
            .chain(repeat(None));
        self.lines.iter().cloned().zip(amounts).collect()
    }

    /// What is wrong with the draft as a whole. A term's own form shows what is wrong with it.
    fn refusal(&self) -> Option<&Refusal> {
        let mut forms = self.lists.iter().flat_map(|list| &list.forms);
        let shown = forms.any(|(_, form)| form.rejection().is_some());
        let rejected = self.rejected.filter(|_| !shown).map(|it| &it.refusal);
        rejected.or(self.preview.as_ref().and_then(|it| it.as_ref().err()))
    }
}
