//! A game's own page: whose turn it is, the questions, the map, the tables, the news, the thread.

use askama::Template;
use axum::Router;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect};
use axum::routing::{get, post};

use super::catch_up::CatchUpNotice;
use super::failure::{PageResult, show_as};
use super::frame::{GameFrame, Section};
use super::news::RecentEvents;
use super::offer::OpenOffers;
use super::parts::{self, LayerLink, LinkPreview, MapFigure, PageQuery, Rejected};
use super::prompt_panel::PromptPanel;
use super::thread::Thread;
use super::time_off::TimeOff;
use super::{seating, status};

use crate::engine::{Panel, Prose, Span, View};
use crate::paths::{self, PublicUrl};
use crate::service::{Joining, LeagueId, News, PlayState, Seated, Service, Visitor};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}", get(game))
        .route("/games/{id}/version", get(version))
        .route("/games/{id}/seat", post(switch_seat))
}

#[derive(Template)]
#[template(path = "game/play.html")]
struct GamePage<'a> {
    frame: &'a GameFrame,
    play: &'a PlayState,
    prompt_panel: PromptPanel<'a>,
    time_off: TimeOff<'a>,
    /// The map, in the layer that the reader chose.
    map: Option<MapFigure>,
    panels: Vec<Panel>,
    catch_up: CatchUpNotice<'a>,
    news: RecentEvents,
    thread: Thread,
    preview: LinkPreview,
    has_rematch: bool,
    /// Once the game is over.
    league: Option<LeagueId>,
}

impl GamePage<'_> {
    /// Whether the dashboard has orders for this visitor to give.
    fn has_host_orders(&self) -> bool {
        self.frame.visitor.is_moderator()
            && self.play.winners.is_none()
            && !self.play.view.host_prompts().is_empty()
    }

    /// The chief news of all, for a page with none about its reader.
    fn highlight(&self) -> Option<Prose> {
        let event = self.news.highlight(self.prompt_panel.has_tools);
        let mut prose = event
            .filter(|_| self.catch_up.lines.is_empty())?
            .prose
            .clone();
        // The list that it leads into is not shown.
        if let Some(Span::Text(text)) = prose.0.last_mut()
            && text.ends_with(':')
        {
            text.replace_range(text.len() - 1.., ".");
        }
        Some(prose)
    }
}

fn map(frame: &GameFrame, view: &dyn View, page_query: &PageQuery) -> Option<MapFigure> {
    let asked = page_query.get("layer");
    let chosen = view.layers().iter().position(|(id, _)| *id == asked);
    let layer = |(index, &(id, title))| LayerLink {
        id,
        title,
        url: page_query.with("layer", id).address(&frame.address, "map"),
        current: index == chosen.unwrap_or(0),
    };
    let map = match chosen {
        Some(_) => MapFigure::new(
            view.map_layer(asked)?,
            &frame.game,
            &format!("?layer={asked}"),
        ),
        None => MapFigure::of(&frame.game, view, "")?,
    };
    Some(MapFigure {
        movable: frame.can_order(),
        layers: view.layers().iter().enumerate().map(layer).collect(),
        ..map
    })
}

async fn game(
    State(service): State<Service>,
    site: PublicUrl,
    visitor: Visitor,
    Query(page_query): Query<PageQuery>,
) -> PageResult {
    page(&service, &site, visitor, &page_query, StatusCode::OK, None).await
}

/// The page, with any form that was just turned down.
pub async fn page(
    service: &Service,
    site: &PublicUrl,
    visitor: Visitor,
    page_query: &PageQuery,
    status: StatusCode,
    rejected: Option<Rejected>,
) -> PageResult {
    let mut frame = GameFrame::load(service, visitor, Section::Game).await?;
    let thread = Thread::excerpt(service, &mut frame).await?;
    let Some(play) = &frame.game.play else {
        return seating::page(service, site, frame, thread).await;
    };
    let News {
        items: news,
        catch_up,
    } = service.reports().news(&frame.visitor, &frame.game).await?;
    let time_off = TimeOff::new(&frame, rejected.as_ref());
    let rejected = rejected.as_ref().filter(|_| !time_off.shows_refusal());
    let mut map = map(&frame, &*play.view, page_query);
    let outcome = match page_query.get("sent") {
        "" => Vec::new(),
        _ => service.reports().outcome(&frame.visitor, &news).await?,
    };

    let offers = OpenOffers::load(service, &frame).await?;
    let prompt_panel = PromptPanel::new(&frame, play, &offers, page_query, rejected);
    if let Some(map) = &mut map {
        map.clickable = prompt_panel.names_a_place();
    }
    let page = GamePage {
        frame: &frame,
        play,
        prompt_panel: if map.is_some() && frame.game.edition().is_none() {
            prompt_panel
        } else {
            prompt_panel.with_tools(&outcome)
        },
        map,
        time_off,
        panels: play.view.panels(),
        catch_up: CatchUpNotice::new(&frame, catch_up),
        news: RecentEvents::new(news),
        preview: LinkPreview::of_game(&frame.game, site),
        league: match play.winners {
            Some(_) => service.leagues().of_game(&frame.visitor).await?,
            None => None,
        },
        has_rematch: play.winners.is_some() && service.rematch_of(&frame.visitor).await?.is_some(),
        thread,
    };
    show_as(status, &page)
}

/// What an open page asks every few seconds, so it loads no game.
async fn version(visitor: Visitor) -> String {
    visitor.version().to_string()
}

async fn switch_seat(State(service): State<Service>, seated: Seated) -> PageResult {
    service.choose_seat(&seated).await?;
    Ok(Redirect::to(&paths::game(seated.game())).into_response())
}
