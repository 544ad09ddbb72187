//! The feeds' addresses, and conditional GET. They need no cookie.

use axum::Extension;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::header::{
    CONTENT_TYPE, ETAG, IF_MODIFIED_SINCE, IF_NONE_MATCH, LAST_MODIFIED, VARY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use jiff::SignedDuration;
use jiff::fmt::rfc2822::{DateTimeParser, DateTimePrinter};

use super::App;
use super::error::Problem;
use crate::channels::calendar;
use crate::channels::feeds::{Feed, FeedFormat};
use crate::engine::Digest;
use crate::paths::{self, PublicUrl};
use crate::service::{Error, Key, LOBBY_PAGE, Service, Time, Visitor};

pub fn routes() -> Router<App> {
    let in_format = |format: FeedFormat| {
        let file = format!("feed.{}", format.extension());
        Router::new()
            .route(&format!("/games/{{id}}/{file}"), get(of_game))
            .route(&format!("/feeds/{{code}}/{file}"), get(of_player))
            .route(&format!("/lobby/{file}"), get(of_lobby))
            .layer(Extension(format))
    };
    in_format(FeedFormat::Rss)
        .merge(in_format(FeedFormat::Atom))
        .route("/feeds/{code}/deadlines.ics", get(deadlines))
}

async fn of_game(
    State(service): State<Service>,
    Extension(format): Extension<FeedFormat>,
    site: PublicUrl,
    visitor: Visitor,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let news = service.feeds().of_game(&visitor).await?;
    let (updated, page) = (news.updated, paths::game(visitor.game()));
    let address = format!("{page}/feed.{}", format.extension());
    let body = format.render(Feed::new(news, &site, &page, &address));
    respond(&request, format, body, updated, service.now())
}

async fn of_player(
    State(service): State<Service>,
    Extension(format): Extension<FeedFormat>,
    site: PublicUrl,
    Path(code): Path<String>,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let code = Key::parse(&code).ok_or(Error::NotFound("feed"))?;
    let news = service.feeds().of_player(&code).await?;
    let (updated, address) = (news.updated, paths::private_feed(&code, format.extension()));
    let body = format.render(Feed::new(news, &site, "/me", &address));
    respond(&request, format, body, updated, service.now())
}

async fn of_lobby(
    State(service): State<Service>,
    Extension(format): Extension<FeedFormat>,
    site: PublicUrl,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let games = service.lobby().page(1, LOBBY_PAGE, None).await?.games;
    let feed = Feed::of_lobby(
        &games,
        &site,
        &format!("{}/feed.{}", paths::LOBBY, format.extension()),
    );
    let updated = feed.updated;
    respond(
        &request,
        format,
        format.render(feed),
        updated,
        service.now(),
    )
}

async fn deadlines(
    State(service): State<Service>,
    site: PublicUrl,
    Path(code): Path<String>,
) -> Result<Response, Problem> {
    let code = Key::parse(&code).ok_or(Error::NotFound("calendar"))?;
    let body = calendar::calendar(&service.feeds().deadlines(&code).await?, &site);
    Ok(([(CONTENT_TYPE, calendar::CONTENT_TYPE)], body).into_response())
}

fn respond(
    request: &HeaderMap,
    format: FeedFormat,
    body: String,
    updated: Time,
    now: Time,
) -> Result<Response, Problem> {
    let tag = format!("\"{}\"", Digest::of(&body));
    // A date has whole seconds. This second may bring more news, so it is not vouched for yet.
    let settled = updated.min(now + SignedDuration::from_secs(-1));
    let date = DateTimePrinter::new().timestamp_to_rfc9110_string(&settled.timestamp());
    let validators = [
        // Weak, since the same tag goes with the compressed bytes.
        (ETAG, format!("W/{tag}")),
        (LAST_MODIFIED, date.map_err(Problem::internal)?),
        (VARY, "accept-encoding".to_owned()),
    ];
    Ok(if is_known(request, &tag, updated) {
        (StatusCode::NOT_MODIFIED, validators).into_response()
    } else {
        (validators, [(CONTENT_TYPE, format.content_type())], body).into_response()
    })
}

/// RFC 9110, 13.2.2: where there are tags, the date counts for nothing.
fn is_known(request: &HeaderMap, tag: &str, updated: Time) -> bool {
    if request.contains_key(IF_NONE_MATCH) {
        return has_tag(request, tag);
    }
    let since = request.get(IF_MODIFIED_SINCE);
    let since = since.and_then(|date| DateTimeParser::new().parse_timestamp(date.as_bytes()).ok());
    since.is_some_and(|since| updated.timestamp().as_second() <= since.as_second())
}

pub(super) fn has_tag(request: &HeaderMap, tag: &str) -> bool {
    let lists = request.get_all(IF_NONE_MATCH).into_iter();
    let mut tags = lists.flat_map(|list| list.to_str().unwrap_or_default().split(','));
    tags.any(|known| [tag, "*"].contains(&known.trim().trim_start_matches("W/")))
}
