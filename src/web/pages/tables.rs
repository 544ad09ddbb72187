//! One of a game's own pages of tables, such as the scores.

use askama::Template;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::routing::get;

use super::failure::{PageResult, show};
use super::frame::{GameFrame, Section};
use super::parts::{Grid, PageQuery};
use crate::engine::{Panel, TablePage};
use crate::service::{Error, Service, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/tables/{page}", get(tables))
}

#[derive(Template)]
#[template(path = "game/tables.html")]
struct TablesPage {
    frame: GameFrame,
    title: &'static str,
    page_of_tables: TablePage,
    page_query: PageQuery,
}

impl TablesPage {
    fn grid(&self, index: usize, panel: &Panel) -> Grid<'_> {
        Grid {
            roster: self.frame.roster(),
            id: format!("{}-{index}", panel.id),
            title: panel.title.clone(),
            page: &self.frame.address,
            page_query: self.page_query.clone(),
            table: panel.table.clone(),
            forms: Vec::new(),
        }
    }
}

async fn tables(
    State(service): State<Service>,
    visitor: Visitor,
    Path((_, id)): Path<(String, String)>,
    Query(page_query): Query<PageQuery>,
) -> PageResult {
    let frame = GameFrame::load(&service, visitor, Section::Tables(id.clone())).await?;
    let found = frame.game.play.as_ref().and_then(|play| {
        let (_, title) = play
            .view
            .table_pages()
            .iter()
            .find(|(other, _)| *other == id)?;
        Some((*title, play.view.table_page(&id)?))
    });
    let (title, page_of_tables) = found.ok_or(Error::NotFound("page"))?;
    show(&TablesPage {
        frame,
        title,
        page_of_tables,
        page_query,
    })
}
