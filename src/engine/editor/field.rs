//! One key of a file as a form's field: its value as text, and typed text as its value.

use serde::Deserialize;
use toml_edit::{Array, TableLike, Value};

use super::draft::{put, text_of};
use crate::engine::{Refusal, is_printable};

/// More than any key of a scenario or a pack takes.
const MOST_CHARS: usize = 4000;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub key: String,
    pub label: String,
    #[serde(default)]
    pub kind: Kind,
    /// Whether it can be left empty, which takes the key out.
    #[serde(default)]
    pub optional: bool,
    /// If it is picked from a list: each value, with its label.
    #[serde(default)]
    pub choices: Vec<(String, String)>,
    /// How many can be picked, if more than one.
    pub picks: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Number,
    Numbers,
    Text,
    /// A list of texts, typed with commas between.
    Words,
    /// The id of one of a pack's seats.
    Seat,
    /// A list of them, typed with commas between.
    Seats,
    /// The hash of a picture, which is uploaded and not typed.
    Picture,
}

impl Field {
    pub(super) fn read(&self, table: Option<&dyn TableLike>) -> String {
        let value = table.and_then(|table| table.get(&self.key)?.as_value());
        value.map(text_of).unwrap_or_default()
    }

    /// A key whose text has not changed stays as it was written.
    pub(super) fn write(&self, table: &mut dyn TableLike, typed: &str) -> Result<(), Refusal> {
        let value = self.value(typed)?;
        if value.as_ref().map(text_of).unwrap_or_default() != self.read(Some(table))
            || !table.contains_key(&self.key)
        {
            put(table, &self.key, value);
        }
        Ok(())
    }

    fn value(&self, typed: &str) -> Result<Option<Value>, Refusal> {
        let refuse = |cause: &str| Refusal::new(format!("“{}” {cause}", self.label));
        if typed.chars().count() > MOST_CHARS {
            return Err(refuse(&format!("can have at most {MOST_CHARS} characters")));
        }
        let typed = tidy(typed);
        let number = |text: &str| {
            let number = text.replace(['−', '–'], "-").parse::<i64>();
            number.map_err(|_| {
                refuse(&format!(
                    "takes only whole numbers, and “{text:.20}” is not one"
                ))
            })
        };
        let items = |marks: &'static [char]| {
            typed
                .split(marks)
                .map(str::trim)
                .filter(|it| !it.is_empty())
        };
        Ok(Some(match self.kind {
            _ if self.optional && items(&[',']).next().is_none() => return Ok(None),
            Kind::Numbers => items(&[',', ';', ' '])
                .map(number)
                .collect::<Result<Array, _>>()?
                .into(),
            _ if typed.is_empty() => return Err(refuse("cannot be empty")),
            Kind::Number => number(&typed)?.into(),
            Kind::Words | Kind::Seats => items(&[',', ';']).collect::<Array>().into(),
            Kind::Text | Kind::Seat | Kind::Picture => typed.as_str().into(),
        }))
    }
}

/// On one line, with single spaces.
pub(super) fn tidy(typed: &str) -> String {
    let printable: String = typed
        .chars()
        .filter(|&c| is_printable(c) || c == '\r')
        .collect();
    Vec::from_iter(printable.split_whitespace()).join(" ")
}
