//! One screen on how to play a power.

use askama::Template;
use axum::Router;
use axum::extract::{Query, State};
use axum::routing::get;

use super::failure::{PageResult, show};
use super::frame::{GameFrame, Section};
use super::parts::FormFields;
use crate::engine::{Primer, SeatInfo, Term};
use crate::service::{Error, Service, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/primer", get(primer))
}

#[derive(Template)]
#[template(path = "game/primer.html")]
struct PrimerPage<'a> {
    frame: &'a GameFrame,
    primer: &'a Primer,
    seat: &'a SeatInfo,
    /// Empty if the host's scenario lacks something that the worked deal names.
    terms: Vec<Term>,
}

async fn primer(
    State(service): State<Service>,
    visitor: Visitor,
    Query(query): Query<FormFields>,
) -> PageResult {
    let frame = GameFrame::load(&service, visitor, Section::Primer).await?;
    let roster = frame.roster();
    let wanted = query
        .get("power")
        .or(frame.game.seat.map(|seat| roster.id(seat)));
    let primer = roster
        .guide
        .primers
        .iter()
        .find(|it| wanted.is_none_or(|id| it.power == id));
    let found =
        primer.and_then(|primer| Some((primer, roster.seats.iter().find(|it| primer.is_for(it))?)));
    let (primer, seat) = found.ok_or(Error::NotFound("primer"))?;
    let opening = frame.game.opening_view(None);
    let terms = opening
        .deals()
        .and_then(|deals| deals.read(&primer.deal).ok());
    show(&PrimerPage {
        frame: &frame,
        primer,
        seat,
        terms: terms.unwrap_or_default(),
    })
}
