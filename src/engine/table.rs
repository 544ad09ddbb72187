//! Tables of figures, which every channel can print.

use super::{Prose, Rule};

/// A titled table on a game's page.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    /// Its anchor in the page.
    pub id: &'static str,
    pub title: String,
    pub table: Table,
    /// Sentences under the table.
    pub notes: Vec<Prose>,
    pub rule: Option<Rule>,
    /// Detail that a page shows only when asked.
    pub folded: bool,
    pub in_reports: bool,
}

impl Panel {
    /// An open panel with no notes, which reports leave out.
    pub fn new(
        id: &'static str,
        title: impl Into<String>,
        columns: Vec<Column>,
        rows: Vec<Vec<Prose>>,
    ) -> Self {
        Self {
            id,
            title: title.into(),
            table: Table { columns, rows },
            notes: Vec::new(),
            rule: None,
            folded: false,
            in_reports: false,
        }
    }

    /// Reports print it too.
    #[must_use]
    pub fn reported(self) -> Self {
        Self {
            in_reports: true,
            ..self
        }
    }

    /// A page shows it only when asked.
    #[must_use]
    pub fn folded(self) -> Self {
        Self {
            folded: true,
            ..self
        }
    }
}

/// The first cell of each row names it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Prose>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub title: String,
    pub numeric: bool,
}

impl Column {
    pub fn text(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            numeric: false,
        }
    }

    pub fn number(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            numeric: true,
        }
    }
}

/// A dash in place of an empty cell.
pub fn or_dash(cell: impl Into<Prose>) -> Prose {
    let cell = cell.into();
    if cell.bytes() == 0 {
        "–".into()
    } else {
        cell
    }
}

/// Sentences in one cell.
pub fn sentences<T: Into<Prose>>(parts: impl IntoIterator<Item = T>) -> Prose {
    let mut cell = Prose::default();
    for part in parts {
        if !cell.is_empty() {
            cell.push(" ");
        }
        cell.push(part.into().then("."));
    }
    cell
}
