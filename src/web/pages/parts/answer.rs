//! One [`Answer`] as a form: its fields, its button and what follows from it.

use askama::Template;
use askama::filters::HtmlSafe;

use super::diagram::DiagramSvg;
use super::fields::name_of;
use super::{FormFields, Roster};
use crate::engine::{Answer, Choice, Digest, Field, FieldKind, Refusal};

/// More choices than this go into a drop-down list, and more numbers are typed.
const MOST_TILES: usize = 10;
const MOST_LISTED_NUMBERS: i64 = 40;
/// Nought is no likely answer among more numbers than this, as for a tracker's new value.
const MOST_NUMBERS_WITH_DEFAULT: i64 = 1_000_000;

/// A form that was sent and not taken, to be shown again as it was filled in.
pub struct Rejected {
    pub fields: FormFields,
    pub refusal: Refusal,
}

impl Rejected {
    /// Whether it was sent by the form with this id.
    pub fn came_from(&self, form: &str) -> bool {
        self.fields.text("form") == form
    }
}

/// Where a form stands, and so how much room it has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FormSize {
    Ample,
    /// Every choice is a drop-down list.
    Compact,
    /// The same, and numbers are typed: it is one of many in a table.
    Cell,
    /// A lone button that ends its question. It waits while another form is filled in and unsent.
    Closing,
}

#[derive(Template)]
#[template(path = "parts/answer.html")]
pub struct AnswerForm<'a> {
    pub roster: Roster<'a>,
    pub id: String,
    pub action: String,
    /// What the handler needs besides the answer.
    pub hidden: Vec<(&'static str, String)>,
    pub answer: Answer,
    pub primary: bool,
    pub room: FormSize,
    /// The name under which the script keeps its long text until it is sent.
    pub draft: Option<String>,
    /// The page's rejected form, which may be another one.
    pub rejected: Option<&'a Rejected>,
}

impl HtmlSafe for AnswerForm<'_> {}

impl AnswerForm<'_> {
    pub fn rejection(&self) -> Option<&Rejected> {
        self.rejected.filter(|it| it.came_from(&self.id))
    }

    /// Makes a stray click harmless: unless it shows a stored value, the chief field opens empty.
    pub fn left_to_choose(mut self) -> Self {
        let fields = &self.answer.fields;
        let is_choice = |field: &&Field| matches!(field.kind, FieldKind::Choice { .. });
        if let Some(highlight) = fields.iter().find(is_choice).or(fields.first()) {
            self.answer
                .current
                .entry(highlight.name.to_string())
                .or_default();
        }
        self
    }

    fn current(&self, field: &Field) -> Option<&str> {
        self.answer.current.get(&*field.name).map(String::as_str)
    }

    fn opens_empty(&self, field: &Field) -> bool {
        self.current(field) == Some("")
    }

    /// What was in a field when the form was rejected, or else its stored value.
    fn kept(&self, field: &Field) -> &str {
        match self.rejection() {
            Some(rejected) => rejected.fields.text(&name_of(field)),
            None => self.current(field).unwrap_or_default(),
        }
    }

    /// What a number's field holds: what is kept, or else nought if it may be.
    fn number(&self, field: &Field, min: &i64, max: &i64) -> String {
        let is_vast = max.saturating_sub(*min) > MOST_NUMBERS_WITH_DEFAULT;
        match self.kept(field) {
            "" if self.opens_empty(field) || is_vast => String::new(),
            "" if (min..=max).contains(&&0) => "0".to_owned(),
            "" if self.room == FormSize::Cell => min.to_string(),
            kept => kept.to_owned(),
        }
    }

    /// The label's first word, the words that in a table only repeat the row's name, and any
    /// closing brackets, which say whose order it is.
    fn verb(&self) -> (&str, &str, &str) {
        let label = &self.answer.label;
        let (verb, rest) = label.split_at(label.find(' ').unwrap_or(label.len()));
        let (row, whose) = rest.split_at(rest.rfind(" (").unwrap_or(rest.len()));
        (verb, row, whose)
    }

    /// A table sets the note under the row's name instead.
    fn note(&self) -> Option<&str> {
        self.answer
            .note
            .as_deref()
            .filter(|_| self.room != FormSize::Cell)
    }

    fn closes(&self) -> bool {
        self.room == FormSize::Closing
    }

    fn kept_from_now_on(&self) -> bool {
        self.rejection()
            .is_some_and(|it| it.fields.get("habit").is_some())
    }

    fn tiled(&self, choices: &[Choice]) -> bool {
        self.room == FormSize::Ample && choices.len() <= MOST_TILES
    }
}

/// An id that a form keeps from one showing to the next, however many others come and go.
pub fn form_id(group: &str, answer: &Answer) -> String {
    let digest = Digest::of_json(&(&answer.label, &answer.pattern));
    format!("{group}-{:.8}", digest.to_string())
}

pub(super) fn few_numbers(min: &i64, max: &i64) -> bool {
    max.saturating_sub(*min) < MOST_LISTED_NUMBERS
}
