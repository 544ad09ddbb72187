//! One of a game's pages of tables, under its chart.

use askama::Template;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::routing::get;

use super::failure::{Page, show};
use super::frame::{Frame, Section};
use super::parts::{Grid, PageQuery};
use crate::engine::{Annex, Panel};
use crate::service::{Error, Service, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/tables/{annex}", get(annex))
}

#[derive(Template)]
#[template(path = "game/annex.html")]
struct AnnexPage {
    frame: Frame,
    title: &'static str,
    annex: Annex,
    page_query: PageQuery,
}

impl AnnexPage {
    fn grid(&self, index: usize, panel: &Panel) -> Grid<'_> {
        Grid {
            cast: self.frame.cast(),
            id: format!("{}-{index}", panel.id),
            title: panel.title.clone(),
            page: &self.frame.address,
            page_query: self.page_query.clone(),
            table: panel.table.clone(),
            forms: Vec::new(),
        }
    }
}

async fn annex(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_, id)): Path<(String, String)>,
    Query(page_query): Query<PageQuery>,
) -> Page {
    let frame = Frame::load(&service, visitor, Section::Annex(id.clone())).await?;
    let found = frame.game.play.as_ref().and_then(|play| {
        let (_, title) = play.view.annexes().iter().find(|(other, _)| *other == id)?;
        Some((*title, play.view.annex(&id)?))
    });
    let (title, annex) = found.ok_or(Error::NotFound("page"))?;
    show(&AnnexPage {
        frame,
        title,
        annex,
        page_query,
    })
}
