//! A prompt with many small forms, each collapsed under its name, and the outcome of the last one used.

use askama::Template;
use askama::filters::HtmlSafe;

use super::parts::{AnswerForm, Roster};
use crate::engine::Event;

#[derive(Template)]
#[template(path = "game/accordion.html")]
pub struct Accordion<'a> {
    /// Each heading, with the forms under it.
    groups: Vec<(Option<String>, Vec<AnswerForm<'a>>)>,
    /// A form that has its prompt to itself needs no fold.
    alone: bool,
    outcome: Option<OrderOutcome<'a>>,
}

/// The events of the visitor's last order.
#[derive(Clone, Copy, Template)]
#[template(path = "game/outcome.html")]
pub struct OrderOutcome<'a> {
    pub roster: Roster<'a>,
    /// The id of the form that gave it.
    pub form: &'a str,
    pub events: &'a [Event],
}

impl HtmlSafe for Accordion<'_> {}
impl HtmlSafe for OrderOutcome<'_> {}

impl<'a> Accordion<'a> {
    pub fn new(forms: Vec<AnswerForm<'a>>, outcome: Option<OrderOutcome<'a>>) -> Self {
        let alone = forms.len() == 1;
        let mut groups: Vec<(_, Vec<_>)> = Vec::new();
        for form in forms {
            match groups.iter_mut().find(|(it, _)| *it == form.answer.group) {
                Some((_, forms)) => forms.push(form),
                None => groups.push((form.answer.group.clone(), vec![form])),
            }
        }
        groups.sort_by_key(|(heading, _)| heading.is_some());
        Self {
            groups,
            alone,
            outcome,
        }
    }

    fn outcome_of(&self, form: &AnswerForm) -> Option<OrderOutcome<'a>> {
        self.outcome.filter(|it| it.form == form.id)
    }
}
