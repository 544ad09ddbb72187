//! The Open Graph tags by which a link unfolds in a chat or a forum.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::{Report, count};
use crate::paths::{self, PublicUrl};
use crate::service::{League, Overview};

/// It says nothing that a stranger could not see.
#[derive(Template)]
#[template(path = "parts/preview.html")]
pub struct LinkPreview {
    title: String,
    description: String,
    url: String,
    image: Option<String>,
}

impl HtmlSafe for LinkPreview {}

impl LinkPreview {
    pub fn of_game(game: &Overview, site: &PublicUrl) -> Self {
        let stage = match &game.play {
            Some(play) if play.winners.is_some() => "The game is over.".to_owned(),
            Some(play) => format!("{}.", play.view.phase().title),
            None if game.is_closed() => "It was closed before it began.".to_owned(),
            None => format!(
                "It waits for {}.",
                count(game.empty_seats().len() as u32, "more player")
            ),
        };
        let page = paths::game(&game.id);
        Self {
            title: game.title.clone(),
            description: format!("{}. {stage} {}", game.name(), game.timer.pace),
            // Whoever unfolds it keeps the picture, so a later one needs another address.
            image: game.edition().is_none().then(|| {
                site.join(&format!(
                    "{page}/map.png?at={}",
                    game.play.as_ref().map_or(0, |play| play.report)
                ))
            }),
            url: site.join(&page),
        }
    }

    pub fn of_league(league: &League, site: &PublicUrl) -> Self {
        let (players, rounds) = (league.standings.len() as u32, league.rounds.len() as u32);
        Self {
            title: league.title.clone(),
            description: format!(
                "A league of {}, with {} and {} so far.",
                league.game_name,
                count(players, "player"),
                count(rounds, "round")
            ),
            url: site.join(&paths::league(&league.id)),
            image: None,
        }
    }

    pub fn of_report(game: &Overview, report: &Report, site: &PublicUrl) -> Self {
        Self {
            title: format!("{}: {}", game.title, report.title),
            description: format!("Report {} of a game of {}.", report.number, game.name()),
            url: site.join(&paths::report(&game.id, report.number)),
            image: game
                .edition()
                .is_none()
                .then(|| site.join(&paths::report_png(&game.id, report.number))),
        }
    }
}
