//! One of an editor's forms, with what was typed into it and any fault that lies there.

use askama::Template;
use askama::filters::HtmlSafe;

use super::control::Control;
use super::edit::records;
use crate::engine::editor::{Field, Form, Kind, Record, Rows};
use crate::service::{Item, seen};
use crate::web::pages::failure::ShownForm;
use crate::web::pages::parts::FormTable;

/// For new rows, at the end of a list.
const BLANK_ROWS: usize = 3;

#[derive(Template)]
#[template(path = "library/form.html")]
pub struct FiguresForm<'a> {
    item: &'a Item,
    action: &'a str,
    pub table: FormTable,
    seen: String,
    shown: &'a ShownForm,
}

impl HtmlSafe for FiguresForm<'_> {}

impl<'a> FiguresForm<'a> {
    pub fn new(item: &'a Item, form: &'static Form, action: &'a str, shown: &'a ShownForm) -> Self {
        let table = FormTable::new(form, &item.draft);
        Self {
            seen: seen(&table.records),
            table,
            item,
            action,
            shown,
        }
    }

    pub fn form(&self) -> &'static Form {
        self.table.form
    }

    pub fn needs_attention(&self) -> bool {
        self.was_sent() || self.is_saved() || self.has_fault()
    }

    pub fn has_fault(&self) -> bool {
        self.own_fault().is_some() || self.faulty_part().is_some()
    }

    /// The label of the field, or the title of the row, in which the item's fault lies.
    pub fn faulty_part(&self) -> Option<String> {
        let is_faulty = |name| self.fault_at(name).is_some();
        if self.form().rows == Rows::One {
            let field = self.form().fields.iter().find(|it| is_faulty(&it.key))?;
            return Some(field.label.clone());
        }
        let row = self.table.records.iter().find(|it| is_faulty(&it.name))?;
        Some(format!(
            "{}, {}",
            self.form().title,
            self.table.row_title(row)
        ))
    }

    fn was_sent(&self) -> bool {
        self.shown.refusal.is_some() && self.shown.typed.has("form", &self.form().id)
    }

    fn is_saved(&self) -> bool {
        self.shown.typed.has("saved", &self.form().id)
    }

    fn refusal_of(&self, act: &str) -> Option<&String> {
        self.shown.refusal_of(act).filter(|_| self.was_sent())
    }

    fn rows(&self) -> Vec<(Record, Vec<Control<'static>>)> {
        let mut rows = self.table.records.clone();
        if self.refusal_of("save").is_some() {
            rows = records(&self.shown.typed);
        } else if self.form().rows == Rows::Listed {
            rows.extend((rows.len()..rows.len() + BLANK_ROWS).map(|index| Record {
                name: index.to_string(),
                values: Vec::new(),
            }));
        }
        let row = |(row, record): (usize, Record)| {
            let mut controls =
                Control::row(&self.form().fields, row, &record.values, &self.item.draft);
            for control in controls
                .iter_mut()
                .filter(|_| self.form().rows != Rows::One)
            {
                control.label = Some(format!(
                    "{}: {}",
                    self.table.row_title(&record),
                    control.field.label
                ));
            }
            (record, controls)
        };
        rows.into_iter().enumerate().map(row).collect()
    }

    /// In a row, or in a field of a form with one row.
    fn fault_at(&self, name: &str) -> Option<String> {
        let fault = self.item.rules.as_ref().err()?;
        fault
            .is_at(&self.form().path_of(name))
            .then(|| fault.to_string())
    }

    /// One that is about the whole table.
    fn own_fault(&self) -> Option<String> {
        let fault = self.item.rules.as_ref().err()?;
        fault
            .is_exactly_at(&self.form().path)
            .then(|| fault.to_string())
    }

    fn pictures(&self) -> Vec<&'static Field> {
        self.form()
            .fields
            .iter()
            .filter(|it| it.kind == Kind::Picture)
            .collect()
    }
}
