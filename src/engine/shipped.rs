//! The scenarios that ship with a game, and the option that chooses among them.

use std::ops::Range;
use std::sync::LazyLock;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Choice, Field, FieldKind, FileError, FileText, HostOption, Options, fold, list};

/// Each has a name, whose lower case is its id, and a whole file. A new game has the first.
pub struct Shipped {
    all: LazyLock<Vec<(&'static str, String)>>,
    help: &'static str,
}

impl Shipped {
    pub const OPTION: &str = "scenario";

    /// `help` tells a host how they differ.
    pub const fn new(all: fn() -> Vec<(&'static str, String)>, help: &'static str) -> Self {
        Self {
            all: LazyLock::new(all),
            help,
        }
    }

    /// The file that these options ask for.
    pub fn chosen_in(&self, options: &Options) -> Result<&str, FileError> {
        let wanted = options
            .get(Self::OPTION)
            .map(|value| fold(value.as_str().unwrap_or_default().trim()));
        let found = self
            .all
            .iter()
            .find(|(name, _)| wanted.as_ref().is_none_or(|id| *id == name.to_lowercase()));
        found.map(|(_, text)| text.as_str()).ok_or_else(|| {
            let ids = list(self.all.iter().map(|(name, _)| name.to_lowercase()), "or");
            FileError::new(format!("the option {} must be {ids}", Self::OPTION))
        })
    }

    /// `None` for a host's own file.
    pub fn name_of(&self, file: &FileText) -> Option<&'static str> {
        let found = self.all.iter().find(|(_, text)| text == file.as_str());
        found.map(|(name, _)| *name)
    }

    /// The host's choice, with the scenario of this name in force.
    pub fn option(&self, name: &str) -> HostOption {
        let choices = self
            .all
            .iter()
            .map(|(name, _)| Choice::new(name.to_lowercase(), *name));
        HostOption {
            field: Field {
                name: Self::OPTION.into(),
                label: "Scenario".to_owned(),
                kind: FieldKind::choices(choices),
            },
            help: self.help,
            value: name.to_lowercase(),
            // A seat's aim names figures.
            shapes_seats: true,
        }
    }
}

/// `base` with each value that `changes` gives, and with its tables in place of those named in
/// `whole`. It is edited as text, to keep its comments.
pub fn overlaid(base: &str, changes: &str, whole: &[&str]) -> String {
    let parse = |text| DeTable::parse(text).expect("the shipped scenarios are tested");
    let mut edits = edits(parse(base).get_ref(), parse(changes).get_ref(), whole);
    edits.sort_by_key(|(old, _)| old.start);
    let mut text = base.to_owned();
    for (old, new) in edits.into_iter().rev() {
        text.replace_range(old, &changes[new]);
    }
    text
}

/// Where each changed value stands in the one file, and in the other.
fn edits(base: &DeTable, changes: &DeTable, whole: &[&str]) -> Vec<(Range<usize>, Range<usize>)> {
    let each = changes.iter().flat_map(|(key, new)| {
        let old = base.get(key).expect("the shipped scenarios are tested");
        match (old.get_ref(), new.get_ref()) {
            (DeValue::Table(old), DeValue::Table(new))
                if whole.contains(&key.get_ref().as_ref()) =>
            {
                vec![(body(old), body(new))]
            }
            (DeValue::Table(old), DeValue::Table(new)) => edits(old, new, &[]),
            _ => vec![(old.span(), new.span())],
        }
    });
    each.collect()
}

/// From a table's first key to the end of its last value.
fn body(table: &DeTable) -> Range<usize> {
    let start = table.keys().map(|key| key.span().start).min();
    let end = table.values().map(Spanned::span).map(|span| span.end).max();
    start.unwrap_or(0)..end.unwrap_or(0)
}
