//! The two scenarios that ship, and the option that chooses between them.

use std::ops::Range;
use std::sync::LazyLock;

use strum::{EnumCount, IntoStaticStr, VariantArray};
use toml::de::{DeTable, DeValue};

use crate::engine::{
    Choice, Field, FieldKind, FileError, FileText, HostOption, Options, fold, variants,
};

const OPTION: &str = "scenario";
pub const STANDARD: &str = include_str!("../../../../data/westphalia/scenario.toml");
const BALANCED_CHANGES: &str = include_str!("../../../../data/westphalia/balanced.toml");

static BALANCED: LazyLock<String> = LazyLock::new(|| {
    let whole = overlaid(STANDARD, BALANCED_CHANGES);
    format!("# The balanced scenario.\n{whole}")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, IntoStaticStr)]
pub enum Shipped {
    /// What a new game has, unless its host chooses otherwise.
    Balanced,
    /// What the case files are written for.
    Standard,
}

impl Shipped {
    const ALL: [Self; Self::COUNT] = variants();

    pub fn chosen_in(options: &Options) -> Result<Self, FileError> {
        if let Some(name) = options.keys().find(|name| *name != OPTION) {
            let cause = format!("Westphalia has no option “{name:.30}”, only {OPTION}");
            return Err(FileError::new(cause));
        }
        let Some(value) = options.get(OPTION) else {
            return Ok(Self::Balanced);
        };
        let id = fold(value.as_str().unwrap_or_default().trim());
        let found = Self::ALL.into_iter().find(|it| it.id() == id);
        found.ok_or_else(|| {
            FileError::new(format!("the option {OPTION} must be balanced or standard"))
        })
    }

    /// `None` for a host's own file.
    pub fn with_text(text: &FileText) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.text() == text.as_str())
    }

    /// The whole file.
    pub fn text(self) -> &'static str {
        match self {
            Self::Balanced => &BALANCED,
            Self::Standard => STANDARD,
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn id(self) -> String {
        self.name().to_lowercase()
    }

    /// The host's choice, with this one in force.
    pub fn option(self) -> HostOption {
        let choices = Self::ALL.map(|it| Choice::new(it.id(), it.name())).into();
        HostOption {
            field: Field {
                name: OPTION.into(),
                label: "Scenario".to_owned(),
                kind: FieldKind::Choice { choices },
            },
            help: "They differ only in figures that are our own. The balanced one gives the six powers more even chances.",
            value: self.id(),
            // France's aim names a figure.
            shapes_seats: true,
        }
    }
}

/// `base` with each value that `changes` gives. It is edited as text, to keep its comments.
fn overlaid(base: &str, changes: &str) -> String {
    let parse = |text| DeTable::parse(text).expect("the shipped scenarios are tested");
    let mut edits = edits(parse(base).get_ref(), parse(changes).get_ref());
    edits.sort_by_key(|(old, _)| old.start);
    let mut text = base.to_owned();
    for (old, new) in edits.into_iter().rev() {
        text.replace_range(old, &changes[new]);
    }
    text
}

/// Where each changed value stands in the one file, and in the other.
fn edits(base: &DeTable, changes: &DeTable) -> Vec<(Range<usize>, Range<usize>)> {
    let each = changes.iter().flat_map(|(key, new)| {
        let old = base.get(key).expect("the shipped scenarios are tested");
        match (old.get_ref(), new.get_ref()) {
            (DeValue::Table(old), DeValue::Table(new)) => edits(old, new),
            _ => vec![(old.span(), new.span())],
        }
    });
    each.collect()
}
