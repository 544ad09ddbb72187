//! One of an editor's forms with its rows, for reading. The editor's own page builds on it.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::editor::{Draft, Form, Record, Rows};

#[derive(Template)]
#[template(path = "parts/form_table.html")]
pub struct FormTable {
    pub form: &'static Form,
    pub records: Vec<Record>,
}

impl HtmlSafe for FormTable {}

impl FormTable {
    pub fn new(form: &'static Form, draft: &Draft) -> Self {
        Self {
            form,
            records: draft.records(form),
        }
    }

    fn is_blank(&self) -> bool {
        self.records.iter().all(Record::is_blank)
    }

    pub fn row_title(&self, record: &Record) -> String {
        match record.name.parse::<usize>() {
            Ok(index) if self.form.rows == Rows::Listed => index.saturating_add(1).to_string(),
            _ => crate::prose![record.name.replace(['-', '_'], " ")]
                .capitalised()
                .to_string(),
        }
    }
}
