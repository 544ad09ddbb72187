//! The HTML pages: a file for each resource, and under [`parts`] the pieces that they share.
//!
//! A handler calls the service and picks a template. No page knows any one game. Every write is a
//! POST that ends in a redirect; one that is refused shows its form again, as it was filled in.

mod accordion;
mod catch_up;
mod dashboard;
mod deal;
mod deal_page;
mod draft;
mod failure;
mod forecast;
mod forget;
mod forum;
mod frame;
mod front;
mod game;
mod history;
mod host;
mod invitation;
mod join;
mod league;
mod leave;
mod letters;
mod library;
mod listing;
mod lobby;
mod mail;
mod mail_links;
mod manual;
mod menu;
mod my_feed;
mod my_games;
mod news;
mod notes;
mod offer;
mod operator;
mod orders;
mod parts;
mod players;
mod primer;
mod profile;
mod prompt_panel;
mod reports;
mod rulebook;
mod rules;
mod sandbox;
mod seating;
mod shipped_scenarios;
mod standing;
mod status;
mod tables;
mod thread;
mod time_off;

use axum::Router;

pub use failure::show_problems;
pub use mail_links::one_click;

use super::App;

pub fn routes() -> Router<App> {
    Router::new()
        .merge(front::routes())
        .merge(host::routes())
        .merge(library::routes())
        .merge(invitation::routes())
        .merge(lobby::routes())
        .merge(join::routes())
        .merge(leave::routes())
        .merge(players::routes())
        .merge(profile::routes())
        .merge(league::routes())
        .merge(operator::routes())
        .merge(my_feed::routes())
        .merge(forget::routes())
        .merge(forum::routes())
        .merge(my_games::routes())
        .merge(mail::routes())
        .merge(mail_links::routes())
        .merge(rules::routes())
        .merge(game::routes())
        .merge(rulebook::routes())
        .merge(tables::routes())
        .merge(forecast::routes())
        .merge(history::routes())
        .merge(sandbox::routes())
        .merge(primer::routes())
        .merge(manual::routes())
        .merge(seating::routes())
        .merge(orders::routes())
        .merge(standing::routes())
        .merge(time_off::routes())
        .merge(dashboard::routes())
        .merge(deal::routes())
        .merge(letters::routes())
        .merge(notes::routes())
        .merge(reports::routes())
}
