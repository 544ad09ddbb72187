//! All the games that one player moderates, the stalled first.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;

use super::request::acknowledgement;
use crate::paths;
use crate::service::{
    Caller, Dashboard, GameId, Moderator, Paged, PlayerId, Result, Service, Status,
};
use crate::web::pages::failure::{PageResult, show, show_as};
use crate::web::pages::parts::{FormFields, Pager, Rejected, Zone};
use crate::web::pages::status::Waiting;

pub const PATH: &str = "/desk";
const STALLED: &str = "Stalled";
const UNDER_WAY: &str = "Under way";
const FINISHED: &str = "Finished";

#[derive(Template)]
#[template(path = "dashboard/all.html")]
struct DashboardsPage {
    dashboards: Paged<Dashboard>,
    zone: Zone,
    done: Option<String>,
    /// An act that was just turned down: in which game, and why.
    refused: Option<(GameId, String)>,
}

impl DashboardsPage {
    async fn load(service: &Service, player: Option<PlayerId>, page: u32) -> Result<Self> {
        let dashboards = match player {
            Some(player) => service.dashboards(player, page).await?,
            None => Paged::default(),
        };
        Ok(Self {
            dashboards,
            zone: Zone::of(service, player).await?,
            done: None,
            refused: None,
        })
    }

    /// The games under their headings. The service has put them in that order.
    fn groups(&self) -> Vec<(&'static str, &[Dashboard])> {
        let groups = self
            .dashboards
            .games
            .chunk_by(|one, next| group_of(one) == group_of(next));
        groups
            .map(|dashboards| (group_of(&dashboards[0]), dashboards))
            .collect()
    }

    fn pager(&self) -> Pager<'_> {
        Pager {
            address: PATH,
            label: "Pages of games",
            page: self.dashboards.page,
            pages: self.dashboards.pages,
        }
    }

    fn refusal_in(&self, dashboard: &Dashboard) -> Option<&str> {
        let (game, reason) = self.refused.as_ref()?;
        (*game == dashboard.overview.id).then_some(reason)
    }
}

fn group_of(dashboard: &Dashboard) -> &'static str {
    match dashboard.overview.status {
        Status::Finished => FINISHED,
        _ if dashboard.is_stalled() => STALLED,
        _ => UNDER_WAY,
    }
}

pub async fn dashboards(
    State(service): State<Service>,
    caller: Caller,
    Query(query): Query<FormFields>,
) -> PageResult {
    let page =
        DashboardsPage::load(&service, caller.player(), query.number("page").unwrap_or(1)).await?;
    let mut dashboards = page.dashboards.games.iter();
    let dashboard =
        dashboards.find(|dashboard| query.has("game", &dashboard.overview.id.to_string()));
    let done = acknowledgement(&query, dashboard);
    show(&DashboardsPage { done, ..page })
}

pub async fn refused(
    service: &Service,
    moderator: &Moderator,
    status: StatusCode,
    rejected: Rejected,
) -> PageResult {
    let page = DashboardsPage {
        refused: Some((moderator.game().clone(), rejected.refusal.to_string())),
        ..DashboardsPage::load(service, Some(moderator.player()), 1).await?
    };
    show_as(status, &page)
}
