//! A game's history on the map, one public event to a page.

use askama::Template;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::header::REFRESH;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;

use super::failure::{PageResult, show};
use super::frame::{GameFrame, Section};
use super::parts::{FormFields, MapFigure};
use crate::engine::{Audience, Event, Seats};
use crate::paths;
use crate::service::{HistoryStep, ReportEntry, Service, StepAddress, Visitor};
use crate::web::App;

/// A step is shown for a moment, and for as long again as it takes to read.
const GLANCE_SECONDS: usize = 2;
const LETTERS_A_SECOND: usize = 40;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/history", get(go_to))
        .route("/games/{id}/history/{report}/{step}", get(step))
}

#[derive(Template)]
#[template(path = "game/history.html")]
struct HistoryPage {
    frame: GameFrame,
    step: HistoryStep,
    reports: Vec<ReportEntry>,
    map: Option<MapFigure>,

    playing: bool,
}

impl HistoryPage {
    fn url(&self, address: &StepAddress) -> String {
        paths::history(&self.frame.game.id, address.report, address.step)
    }

    /// Each run of secrets, with the seats that were told.
    fn secrets(&self) -> impl Iterator<Item = (Seats, &[Event])> {
        let runs = self
            .step
            .secrets
            .chunk_by(|one, next| one.audience == next.audience);
        runs.filter_map(|run| match run.first()?.audience {
            Audience::Only(seats) => Some((seats, run)),
            Audience::Public => None,
        })
    }

    fn seconds(&self) -> usize {
        let letters: usize = self.step.events.iter().map(|it| it.prose.bytes()).sum();
        GLANCE_SECONDS + letters / LETTERS_A_SECOND
    }
}

async fn go_to(visitor: Visitor, Query(query): Query<FormFields>) -> PageResult {
    let or_first = |name| {
        query
            .get(name)
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .unwrap_or("1")
    };
    let StepAddress { report, step } = StepAddress::read(or_first("report"), or_first("step"))?;
    Ok(Redirect::to(&paths::history(visitor.game(), report, step)).into_response())
}

async fn step(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_, report, step)): Path<(String, String, String)>,
    Query(query): Query<FormFields>,
) -> PageResult {
    let step = service
        .reports()
        .history(&visitor, StepAddress::read(&report, &step)?)
        .await?;
    let mut frame = GameFrame::load(&service, visitor, Section::History).await?;
    frame.address = paths::history(&frame.game.id, step.report, Some(step.step));
    let page = HistoryPage {
        reports: service.reports().list(&frame.visitor).await?,
        map: MapFigure::of(
            &frame.game,
            &*step.view,
            &format!("?report={}&step={}", step.report, step.step),
        ),
        playing: query.get("play").is_some() && step.later().is_some(),
        step,
        frame,
    };
    // Without a script, the browser itself asks for the next step.
    let next = page.step.later().filter(|_| page.playing);
    let refresh = next.map(|next| {
        [(
            REFRESH,
            format!("{}; url={}?play#step", page.seconds(), page.url(&next)),
        )]
    });
    Ok((refresh, show(&page)?).into_response())
}
