//! All the games that one player moderates, the stalled first.

use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;

use super::request::acknowledgement;
use crate::service::{Caller, Desk, GameId, Moderator, Paged, PlayerId, Result, Service, Status};
use crate::web::pages::failure::{Page, show, show_as};
use crate::web::pages::parts::{Fields, Pager, Rejected, Zone};
use crate::web::pages::status::Waiting;
use crate::web::paths;

const STALLED: &str = "Stalled";
const UNDER_WAY: &str = "Under way";
const FINISHED: &str = "Finished";

#[derive(Template)]
#[template(path = "desk/all.html")]
struct DesksPage {
    desks: Paged<Desk>,
    zone: Zone,
    done: Option<String>,
    /// An act that was just turned down: in which game, and why.
    refused: Option<(GameId, String)>,
}

impl DesksPage {
    async fn load(service: &Service, player: Option<PlayerId>, page: u32) -> Result<Self> {
        let desks = match player {
            Some(player) => service.desks(player, page).await?,
            None => Paged::default(),
        };
        Ok(Self {
            desks,
            zone: Zone::of(service, player).await?,
            done: None,
            refused: None,
        })
    }

    /// The games under their headings. The service has put them in that order.
    fn shelves(&self) -> Vec<(&'static str, &[Desk])> {
        let shelves = self
            .desks
            .games
            .chunk_by(|one, next| shelf(one) == shelf(next));
        shelves.map(|desks| (shelf(&desks[0]), desks)).collect()
    }

    fn pager(&self) -> Pager<'_> {
        Pager {
            address: super::ALL,
            label: "Pages of games",
            page: self.desks.page,
            pages: self.desks.pages,
        }
    }

    fn refusal_in(&self, desk: &Desk) -> Option<&str> {
        let (game, reason) = self.refused.as_ref()?;
        (*game == desk.overview.id).then_some(reason)
    }
}

fn shelf(desk: &Desk) -> &'static str {
    match desk.overview.status {
        Status::Finished => FINISHED,
        _ if desk.is_stalled() => STALLED,
        _ => UNDER_WAY,
    }
}

pub async fn desks(
    State(service): State<Service>,
    caller: Caller,
    Query(query): Query<Fields>,
) -> Page {
    let page =
        DesksPage::load(&service, caller.player(), query.number("page").unwrap_or(1)).await?;
    let mut desks = page.desks.games.iter();
    let desk = desks.find(|desk| query.has("game", &desk.overview.id.to_string()));
    let done = acknowledgement(&query, desk);
    show(&DesksPage { done, ..page })
}

pub async fn refused(
    service: &Service,
    moderator: &Moderator,
    status: StatusCode,
    rejected: Rejected,
) -> Page {
    let page = DesksPage {
        refused: Some((moderator.game().clone(), rejected.refusal.to_string())),
        ..DesksPage::load(service, Some(moderator.player()), 1).await?
    };
    show_as(status, &page)
}
