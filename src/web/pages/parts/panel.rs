//! A titled table of figures.

use askama::Template;
use askama::filters::HtmlSafe;

use super::Roster;
use crate::engine::{Forecast, Panel, Prose, Table};
use crate::paths;

/// A column with a cell longer than this gets room for sentences.
const WORDY_CHARS: usize = 28;

#[derive(Template)]
#[template(path = "parts/panel.html")]
pub struct PanelTable<'a> {
    roster: Roster<'a>,
    panel: &'a Panel,
    /// One for each column.
    classes: Vec<&'static str>,
    /// Where the panel is explained at length.
    working: Option<String>,
}

impl HtmlSafe for PanelTable<'_> {}

impl<'a> Roster<'a> {
    pub fn panel(self, panel: &'a Panel) -> PanelTable<'a> {
        let columns = 0..panel.table.columns.len();
        PanelTable {
            roster: self,
            panel,
            classes: columns.map(|at| class_of(&panel.table, at)).collect(),
            working: None,
        }
    }
}

impl PanelTable<'_> {
    /// For a page that is not the forecast's own: the forecast's panel leads there.
    pub fn with_working(mut self) -> Self {
        let game = self
            .roster
            .game
            .filter(|_| self.panel.id == Forecast::PANEL);
        self.working = game.map(|id| paths::game(id) + "/forecast");
        self
    }

    fn class(&self, column: usize) -> &'static str {
        self.classes.get(column).unwrap_or(&"plain")
    }
}

fn class_of(table: &Table, column: usize) -> &'static str {
    let mut cells = table.rows.iter().filter_map(|row| row.get(column));
    let is_wordy =
        |cell: &Prose| cell.bytes() > WORDY_CHARS && cell.to_string().chars().count() > WORDY_CHARS;
    if table.columns[column].numeric {
        "numeric"
    } else if cells.any(is_wordy) {
        "wordy"
    } else {
        "plain"
    }
}
