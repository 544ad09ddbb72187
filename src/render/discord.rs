//! Discord's Markdown, which has no tables, images or entities.

use super::PrintableReport;
use super::markdown::Markdown;
use super::printable::{self, Markup, lines};
use crate::engine::Table;

/// The map is left out, to be attached as a file.
pub fn report(printable: &PrintableReport) -> String {
    printable::report::<Discord>(printable)
}

/// Text from anyone, on one line and with no meaning to Discord.
pub fn text(text: &str) -> String {
    Discord::text(text)
}

struct Discord;

impl Markup for Discord {
    const BULLET: &str = "- ";

    fn escape(text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for c in text.chars() {
            if r"\`*_~|[]<>#@".contains(c) || (c == '-' && escaped.trim().is_empty()) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
        escaped
    }

    fn strong(text: &str) -> String {
        Markdown::strong(text)
    }

    fn aside(text: &str) -> String {
        Markdown::aside(text)
    }

    fn title(text: &str) -> String {
        format!("## {text}")
    }

    fn heading(text: &str) -> String {
        format!("### {text}")
    }

    fn image(_: &str, _: &str) -> String {
        String::new()
    }

    fn link(label: &str, url: &str) -> String {
        Markdown::link(label, url)
    }

    fn verbatim(lines: &str) -> String {
        format!("```\n{lines}\n```")
    }

    /// A line for each row, since aligned columns wrap into nonsense on a phone.
    fn table(table: &Table) -> String {
        lines(table.rows.iter().map(|row| {
            let cells = row.iter().zip(&table.columns).enumerate();
            let cells = cells.filter(|(_, (cell, _))| !cell.to_string().trim().is_empty());
            let cells = cells.map(|(index, (cell, column))| match index {
                0 => Self::strong(Self::text(&cell.to_string()).trim()),
                _ if column.title.is_empty() => Self::prose(cell),
                _ => format!("{}: {}", Self::text(&column.title), Self::prose(cell)),
            });
            format!("{}{}", Self::BULLET, Vec::from_iter(cells).join(" · "))
        }))
    }
}
