//! A player's hand on the clock: absences, and votes to pause or resume.

use axum::extract::State;
use axum::{Form, Router};

use super::failure::Page;
use super::frame::Frame;
use super::orders::{conclude, or_game};
use super::parts::{Fields, Rejected, typed_time};
use crate::engine::{Seat, Seats};
use crate::service::{Chair, Seated, Service, Status, Time};
use crate::web::{App, PublicUrl};

/// The id of the form that declares an absence.
const ABSENCE: &str = "absence";

pub fn routes() -> Router<App> {
    Router::new()
        .route("/games/{id}/absence", or_game().post(declare_absence))
        .route("/games/{id}/vote", or_game().post(vote))
}

/// What a game's page says of absences and votes.
pub struct TimeOff<'a> {
    frame: &'a Frame,
    /// An absence that was just turned down.
    pub rejected: Option<&'a Rejected>,
}

impl<'a> TimeOff<'a> {
    pub fn new(frame: &'a Frame, rejected: Option<&'a Rejected>) -> Self {
        let shown = frame.game.status != Status::Finished;
        let rejected = rejected.filter(|it| shown && it.came_from(ABSENCE));
        Self { frame, rejected }
    }

    pub fn shows_refusal(&self) -> bool {
        self.rejected.is_some()
    }

    pub fn kept(&self) -> Option<&Fields> {
        self.rejected.map(|it| &it.fields)
    }

    pub fn bot_stands_in(&self) -> bool {
        self.my_chair().is_some_and(|it| it.stands_in_for.is_some())
    }

    pub fn absences(&self) -> Vec<(Seat, Time)> {
        let chairs = self.frame.game.chairs.iter();
        let absence = |chair: &Chair| Some((chair.info.seat, away(chair, self.frame)?));
        chairs.filter_map(absence).collect()
    }

    pub fn am_away(&self) -> bool {
        self.my_chair()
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
        self.my_chair().is_some() && !self.bot_stands_in()
    }

    pub fn have_voted(&self) -> bool {
        let seat = self.frame.game.seat;
        seat.is_some_and(|seat| self.votes().contains(seat))
    }

    fn my_chair(&self) -> Option<&Chair> {
        self.frame.game.chairs.get(self.frame.game.seat?.index())
    }
}

/// When a chair's player will be back, if they are away now.
pub fn away(chair: &Chair, frame: &Frame) -> Option<Time> {
    chair.away_until.filter(|&until| until > frame.now)
}

async fn declare_absence(
    State(service): State<Service>,
    site: PublicUrl,
    seated: Seated,
    Form(form): Form<Fields>,
) -> Page {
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
    Form(form): Form<Fields>,
) -> Page {
    let outcome = match form.has("withdraw", "true") {
        true => service.withdraw_vote(&seated).await,
        false => service.vote(&seated, form.has("pause", "true")).await,
    };
    conclude(&service, &site, seated.visitor(), form, outcome).await
}
