//! A titled table of figures.

use askama::Template;
use askama::filters::HtmlSafe;

use super::Roster;
use crate::engine::Panel;

/// A column with a cell longer than this gets room for sentences.
const WORDY_CHARS: usize = 28;

#[derive(Template)]
#[template(path = "parts/panel.html")]
pub struct PanelTable<'a> {
    roster: Roster<'a>,
    panel: &'a Panel,
}

impl HtmlSafe for PanelTable<'_> {}

impl<'a> Roster<'a> {
    pub fn panel(self, panel: &'a Panel) -> PanelTable<'a> {
        PanelTable {
            roster: self,
            panel,
        }
    }
}

impl PanelTable<'_> {
    fn class(&self, column: usize) -> &'static str {
        let table = &self.panel.table;
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        if table.columns.get(column).is_some_and(|it| it.numeric) {
            "numeric"
        } else if cells.any(|cell| cell.to_string().chars().count() > WORDY_CHARS) {
            "wordy"
        } else {
            "plain"
        }
    }
}
