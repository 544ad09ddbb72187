//! Where a game stands, in a sentence.

use super::parts::Cast;
use crate::engine::{Prose, Seat, Seats};
use crate::office::Play;
use crate::prose;

/// Who is awaited, and for what. Those who owe the same thing are named together.
pub fn waiting(cast: Cast, play: &Play, reader: Option<Seat>) -> Prose {
    let mut tasks: Vec<(String, Seats)> = Vec::new();
    for awaited in play.view.awaited() {
        match tasks.iter_mut().find(|(what, _)| *what == awaited.what) {
            Some((_, seats)) => *seats = seats.with(awaited.seat),
            None => tasks.push((awaited.what, Seats::one(awaited.seat))),
        }
    }
    let name = |seat| {
        let you = if Some(seat) == reader { " (you)" } else { "" };
        prose![cast.names(Seats::one(seat)), you]
    };
    let clauses = tasks.into_iter().map(|(what, seats)| {
        prose![
            "for ",
            Prose::list(seats.iter().map(name), "and"),
            " ",
            what
        ]
    });
    prose!["Waiting ", Prose::list(clauses, "and"), "."]
}

pub fn outcome(cast: Cast, winners: Seats) -> String {
    match winners.len() {
        0 => "Nobody wins".to_owned(),
        1 => format!("Victory for {}", cast.names(winners)),
        _ => format!("{} share the victory", cast.names(winners)),
    }
}
