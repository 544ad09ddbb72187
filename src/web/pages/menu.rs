//! One prompt's answers, laid out: loose ones, folding sections, and the answer that finishes.

use askama::Template;
use askama::filters::HtmlSafe;

use super::frame::Frame;
use super::parts::{AnswerForm, Grid, PageQuery, Room, figure_in, is_blank};
use crate::engine::{Answer, Column, Digest, Need, Prompt, Prose, Table};

#[derive(Template)]
#[template(path = "game/menu.html")]
pub struct Menu<'a> {
    loose: Vec<AnswerForm<'a>>,
    folds: Vec<Fold<'a>>,
    /// Among folds, the answer that ends the question keeps in sight.
    finish: Option<AnswerForm<'a>>,
}

impl HtmlSafe for Menu<'_> {}

/// The answers under one heading.
struct Fold<'a> {
    id: String,
    heading: String,
    open: bool,
    /// Those with facts.
    grid: Option<Grid<'a>>,
    forms: Vec<AnswerForm<'a>>,
}

impl<'a> Menu<'a> {
    pub fn new(
        frame: &'a Frame,
        page_query: &PageQuery,
        prompt: &Prompt,
        mut forms: Vec<AnswerForm<'a>>,
    ) -> Self {
        let mut headings: Vec<&String> = Vec::new();
        let finishes = |answer: &Answer| prompt.default.lines().last() == Some(&answer.pattern);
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
            folds.push(Fold::new(frame, page_query, heading, under.collect()));
        }
        if !folds.iter().any(|fold| fold.open) {
            let alone = folds.len() == 1;
            if let Some(chief) = folds.iter_mut().find(|fold| alone || fold.grid.is_some()) {
                chief.open = true;
            }
        }
        for form in forms.iter_mut() {
            form.hidden.push(("outlook", page_query.query()));
        }
        let buttons = forms.iter_mut().filter(|it| it.answer.fields.is_empty());
        for form in buttons
            .filter(|_| !folds.is_empty() || prompt.need == Need::Owed)
            .chain(&mut finish)
        {
            form.room = Room::Closing;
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

impl<'a> Fold<'a> {
    fn new(
        frame: &'a Frame,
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
                    room: Room::Cell,
                    ..form
                },
                &page_query,
                &at,
            );
            (at, form)
        };
        let grid = (!rows.is_empty()).then(|| Grid {
            cast: frame.cast(),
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
        .extend([("outlook", page_query.query()), ("at", at.to_owned())]);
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
