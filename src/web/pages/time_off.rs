//! A player's absences, and votes to pause or resume.

use axum::extract::State;
use axum::{Form, Router};

use super::failure::PageResult;
use super::frame::GameFrame;
use super::orders::{conclude, or_game};
use super::parts::{FormFields, Rejected, typed_time};
use crate::engine::{Seat, Seats};
use crate::paths::PublicUrl;
use crate::service::{SeatStatus, Seated, Service, Status, Time};
use crate::web::App;

/// The id of the form that declares an absence.
const ABSENCE: &str = "absence";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/absence", or_game().post(declare_absence))
        .route("/games/{id}/vote", or_game().post(vote))
}

/// What a game's page says of absences and votes.
pub struct TimeOff<'a> {
    frame: &'a GameFrame,
    /// An absence that was just turned down.
    pub rejected: Option<&'a Rejected>,
}

impl<'a> TimeOff<'a> {
    pub fn new(frame: &'a GameFrame, rejected: Option<&'a Rejected>) -> Self {
        let shown = frame.game.status != Status::Finished;
        let rejected = rejected.filter(|it| shown && it.came_from(ABSENCE));
        Self { frame, rejected }
    }

    pub fn shows_refusal(&self) -> bool {
        self.rejected.is_some()
    }

    pub fn kept(&self) -> Option<&FormFields> {
        self.rejected.map(|it| &it.fields)
    }

    pub fn bot_stands_in(&self) -> bool {
        self.my_seat_status()
            .is_some_and(|it| it.stands_in_for.is_some())
    }

    pub fn absences(&self) -> Vec<(Seat, Time)> {
        let seat_statuses = self.frame.game.seat_statuses.iter();
        let absence = |seat_status: &SeatStatus| {
            Some((seat_status.info.seat, away(seat_status, self.frame)?))
        };
        seat_statuses.filter_map(absence).collect()
    }

    pub fn am_away(&self) -> bool {
        self.my_seat_status()
            .is_some_and(|it| away(it, self.frame).is_some())
    }

    pub fn is_paused(&self) -> bool {
        self.frame.game.status == Status::Paused
    }

    pub fn motion(&self) -> &'static str {
        if self.is_paused() { "resume" } else { "pause" }
    }

    /// The votes that count: a bot has none.
    pub fn votes(&self) -> Seats {
        let game = &self.frame.game;
        let people = game.people().iter();
        people.filter(|&it| game.timer.votes.contains(it)).collect()
    }

    /// Whether the table has a motion before it.
    pub fn vote_is_open(&self) -> bool {
        match self.frame.game.status {
            Status::Paused => true,
            Status::Playing => !self.votes().is_empty(),
            Status::Seating | Status::Finished => false,
        }
    }

    pub fn can_vote(&self) -> bool {
        self.my_seat_status().is_some() && !self.bot_stands_in()
    }

    pub fn have_voted(&self) -> bool {
        let seat = self.frame.game.seat;
        seat.is_some_and(|seat| self.votes().contains(seat))
    }

    fn my_seat_status(&self) -> Option<&SeatStatus> {
        self.frame
            .game
            .seat_statuses
            .get(self.frame.game.seat?.index())
    }
}

/// When a seat's player will be back, if they are away now.
pub fn away(seat_status: &SeatStatus, frame: &GameFrame) -> Option<Time> {
    seat_status.away_until.filter(|&until| until > frame.now)
}

async fn declare_absence(
    State(service): State<Service>,
    site: PublicUrl,
    seated: Seated,
    Form(form): Form<FormFields>,
) -> PageResult {
    let until = (!form.has("back", "true")).then(|| typed_time(&form));
    let outcome = match until.transpose() {
        Ok(until) => service.declare_absence(&seated, until).await,
        Err(error) => Err(error),
    };
    conclude(&service, &site, seated.visitor(), form, outcome).await
}

async fn vote(
    State(service): State<Service>,
    site: PublicUrl,
    seated: Seated,
    Form(form): Form<FormFields>,
) -> PageResult {
    let outcome = match form.has("withdraw", "true") {
        true => service.withdraw_vote(&seated).await,
        false => service.vote(&seated, form.has("pause", "true")).await,
    };
    conclude(&service, &site, seated.visitor(), form, outcome).await
}
