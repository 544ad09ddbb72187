//! The list of a game's reports, and the page of each.

use askama::Template;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::routing::get;
use serde::Deserialize;

use super::failure::{PageResult, show};
use super::frame::{GameFrame, Section};
use super::parts::{self, LinkPreview, MapFigure, PageNumber, Pager};
use crate::engine::{Event, Panel, Report, Tone};
use crate::paths::{self, PublicUrl};
use crate::service::{Error, ReportEntry, Service, Status, Time, Visitor};
use crate::web::App;
use crate::web::files::ReportFormat;

/// How many reports one page of their list names.
const LISTED: u32 = 200;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/reports", get(index))
        .route("/games/{id}/reports/{name}", get(report))
}

#[derive(Template)]
#[template(path = "game/reports.html")]
struct IndexPage {
    frame: GameFrame,
    entries: Vec<ReportEntry>,
    page: u32,
    pages: u32,
}

impl IndexPage {
    fn pager(&self) -> Pager<'_> {
        Pager {
            address: &self.frame.address,
            label: "Pages of this list",
            page: self.page,
            pages: self.pages,
        }
    }
}

#[derive(Template)]
#[template(path = "game/report.html")]
struct ReportPage {
    frame: GameFrame,
    /// This report and its neighbours.
    entries: Vec<ReportEntry>,
    report: Report,
    map: Option<MapFigure>,
    panels: Vec<Panel>,
    copies: Vec<ForumText>,
    preview: LinkPreview,
}

/// The report, or a part of it, as text for a forum.
struct ForumText {
    /// Of its field.
    id: String,
    label: String,
    extension: &'static str,
    query: String,
    text: String,
}

impl ForumText {
    fn all(name: &str, extension: &'static str, page: u32, parts: Vec<String>) -> Vec<Self> {
        let count = parts.len();
        let pasted = parts.into_iter().zip(1..).map(|(text, part)| {
            let (mut id, mut label) = (format!("copy-{extension}"), name.to_owned());
            let mut query = Vec::from_iter((page > 1).then(|| format!("page={page}")));
            if count > 1 {
                id += &format!("-{part}");
                label += &format!(", part {part} of {count}");
                query.push(format!("part={part}"));
            }
            let query = query.join("&");
            Self {
                id,
                label,
                extension,
                query,
                text,
            }
        });
        pasted.collect()
    }
}

#[derive(Deserialize)]
struct PartQuery {
    part: Option<usize>,
}

impl ReportPage {
    fn entry(&self, number: u32) -> Option<&ReportEntry> {
        self.entries.iter().find(|entry| entry.number == number)
    }

    /// Less a first heading that only repeats the title.
    fn events(&self) -> &[Event] {
        let repeats =
            |it: &Event| it.tone == Tone::Heading && it.prose.to_string() == self.report.title;
        match &self.report.events[..] {
            [first, rest @ ..] if repeats(first) => rest,
            all => all,
        }
    }

    fn pager(&self, label: &'static str) -> Pager<'_> {
        Pager {
            address: &self.frame.address,
            label,
            page: self.report.page,
            pages: self.report.pages,
        }
    }

    fn ended_at(&self) -> Option<Time> {
        self.entry(self.report.number)?.ended_at
    }
}

async fn index(
    State(service): State<Service>,
    visitor: Visitor,
    Query(query): Query<PageNumber>,
) -> PageResult {
    let frame = GameFrame::load(&service, visitor, Section::Reports).await?;
    let latest = frame.game.play.as_ref().map_or(1, |play| play.report);
    let pages = latest.div_ceil(LISTED);
    let page = query.page.unwrap_or(pages);
    if !(1..=pages).contains(&page) {
        return Err(Error::NotFound("page of reports").into());
    }
    let numbers = (page - 1) * LISTED + 1..=page * LISTED;
    show(&IndexPage {
        entries: service
            .reports()
            .list_among(&frame.visitor, numbers)
            .await?,
        page,
        pages,
        frame,
    })
}

/// `name` is the report's number, with an extension if it is wanted in a forum's markup.
async fn report(
    State(service): State<Service>,
    site: PublicUrl,
    visitor: Visitor,
    Path((_, name)): Path<(String, String)>,
    Query(query): Query<PageNumber>,
    Query(PartQuery { part }): Query<PartQuery>,
) -> PageResult {
    let (number, markup) = read_name(&name).ok_or(Error::NotFound("report"))?;
    let report = service
        .reports()
        .page(&visitor, number, query.page.unwrap_or(1))
        .await?;
    if let Some(markup) = markup {
        return Ok(markup.respond(&service.overview(&visitor).await?, &report, &site, part)?);
    }
    let mut frame = GameFrame::load(&service, visitor, Section::Reports).await?;
    frame.address = paths::report(&frame.game.id, number);
    let formats = [
        ("Markdown", "md", ReportFormat::Markdown),
        ("BBCode", "bbcode", ReportFormat::BbCode),
    ];
    let copies = Vec::from_iter(formats.into_iter().flat_map(|(name, extension, markup)| {
        ForumText::all(
            name,
            extension,
            report.page,
            markup.parts(&frame.game, &report, &site),
        )
    }));
    show(&ReportPage {
        entries: service
            .reports()
            .list_among(&frame.visitor, number - 1..=number + 1)
            .await?,
        map: MapFigure::of(&frame.game, &*report.view, &format!("?report={number}")),
        panels: report.panels(),
        preview: LinkPreview::of_report(&frame.game, &report, &site),
        copies,
        report,
        frame,
    })
}

fn read_name(name: &str) -> Option<(u32, Option<ReportFormat>)> {
    let (number, markup) = match name.split_once('.') {
        Some((number, extension)) => (number, Some(ReportFormat::from_extension(extension)?)),
        None => (name, None),
    };
    Some((number.parse().ok()?, markup))
}
