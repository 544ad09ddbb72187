//! The public account of one phase.

use super::{Event, Panel, View};

pub struct Report {
    /// Counted from 1.
    pub number: u32,
    pub title: String,
    /// Whether the phase has ended, so that the report will not change again.
    pub fixed: bool,
    /// Which of its pages this is, from 1. Only a very long report has several.
    pub page: u32,
    pub pages: u32,
    /// Those of this page.
    pub events: Vec<Event>,
    /// The public view as the phase ended, or as it now stands.
    pub view: Box<dyn View>,
}

impl Report {
    pub fn panels(&self) -> Vec<Panel> {
        let mut panels = self.view.panels();
        panels.retain(|panel| panel.in_reports);
        panels
    }
}
