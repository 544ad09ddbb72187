//! The order and wording of a printed report, whatever its markup.

use super::diagram;
use crate::engine::drawing::diagram::Diagram;
use crate::engine::{Edition, Event, Panel, Prose, Report, SeatInfo, Span, Table, Tone};

/// A report, with what it takes to print it away from its page.
pub struct PrintableReport<'a> {
    pub game_title: &'a str,
    pub edition: Option<&'a Edition>,
    /// Names those who are awaited.
    pub seats: &'a [SeatInfo],
    pub report: &'a Report,
    pub links: Option<Links>,
}

/// Absolute addresses.
pub struct Links {
    pub page: String,
    /// Passed over in a game with no map.
    pub map_png: String,
}

/// One format's marks. Only [`Markup::escape`] and [`Markup::table`] are given unescaped text.
pub(super) trait Markup {
    const BULLET: &str;

    fn escape(text: &str) -> String;
    fn strong(text: &str) -> String;
    fn aside(text: &str) -> String;
    fn title(text: &str) -> String;
    fn heading(text: &str) -> String;
    fn image(label: &str, url: &str) -> String;
    fn link(label: &str, url: &str) -> String;
    fn table(table: &Table) -> String;
    /// Our own lines, in a fixed-width font.
    fn verbatim(lines: &str) -> String;

    /// Text from anyone, on one line and with no meaning to the format.
    fn text(text: &str) -> String {
        Self::escape(&one_line(text))
    }

    fn prose(prose: &Prose) -> String {
        let runs = prose.0.chunk_by(|a, b| is_strong(a) == is_strong(b));
        runs.map(|run| {
            let text = Self::text(&Prose(run.to_vec()).to_string());
            match text.trim() {
                words if !words.is_empty() && run.iter().all(is_strong) => {
                    text.replacen(words, &Self::strong(words), 1)
                }
                _ => text,
            }
        })
        .collect()
    }
}

fn is_strong(span: &Span) -> bool {
    matches!(span, Span::Strong(_) | Span::Good(_) | Span::Die(_))
}

/// A line break in someone's words could start a block of its own, or pass for our own line.
pub(super) fn one_line(text: &str) -> String {
    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    text.replace(breaks, " ")
}

pub(super) fn report<M: Markup>(printable: &PrintableReport) -> String {
    let report = printable.report;
    let title = format!("{}: {}", printable.game_title.trim(), report.title);
    let state = if report.fixed {
        ""
    } else {
        ", still under way"
    };
    let played = printable
        .edition
        .map(|it| M::text(&format!("{} · ", it.title)));
    let played = played.unwrap_or_default();
    let page = match report.pages {
        1 => String::new(),
        pages => format!(", page {} of {pages}", report.page),
    };
    let mut blocks = vec![
        M::title(&M::text(&title)),
        M::aside(&format!("{played}Report {}{page}{state}.", report.number)),
        events::<M>(&report.events),
    ];
    if report.page < report.pages {
        blocks.push(M::aside("The report goes on at its next page on Chancery."));
    }
    if let Some(links) = &printable.links
        && report.view.map().is_some()
    {
        blocks.push(M::image("The map", &address(&links.map_png)));
    }
    blocks.extend(report.panels().iter().map(panel::<M>));
    if !report.fixed {
        blocks.push(awaited::<M>(printable));
    }
    if let Some(links) = &printable.links {
        blocks.push(M::link("This report on Chancery", &address(&links.page)));
    }
    paragraphs(blocks) + "\n"
}

pub(super) fn events<M: Markup>(events: &[Event]) -> String {
    let blocks = events.chunk_by(|a, b| a.tone == Tone::Item && b.tone == Tone::Item);
    paragraphs(blocks.flat_map(|block| {
        let drawn = Vec::from_iter(block.iter().flat_map(|event| event.prose.diagrams()));
        [lines(block.iter().map(event::<M>)), diagrams::<M>(&drawn)]
    }))
}

/// Each under its caption, and one key after them all.
pub(super) fn diagrams<M: Markup>(diagrams: &[&Diagram]) -> String {
    let each =
        (diagrams.iter()).map(|it| lines([M::text(&it.caption), M::verbatim(&diagram::text(it))]));
    let key = diagram::key(diagrams).map(|key| M::aside(&M::text(&key)));
    paragraphs(each.chain(key))
}

fn event<M: Markup>(event: &Event) -> String {
    let unmarked = || M::text(event.prose.to_string().trim());
    match event.tone {
        Tone::Heading => M::heading(&unmarked()),
        Tone::Headline => M::strong(&unmarked()),
        Tone::Aside | Tone::OnBehalf => M::aside(&unmarked()),
        Tone::News => M::prose(&event.prose).trim().to_owned(),
        Tone::Item => format!("{}{}", M::BULLET, M::prose(&event.prose).trim()),
    }
}

pub(super) fn panel<M: Markup>(panel: &Panel) -> String {
    let heading = M::heading(&M::text(&panel.title));
    let table = (!panel.table.rows.is_empty()).then(|| M::table(&panel.table));
    let notes = panel.notes.iter().map(M::prose);
    paragraphs([heading].into_iter().chain(table).chain(notes))
}

fn awaited<M: Markup>(printable: &PrintableReport) -> String {
    let awaited = printable.report.view.awaited();
    if awaited.is_empty() {
        return String::new();
    }
    let items = awaited.iter().filter_map(|awaited| {
        let name = &printable.seats.get(awaited.seat.index())?.name;
        let line = M::text(&format!("{name} {}", awaited.what));
        Some(format!("{}{line}", M::BULLET))
    });
    paragraphs([M::heading("Waiting for"), lines(items)])
}

/// The same address, without the characters that end a link in some format.
fn address(url: &str) -> String {
    let mut address = String::new();
    for c in url.chars() {
        match c {
            '\0'..=' ' | '"' | '(' | ')' | '<' | '>' | '[' | '\\' | ']' => {
                address += &format!("%{:02X}", u32::from(c));
            }
            _ => address.push(c),
        }
    }
    address
}

pub(super) fn lines(lines: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(lines).join("\n")
}

fn paragraphs(blocks: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(blocks.into_iter().filter(|block| !block.is_empty())).join("\n\n")
}
