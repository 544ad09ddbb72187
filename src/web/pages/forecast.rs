//! The forecast's own page: the chances over the game, and the working.

use askama::Template;
use axum::Router;
use axum::extract::State;
use axum::routing::get;

use super::failure::{PageResult, show};
use super::frame::{GameFrame, Section};
use super::parts::ChanceChart;
use crate::engine::{Column, Forecast, Panel, Prose, SeatInfo, Span, percent};
use crate::service::{Error, Service, Status, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/forecast", get(forecast))
}

#[derive(Template)]
#[template(path = "game/forecast.html")]
struct ForecastPage<'a> {
    frame: &'a GameFrame,
    heading: Option<Panel>,
    chart: Option<ChanceChart<'a>>,
    working: Vec<Panel>,
}

/// A forecast, with a name for the chart and one for the table.
struct Moment {
    tick: String,
    title: String,
    forecast: Forecast,
}

async fn forecast(State(service): State<Service>, visitor: Visitor) -> PageResult {
    let frame = GameFrame::load(&service, visitor, Section::Forecast).await?;
    let view = frame.game.play.as_ref().map(|play| &play.view);
    let both = view.zip(view.and_then(|view| view.forecast()));
    let (view, now) = both.ok_or(Error::NotFound("forecast in this game"))?;

    let named = |name: &str, forecast| Moment {
        tick: name.to_owned(),
        title: name.to_owned(),
        forecast,
    };
    let opening = frame
        .game
        .opening_view(None)
        .forecast()
        .filter(|_| frame.game.shows_chances && frame.game.sandbox.is_none());
    let mut moments = Vec::from_iter(opening.map(|it| named("Start", it)));
    let past = service.reports().forecasts(&frame.visitor).await?;
    moments.extend(past.into_iter().map(|(report, forecast)| Moment {
        tick: report.number.to_string(),
        title: format!("{}. {}", report.number, report.title),
        forecast,
    }));
    moments.extend((frame.game.status != Status::Finished).then(|| named("Now", now)));

    let points = Vec::from_iter(moments.iter().map(|it| (it.tick.as_str(), &it.forecast)));
    let mut working = view.forecast_working();
    working.extend(
        frame
            .game
            .shows_chances
            .then(|| table(frame.game.seats(), &moments)),
    );
    show(&ForecastPage {
        frame: &frame,
        heading: view
            .panels()
            .into_iter()
            .find(|it| it.id == Forecast::PANEL),
        chart: ChanceChart::new(frame.game.seats(), &points),
        working,
    })
}

fn table(seats: &[SeatInfo], moments: &[Moment]) -> Panel {
    let row = |moment: &Moment| {
        let chances = moment.forecast.prospects.iter().filter_map(|it| it.chance);
        let cells = chances.map(|chance| Prose::from(percent(chance)));
        [Span::Text(moment.title.clone()).into()]
            .into_iter()
            .chain(cells)
            .collect()
    };
    let names = seats.iter().map(|info| Column::number(&info.name));
    let columns = [Column::text("After")].into_iter().chain(names).collect();
    Panel::new(
        "chances",
        "The chances in figures",
        columns,
        moments.iter().map(row).collect(),
    )
    .folded()
}
