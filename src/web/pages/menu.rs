//! The layout of one prompt's answers: ungrouped ones, collapsible sections, and the one that finishes.

use askama::Template;
use askama::filters::HtmlSafe;

use super::frame::GameFrame;
use super::parts::{AnswerForm, FormSize, Grid, PageQuery, figure_in, is_blank};
use crate::engine::{Answer, Column, Digest, Need, Prompt, Prose, Table};

#[derive(Template)]
#[template(path = "game/menu.html")]
pub struct AnswerMenu<'a> {
    loose: Vec<AnswerForm<'a>>,
    folds: Vec<MenuSection<'a>>,
    /// Among folds, the answer that ends the question keeps in sight.
    finish: Option<AnswerForm<'a>>,
}

impl HtmlSafe for AnswerMenu<'_> {}

/// The answers under one heading.
struct MenuSection<'a> {
    id: String,
    heading: String,
    open: bool,
    /// Those with facts.
    grid: Option<Grid<'a>>,
    forms: Vec<AnswerForm<'a>>,
}

impl<'a> AnswerMenu<'a> {
    pub fn new(
        frame: &'a GameFrame,
        page_query: &PageQuery,
        prompt: &Prompt,
        mut forms: Vec<AnswerForm<'a>>,
    ) -> Self {
        let mut headings: Vec<&String> = Vec::new();
        // One with a diagram stays beside those that it is compared with.
        let finishes = |answer: &Answer| {
            prompt.default.lines().last() == Some(&answer.pattern) && answer.diagram.is_none()
        };
        for answer in prompt.answers.iter().filter(|answer| !finishes(answer)) {
            headings.extend(answer.group.as_ref().filter(|it| !headings.contains(it)));
        }
        let finish = forms
            .iter()
            .position(|form| !headings.is_empty() && finishes(&form.answer));
        let mut finish = finish.map(|at| forms.remove(at));
        let mut folds = Vec::new();
        for heading in headings {
            let under = forms.extract_if(.., |form| form.answer.group.as_ref() == Some(heading));
            folds.push(MenuSection::new(
                frame,
                page_query,
                heading,
                under.collect(),
            ));
        }
        // A table that comes before all other folds is the most pressing, and never closes.
        let (alone, chosen) = (folds.len() == 1, folds.iter().any(|fold| fold.open));
        if let Some(chief) = folds
            .iter()
            .position(|fold| alone || fold.grid.is_some() || fold.key().is_some())
        {
            folds[chief].open |= chief == 0 || !chosen;
        } else if let Some(first) = folds.first_mut() {
            // The fold that was open has gone, as an army's does when it marches.
            first.open |= !chosen && !page_query.get("open").is_empty();
        }
        for form in forms.iter_mut() {
            form.hidden.push(("page_query", page_query.query()));
        }
        let buttons = forms.iter_mut().filter(|it| it.answer.fields.is_empty());
        for form in buttons
            .filter(|_| !folds.is_empty() || prompt.need == Need::Owed)
            .chain(&mut finish)
        {
            form.room = FormSize::Closing;
        }
        Self {
            loose: forms,
            folds,
            finish: finish.map(|form| leading_back(form, page_query, "")),
        }
    }

    /// Whether help that came after it would be out of sight.
    pub fn is_long(&self) -> bool {
        !self.folds.is_empty()
    }
}

impl<'a> MenuSection<'a> {
    /// What the letters in its answers' diagrams stand for.
    fn key(&self) -> Option<&str> {
        let mut diagrams = self
            .forms
            .iter()
            .filter_map(|it| it.answer.diagram.as_ref());
        diagrams.next().map(|diagram| diagram.key.as_str())
    }

    fn new(
        frame: &'a GameFrame,
        page_query: &PageQuery,
        heading: &str,
        forms: Vec<AnswerForm<'a>>,
    ) -> Self {
        // A heading may end in figures that change from line to line.
        let name = heading.split(['(', '·']).next().unwrap_or(heading).trim();
        let id = anchor("fold", &[name]);
        let open = page_query.get("open") == id || forms.iter().any(|it| it.rejection().is_some());
        let page_query = page_query.with("open", &id);
        let (rows, forms): (Vec<_>, Vec<_>) = forms
            .into_iter()
            .partition(|it| !it.answer.facts.is_empty());
        let row = |form: AnswerForm<'a>| {
            let at = anchor("row", &[name, &form.answer.pattern]);
            let form = leading_back(
                AnswerForm {
                    room: FormSize::Cell,
                    ..form
                },
                &page_query,
                &at,
            );
            (at, form)
        };
        let grid = (!rows.is_empty()).then(|| Grid {
            roster: frame.roster(),
            id: anchor("table", &[name]),
            title: heading.to_owned(),
            page: &frame.address,
            page_query: page_query.clone(),
            table: tabulate(&rows),
            forms: rows.into_iter().map(row).collect(),
        });
        let forms = forms
            .into_iter()
            .map(|form| leading_back(form, &page_query, &id));
        Self {
            forms: forms.collect(),
            heading: heading.to_owned(),
            id,
            open,
            grid,
        }
    }
}

fn anchor(kind: &str, names: &[&str]) -> String {
    format!("{kind}-{:.8}", Digest::of_json(&names).to_string())
}

/// Sending the form will lead back to the page as it is arranged, at the element `at`.
fn leading_back<'a>(mut form: AnswerForm<'a>, page_query: &PageQuery, at: &str) -> AnswerForm<'a> {
    form.hidden
        .extend([("page_query", page_query.query()), ("at", at.to_owned())]);
    form
}

/// The answers' facts, with a column for every title that any of them has.
fn tabulate(forms: &[AnswerForm]) -> Table {
    let facts = || forms.iter().flat_map(|form| &form.answer.facts);
    let mut titles = Vec::new();
    for (title, _) in facts() {
        if !titles.contains(title) {
            titles.push(*title);
        }
    }
    let column = |title: &&str| {
        let entries = facts().filter(|(other, entry)| other == title && !is_blank(entry));
        let (figures, words): (Vec<_>, Vec<_>) =
            entries.partition(|(_, entry)| figure_in(entry).is_some());
        Column {
            title: (*title).to_owned(),
            numeric: figures.len() > words.len(),
        }
    };
    let row = |form: &AnswerForm| {
        let entry = |title: &&str| form.answer.facts.iter().find(|(other, _)| other == title);
        let cell = |title| Prose::from(entry(title).map_or("", |(_, entry)| entry));
        titles.iter().map(cell).collect()
    };
    Table {
        columns: titles.iter().map(column).collect(),
        rows: forms.iter().map(row).collect(),
    }
}
