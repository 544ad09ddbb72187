//! Plain text, for mail and terminals.

use super::PrintableReport;
use super::printable::{self, Markup, lines, one_line};
use crate::engine::drawing::diagram::Diagram;
use crate::engine::{Event, Panel, Prose, Table};

/// A wider cell pushes its own row out, so that one long promise does not pad every other row.
const MAX_COLUMN_CHARS: usize = 40;

pub fn report(printable: &PrintableReport) -> String {
    printable::report::<Plain>(printable)
}

/// Events as a report sets them.
pub fn events(events: &[Event]) -> String {
    printable::events::<Plain>(events)
}

pub fn diagrams(diagrams: &[&Diagram]) -> String {
    printable::diagrams::<Plain>(diagrams)
}

pub fn panel(panel: &Panel) -> String {
    printable::panel::<Plain>(panel)
}

/// Always one line.
pub fn prose(prose: &Prose) -> String {
    one_line(&prose.to_string())
}

/// Columns aligned for a fixed-width font, numbers to the right.
pub fn table(table: &Table) -> String {
    let titles = Vec::from_iter(table.columns.iter().map(|column| one_line(&column.title)));
    let body = table.rows.iter().map(|row| row.iter().map(prose).collect());
    let mut rows: Vec<Vec<String>> = [titles].into_iter().chain(body).collect();
    let width = |index: usize| {
        let cells = rows.iter().filter_map(|row| row.get(index));
        let widest = cells.map(|cell| cell.chars().count()).max();
        widest.unwrap_or(0).min(MAX_COLUMN_CHARS)
    };
    let widths = Vec::from_iter((0..table.columns.len()).map(width));
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());

    lines(rows.iter().map(|row| {
        let cells = row.iter().zip(&widths).zip(&table.columns);
        let padded = cells.map(|((cell, &width), column)| {
            if column.numeric {
                format!("{cell:>width$}  ")
            } else {
                format!("{cell:<width$}  ")
            }
        });
        padded.collect::<String>().trim_end().to_owned()
    }))
}

struct Plain;

impl Markup for Plain {
    const BULLET: &str = "  - ";

    fn escape(text: &str) -> String {
        text.to_owned()
    }

    fn strong(text: &str) -> String {
        text.to_owned()
    }

    fn aside(text: &str) -> String {
        format!("({text})")
    }

    fn title(text: &str) -> String {
        underlined(text, "=")
    }

    fn heading(text: &str) -> String {
        underlined(text, "-")
    }

    fn image(label: &str, url: &str) -> String {
        Self::link(label, url)
    }

    fn link(label: &str, url: &str) -> String {
        format!("{label}: {url}")
    }

    fn verbatim(lines: &str) -> String {
        lines.to_owned()
    }

    fn table(figures: &Table) -> String {
        table(figures)
    }
}

pub fn underlined(text: &str, rule: &str) -> String {
    format!("{text}\n{}", rule.repeat(text.chars().count()))
}
