//! A game's files: maps, reports for forums, its scenario and its host's pictures. Only the pictures
//! need a cookie, unless the game is a sandbox.

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_TYPE, LINK};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::Deserialize;

use super::App;
use super::attachments::{Download, serve_picture};
use super::error::Problem;
use crate::engine::drawing::Map;
use crate::engine::{Digest, Report, View};
use crate::paths::{self, PublicUrl};
use crate::render::{self, Links, PrintableReport};
use crate::service::{self, LimitedAction, Network, Overview, Service, StepAddress, Visitor};

const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/map.svg", get(map_svg))
        .route("/games/{id}/map.png", get(map_png))
        .route("/games/{id}/scenario.toml", get(scenario))
        .route("/games/{id}/pictures/{hash}", get(picture))
}

#[derive(Deserialize)]
struct MapQuery {
    report: Option<u32>,
    /// Of history, within that report.
    step: Option<usize>,
    layer: Option<String>,
}

async fn map_svg(
    State(service): State<Service>,
    visitor: Visitor,
    Query(query): Query<MapQuery>,
) -> Result<Response, Problem> {
    let svg = map(&service, &visitor, query).await?;
    Ok(([(CONTENT_TYPE, "image/svg+xml")], svg).into_response())
}

async fn map_png(
    State(App {
        service,
        renderer,
        admission,
        ..
    }): State<App>,
    network: Network,
    visitor: Visitor,
    Query(query): Query<MapQuery>,
) -> Result<Response, Problem> {
    service.admit(LimitedAction::DrawMap, network)?;
    let permit = admission.drawings.take(network).await;
    let svg = map(&service, &visitor, query).await?;
    // The place goes with the work, which does not stop if the caller leaves.
    let drawn = tokio::task::spawn_blocking(move || (renderer.png(&svg), permit).0).await;
    let png = drawn
        .map_err(Problem::internal)?
        .map_err(Problem::internal)?;
    Ok(([(CONTENT_TYPE, "image/png")], png).into_response())
}

async fn map(service: &Service, visitor: &Visitor, query: MapQuery) -> service::Result<String> {
    let draw = |view: &dyn View| match query.layer.as_deref() {
        Some(layer) if view.layers().iter().any(|(id, _)| *id == layer) => view.map_layer(layer),
        Some(_) => None,
        None => view.map(),
    };
    let map = match query.report {
        Some(report) if query.step.is_some() => {
            let address = StepAddress {
                report,
                step: query.step,
            };
            draw(
                service
                    .reports()
                    .history(visitor, address)
                    .await?
                    .view
                    .as_ref(),
            )
        }
        Some(number) => draw(
            service
                .reports()
                .page(visitor, number, 1)
                .await?
                .view
                .as_ref(),
        ),
        None => {
            let game = service.public_overview(visitor).await?;
            (game.play.as_ref()).map_or_else(|| game.map(), |play| draw(play.view.as_ref()))
        }
    };
    map.map(Map::standalone)
        .ok_or(service::Error::NotFound("map in this game"))
}

async fn picture(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_, hash)): Path<(String, Digest)>,
    request: Download,
) -> Result<Response, Problem> {
    serve_picture(
        &service,
        service.game_picture(&visitor, hash).await?,
        request,
    )
    .await
}

async fn scenario(State(service): State<Service>, visitor: Visitor) -> Result<Response, Problem> {
    Ok((
        [(CONTENT_TYPE, PLAIN_TEXT)],
        service.scenario(&visitor).await?,
    )
        .into_response())
}

/// A report in a forum's markup.
#[derive(Clone, Copy)]
pub enum ReportFormat {
    Markdown,
    BbCode,
}

impl ReportFormat {
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            "md" => Some(Self::Markdown),
            "bbcode" => Some(Self::BbCode),
            _ => None,
        }
    }

    pub fn print(self, game: &Overview, report: &Report, site: &PublicUrl) -> String {
        let query = match report.page {
            1 => String::new(),
            page => format!("?page={page}"),
        };
        let printable = PrintableReport {
            game_title: &game.title,
            edition: game.edition(),
            seats: game.seats(),
            report,
            links: Some(Links {
                page: site.join(&paths::report(&game.id, report.number)) + &query,
                map_png: site.join(&paths::report_png(&game.id, report.number)),
            }),
        };
        match self {
            Self::Markdown => render::markdown::report(&printable),
            Self::BbCode => render::bbcode::report(&printable),
        }
    }

    /// The report as posts that a forum takes.
    pub fn parts(self, game: &Overview, report: &Report, site: &PublicUrl) -> Vec<String> {
        let text = self.print(game, report, site);
        match self {
            Self::Markdown => vec![text],
            Self::BbCode => render::bbcode::parts(&text, report.number),
        }
    }

    /// Parts are counted from 1. With none named, it gives the whole.
    pub fn respond(
        self,
        game: &Overview,
        report: &Report,
        site: &PublicUrl,
        part: Option<usize>,
    ) -> service::Result<Response> {
        let text = match part {
            None => Some(self.print(game, report, site)),
            Some(part) => (1..)
                .zip(self.parts(game, report, site))
                .find_map(|(permit, text)| (permit == part).then_some(text)),
        };
        let text = text.ok_or(service::Error::NotFound("part of this report"))?;
        let kind = match self {
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::BbCode => PLAIN_TEXT,
        };
        // RFC 8288, for a program that wants the whole of a long report. It resolves against the request.
        let next = (report.page < report.pages)
            .then(|| [(LINK, format!("<?page={}>; rel=\"next\"", report.page + 1))]);
        Ok(([(CONTENT_TYPE, kind)], next, text).into_response())
    }
}
