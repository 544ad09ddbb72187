//! A file that is being changed.

use std::collections::BTreeSet;
use std::fmt;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::engine::{Digest, FileError, FileText, Refusal};

pub struct Draft(DocumentMut);

impl Draft {
    pub fn read(text: &FileText) -> Result<Self, FileError> {
        // For its message, which has the line.
        text.parse::<toml::Table>()?;
        text.as_str()
            .parse()
            .map(Self)
            .map_err(|error| FileError::new(error.to_string()))
    }

    /// Only a pack has a title.
    pub fn retitle(&mut self, title: &str) {
        if self.0.contains_key("title") {
            put(self.0.as_table_mut(), "title", Some(title.into()));
        }
    }

    /// A value as a form shows it.
    pub fn text_at(&self, path: &str) -> Option<String> {
        self.get(path)?.as_value().map(text_of)
    }

    pub(super) fn get(&self, path: &str) -> Option<&Item> {
        keys(path).try_fold(self.0.as_item(), |item, key| match key.parse::<usize>() {
            Ok(index) if !item.is_table_like() => item.get(index),
            _ => item.get(key),
        })
    }

    /// The table at `path`, which is made if it is not there.
    pub(super) fn table(&mut self, path: &str) -> Result<&mut dyn TableLike, Refusal> {
        let mut table: &mut dyn TableLike = self.0.as_table_mut();
        for key in keys(path) {
            table = subtable(table, key)?;
        }
        Ok(table)
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

fn keys(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|key| !key.is_empty())
}

pub(super) fn subtable<'a>(
    table: &'a mut dyn TableLike,
    key: &str,
) -> Result<&'a mut dyn TableLike, Refusal> {
    if !table.contains_key(key) {
        let mut empty = Table::new();
        empty.set_implicit(true);
        table.insert(key, Item::Table(empty));
    }
    table
        .get_mut(key)
        .and_then(Item::as_table_like_mut)
        .ok_or_else(|| misshapen(key))
}

pub(super) fn misshapen(key: &str) -> Refusal {
    Refusal::new(format!(
        "In the file, “{key}” is not of the shape that this form needs"
    ))
    .hint("Mend it under “Text”.")
}

/// Sets or removes a key. A comment beside it stays.
pub(super) fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(mut new)) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        (None, Some(new)) => drop(table.insert(key, Item::Value(new))),
        (_, None) => drop(table.remove(key)),
    }
}

/// The hashes of the pictures that a file names, even if the rest of it cannot be read.
pub fn pictures_in(text: &str) -> Vec<Digest> {
    let quoted = text.split(['"', '\'']).filter(|it| it.len() == 64);
    let hashes: BTreeSet<[u8; 32]> = quoted
        .filter_map(|it| hex::FromHex::from_hex(it).ok())
        .collect();
    hashes.into_iter().map(Digest).collect()
}

pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().clone(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(flag) => flag.value().to_string(),
        Value::Datetime(time) => time.value().to_string(),
        Value::Array(items) => Vec::from_iter(items.iter().map(text_of)).join(", "),
        // A pack's seat may be described, and is then known by its id.
        Value::InlineTable(table) => table.get("id").map(text_of).unwrap_or_default(),
    }
}
