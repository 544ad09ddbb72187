//! CommonMark with pipe tables, as Discourse, Reddit and GitHub read it.

use super::PrintableReport;
use super::printable::{self, Markup, lines};
use crate::engine::{Column, Panel, Table};

pub(crate) fn panel(panel: &Panel) -> String {
    printable::panel::<Markdown>(panel)
}

pub fn report(printable: &PrintableReport) -> String {
    printable::report::<Markdown>(printable)
}

/// Text from anyone, on one line and with no meaning to Markdown.
pub fn text(text: &str) -> String {
    Markdown::text(text)
}

pub(super) struct Markdown;

impl Markup for Markdown {
    const BULLET: &str = "- ";

    fn escape(text: &str) -> String {
        let marker = list_marker(text);
        let mut escaped = String::with_capacity(text.len());
        for (index, c) in text.char_indices() {
            match c {
                // Entities, because not every dialect lets a backslash stop HTML.
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '&' => escaped += "&amp;",
                // Forums look for mentions after they have undone escapes.
                '@' => escaped.push('＠'),
                _ if r"\`*_[]#|~$^".contains(c) || marker == Some(index) => {
                    escaped.extend(['\\', c]);
                }
                _ => escaped.push(c),
            }
        }
        escaped
    }

    fn strong(text: &str) -> String {
        format!("**{text}**")
    }

    fn aside(text: &str) -> String {
        format!("*{text}*")
    }

    fn title(text: &str) -> String {
        format!("# {text}")
    }

    fn heading(text: &str) -> String {
        format!("## {text}")
    }

    fn image(label: &str, url: &str) -> String {
        format!("[![{label}]({url})]({url})")
    }

    fn link(label: &str, url: &str) -> String {
        format!("[{label}]({url})")
    }

    fn verbatim(lines: &str) -> String {
        format!("```text\n{lines}\n```")
    }

    fn table(table: &Table) -> String {
        let alignment = |column: &Column| if column.numeric { "--:" } else { ":--" }.to_owned();
        let head = [
            row(table.columns.iter().map(|column| Self::text(&column.title))),
            row(table.columns.iter().map(alignment)),
        ];
        let body = table.rows.iter();
        let body = body.map(|cells| row(cells.iter().map(Self::prose)));
        lines(head.into_iter().chain(body))
    }
}

/// Where `text` has the mark that would make a list or a rule of it, were it to start a line.
fn list_marker(text: &str) -> Option<usize> {
    let start = text.trim_start();
    let rest = start.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = rest.len() < start.len();
    let marks = if numbered { ['.', ')'] } else { ['-', '+'] };
    let after = rest.strip_prefix(marks)?;
    (after.is_empty() || after.starts_with([' ', '-'])).then_some(text.len() - rest.len())
}

fn row(cells: impl Iterator<Item = String>) -> String {
    format!("| {} |", Vec::from_iter(cells).join(" | "))
}
