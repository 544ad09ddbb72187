//! Reads a form's rows from a draft, and writes them back.

use serde::Serialize;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike};

use super::draft::{misshapen, put, subtable};
use super::{Draft, Editor, Form, Kind, Rows};
use crate::engine::{Digest, Refusal, fold};

/// One row of a form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    /// Its key, or its number in a list. It is empty in a form of one row.
    pub name: String,
    /// One for each field.
    pub values: Vec<String>,
}

impl Form {
    /// Where a row is in the file or, in a form of one row, a field.
    pub fn path_of(&self, name: &str) -> String {
        format!("{}.{name}", self.path)
            .trim_start_matches('.')
            .to_owned()
    }

    /// Pictures are set by themselves.
    fn write(&self, table: &mut dyn TableLike, record: &Record) -> Result<(), Refusal> {
        let mut typed = self
            .fields
            .iter()
            .zip(&record.values)
            .filter(|(field, _)| field.kind != Kind::Picture);
        typed.try_for_each(|(field, text)| field.write(table, text))
    }
}

impl Record {
    pub fn is_blank(&self) -> bool {
        self.values.iter().all(|value| value.trim().is_empty())
    }
}

impl Draft {
    pub fn records(&self, form: &Form) -> Vec<Record> {
        let record = |name: String, item: Option<&Item>| Record {
            values: form
                .fields
                .iter()
                .map(|it| it.read(item.and_then(Item::as_table_like)))
                .collect(),
            name,
        };
        let item = self.get(&form.path);
        match form.rows {
            Rows::One => vec![record(String::new(), item)],
            Rows::Named => {
                let rows = item
                    .and_then(Item::as_table_like)
                    .into_iter()
                    .flat_map(TableLike::iter);
                rows.map(|(key, row)| record(key.to_owned(), Some(row)))
                    .collect()
            }
            Rows::Listed => (0..)
                .map_while(|index: usize| Some(record(index.to_string(), Some(item?.get(index)?))))
                .collect(),
        }
    }

    /// In a list, the rows are in the file's order and then the new ones, and a blank row is taken out.
    pub fn save(&mut self, form: &Form, records: &[Record]) -> Result<(), Refusal> {
        if form.rows == Rows::Listed {
            return self.save_list(form, records);
        }
        let table = self.table(&form.path)?;
        records.iter().try_for_each(|record| match form.rows {
            Rows::Named => form
                .write(subtable(table, &record.name)?, record)
                .map_err(|it| in_row(&record.name, it)),
            _ => form.write(table, record),
        })
    }

    /// A seat that has been renamed since `before` keeps its counters and its phases.
    pub fn follow_seats(&mut self, editor: &Editor, before: &Self) -> Result<(), Refusal> {
        let [old, new] = [before, self].map(|it| it.text_at("seats").unwrap_or_default());
        let only_in = |these: &str, those: &str| {
            let is_new = |seat: &&str| !those.split(", ").any(|it| fold(it) == fold(seat));
            Vec::from_iter(these.split(", ").filter(is_new).map(str::to_owned))
        };
        let (gone, come) = (only_in(&old, &new), only_in(&new, &old));
        if gone.is_empty() || gone.len() != come.len() {
            return Ok(());
        }
        let renamed = |seat: &str| {
            gone.iter()
                .position(|it| fold(it) == fold(seat))
                .map_or(seat, |it| come[it].as_str())
                .to_owned()
        };
        for form in editor.forms.iter().filter(|it| it.rows == Rows::Listed) {
            let (shown, mut records) = (self.records(form), self.records(form));
            let cells = records
                .iter_mut()
                .flat_map(|it| form.fields.iter().zip(&mut it.values));
            for (_, value) in
                cells.filter(|(field, _)| matches!(field.kind, Kind::Seat | Kind::Seats))
            {
                *value = Vec::from_iter(value.split(", ").map(renamed)).join(", ");
            }
            if records != shown {
                self.save(form, &records)?;
            }
        }
        Ok(())
    }

    /// Gives one row of a list a picture, or takes it away.
    pub fn set_picture(
        &mut self,
        form: &Form,
        row: usize,
        key: &str,
        picture: Option<Digest>,
    ) -> Result<(), Refusal> {
        let is_known = form
            .fields
            .iter()
            .any(|it| it.key == key && it.kind == Kind::Picture);
        let row = self
            .list(form)?
            .get_mut(row)
            .and_then(Item::as_table_like_mut)
            .filter(|_| is_known);
        let row = row.ok_or_else(|| Refusal::new("The list has no such row"))?;
        put(row, key, picture.map(|it| it.to_string().into()));
        Ok(())
    }

    fn list(&mut self, form: &Form) -> Result<&mut Item, Refusal> {
        let (parent, key) = form.path.rsplit_once('.').unwrap_or(("", &form.path));
        Ok(self
            .table(parent)?
            .entry(key)
            .or_insert(ArrayOfTables::new().into()))
    }

    fn save_list(&mut self, form: &Form, records: &[Record]) -> Result<(), Refusal> {
        let list = self.list(form)?;
        let mut rows = Vec::new();
        for (index, record) in records.iter().enumerate().filter(|(_, it)| !it.is_blank()) {
            let old = list.get(index).cloned().and_then(|it| it.into_table().ok());
            let mut row = old.unwrap_or_default();
            form.write(&mut row, record)
                .map_err(|it| in_row(&(index + 1).to_string(), it))?;
            rows.push(row);
        }
        match list {
            Item::ArrayOfTables(tables) => *tables = rows.into_iter().collect(),
            Item::Value(toml_edit::Value::Array(items)) => {
                *items = one_to_a_line(rows.into_iter().map(Table::into_inline_table))
            }
            _ => return Err(misshapen(&form.path)),
        }
        Ok(())
    }
}

/// So that a fault's line tells its row.
fn one_to_a_line(rows: impl Iterator<Item = InlineTable>) -> Array {
    let mut list: Array = rows.collect();
    list.iter_mut()
        .for_each(|row| row.decor_mut().set_prefix("\n  "));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    list
}

fn in_row(name: &str, refusal: Refusal) -> Refusal {
    Refusal::new(format!("In row {name}, {}", refusal.reason))
}
