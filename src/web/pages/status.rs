//! Where a game stands, in a sentence or two.

use askama::Template;
use askama::filters::HtmlSafe;

use super::parts::{Roster, Zone};
use crate::engine::{Prose, Seat, Seats};
use crate::prose;
use crate::service::{Overview, PauseCause, PlayState, Time};

/// Who is awaited and until when, or else what holds the game up.
#[derive(Template)]
#[template(path = "parts/waiting.html")]
pub struct Waiting<'a> {
    game: &'a Overview,
    zone: &'a Zone,
    /// For a line in a list: it leaves out what each seat is awaited for.
    brief: bool,
}

impl HtmlSafe for Waiting<'_> {}

enum WaitState {
    Seating,
    Closed,
    Over(Seats),
    Full,
    Paused(PauseCause),
    /// These awaited seats have no player.
    Vacant(Seats),
    Overdue,
    Running(Option<Time>),
}

impl<'a> Waiting<'a> {
    pub fn in_full(game: &'a Overview, zone: &'a Zone) -> Self {
        let brief = false;
        Self { game, zone, brief }
    }

    pub fn in_brief(game: &'a Overview, zone: &'a Zone) -> Self {
        let brief = true;
        Self { game, zone, brief }
    }

    fn state(&self) -> WaitState {
        let Some(play) = &self.game.play else {
            return if self.game.is_closed() {
                WaitState::Closed
            } else {
                WaitState::Seating
            };
        };
        let (timer, empty) = (&self.game.timer, self.game.empty_seats());
        let vacant: Seats = empty
            .iter()
            .filter(|&it| play.awaiting.contains(it))
            .collect();
        match (play.winners, timer.pause) {
            (Some(winners), _) => WaitState::Over(winners),
            _ if timer.full => WaitState::Full,
            (None, Some(pause)) => WaitState::Paused(pause.cause),
            _ if !vacant.is_empty() => WaitState::Vacant(vacant),
            _ if timer.overdue => WaitState::Overdue,
            _ => WaitState::Running(timer.deadline()),
        }
    }

    /// Completes "Waiting …". Those who owe the same thing are named together.
    fn for_whom(&self) -> Prose {
        let Some(play) = self.game.play.as_ref().filter(|_| !self.brief) else {
            return prose!["for ", self.names(self.game.awaiting())];
        };
        let clause = |(what, seats)| prose!["for ", self.names(seats), " ", what];
        Prose::list(tasks(play).into_iter().map(clause), "and")
    }

    fn names(&self, seats: Seats) -> Prose {
        let name = |seat| {
            let you = if Some(seat) == self.game.seat {
                " (you)"
            } else {
                ""
            };
            prose![Roster::of(self.game).names(Seats::one(seat)), you]
        };
        Prose::list(seats.iter().map(name), "and")
    }
}

/// Each thing that is awaited, and from whom.
pub fn tasks(play: &PlayState) -> Vec<(String, Seats)> {
    let mut tasks: Vec<(String, Seats)> = Vec::new();
    for awaited in play.view.awaited() {
        match tasks.iter_mut().find(|(what, _)| *what == awaited.what) {
            Some((_, seats)) => *seats = seats.with(awaited.seat),
            None => tasks.push((awaited.what, Seats::one(awaited.seat))),
        }
    }
    tasks
}

pub fn outcome(game: &Overview, winners: Seats) -> String {
    let named = |seat: Seat| {
        let power = Roster::of(game).names(Seats::one(seat));
        match game.seat_statuses[seat.index()]
            .player()
            .filter(|_| game.sandbox.is_none())
        {
            Some(player) => prose![power, " (", player, ")"],
            None => power,
        }
    };
    let names = Prose::list(winners.iter().map(named), "and");
    match winners.len() {
        _ if game.timer.abandoned => "Ended by its moderator".to_owned(),
        0 if game.edition().is_some() => "Ended with no winner named".to_owned(),
        0 => "Nobody wins".to_owned(),
        1 => format!("Victory for {names}"),
        _ => format!("{} share the victory", names.capitalised()),
    }
}
