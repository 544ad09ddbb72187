//! One of an editor's fields as a control.

use askama::Template;
use askama::filters::HtmlSafe;

use super::edit::cell;
use crate::engine::editor::{Draft, Field, Kind};

#[derive(Template)]
#[template(path = "library/control.html")]
pub struct Control<'a> {
    pub field: &'a Field,
    name: String,
    value: String,
    /// For a control in a table, which has no label beside it.
    pub label: Option<String>,
    choices: Vec<(String, String)>,
}

impl HtmlSafe for Control<'_> {}

impl<'a> Control<'a> {
    pub fn row(fields: &'a [Field], row: usize, values: &[String], draft: &Draft) -> Vec<Self> {
        let control = |(column, field): (usize, &'a Field)| {
            let value = values.get(column).cloned().unwrap_or_default();
            let mut choices = field.choices.clone();
            if field.kind == Kind::Seat {
                let seats = draft.text_at("seats").unwrap_or_default();
                choices.extend(seats.split(", ").map(|id| (id.to_owned(), id.to_owned())));
            }
            let mut control = Self {
                field,
                name: cell(row, column),
                value,
                label: None,
                choices,
            };
            // What the file has stays on offer, so that saving the form does not lose it.
            for pick in control
                .picks()
                .into_iter()
                .filter(|_| !field.choices.is_empty() || field.kind == Kind::Seat)
            {
                if !pick.is_empty() && control.choices.iter().all(|(value, _)| *value != pick) {
                    control.choices.push((pick.clone(), pick));
                }
            }
            control
        };
        fields.iter().enumerate().map(control).collect()
    }

    /// What each of its lists shows.
    fn picks(&self) -> Vec<String> {
        let Some(most) = self.field.picks else {
            return vec![self.value.clone()];
        };
        let mut picks = Vec::from_iter(self.value.split(',').map(|it| it.trim().to_owned()));
        picks.resize(most, String::new());
        picks
    }
}
