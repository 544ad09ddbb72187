//! The confirmation page for an act that cannot simply be undone.

use askama::Template;

use super::request::{DashboardRequest, HOLDER};
use crate::engine::{Audience, Prose, Seat, Seats};
use crate::paths;
use crate::prose;
use crate::render::letter;
use crate::service::{Act, Dashboard, Error, Moderator, Overview, SeatStatus, Service};
use crate::service::{Message, ReportEntry, Result};
use crate::web::pages::parts::{FormFields, Roster, occupant};
use crate::web::pages::status;

#[derive(Template)]
#[template(path = "dashboard/confirm.html")]
pub struct ConfirmActPage {
    game: Overview,
    warning: ActWarning,
    /// The form, to be sent again, with how the game stands in all that the warning names.
    form: FormFields,
    back: String,
}

enum ActWarning {
    /// With who will give a default, and for what.
    Advance(Vec<Prose>),
    Replace(Seat, String),
    HandToBot(Seat),
    Appoint(Seat, String),
    Hide(Box<Message>),
    TakeBack(ReportEntry),
    End,
    /// With the winners.
    Finish(Seats),
    Delete,
}

impl ConfirmActPage {
    /// `None` if the request needs no second thought, or is sure to be refused.
    pub async fn of(
        service: &Service,
        moderator: &Moderator,
        request: &DashboardRequest,
        form: &FormFields,
        back: &str,
    ) -> Result<Option<Self>> {
        let dashboard = service.dashboard(moderator).await?;
        let game = &dashboard.overview;
        let warning = match request {
            DashboardRequest::Advance { question, .. } => {
                defaults(game, *question).map(ActWarning::Advance)
            }
            DashboardRequest::Delete { .. } => Some(ActWarning::Delete),
            DashboardRequest::Act(Act::TakeBack { report, .. }) => {
                let mut reports = service
                    .reports()
                    .list(moderator.visitor())
                    .await?
                    .into_iter();
                let found = reports.find(|entry| entry.number == *report);
                found.map(ActWarning::TakeBack)
            }
            DashboardRequest::Act(Act::Hide { message }) => {
                let found = service.messages().get(moderator.visitor(), message).await?;
                (found.audience == Audience::Public).then_some(ActWarning::Hide(Box::new(found)))
            }
            DashboardRequest::Act(Act::Order { text, question }) => {
                let verdict = service.verdict_after(moderator, text, *question).await?;
                verdict.map(ActWarning::Finish)
            }
            DashboardRequest::Act(act) => warning(game, act)?,
        };
        if let (Some(_), DashboardRequest::Act(act)) = (&warning, request) {
            service.check_act(moderator, act).await?;
        }
        Ok(warning.map(|warning| Self {
            form: FormFields([form.0.clone(), warning.freshness_fields(&dashboard)].concat()),
            game: dashboard.overview,
            warning,
            back: back.to_owned(),
        }))
    }

    fn verb(&self) -> &'static str {
        match self.warning {
            ActWarning::Advance(_) => "Move the game on",
            ActWarning::Replace(..) => "Replace the player",
            ActWarning::HandToBot(_) => "Hand the seat to a bot",
            ActWarning::Appoint(..) => "Appoint a moderator",
            ActWarning::Hide(_) => "Hide the post",
            ActWarning::TakeBack(_) => "Take the game back",
            ActWarning::End | ActWarning::Finish(_) => "End the game",
            ActWarning::Delete => "Delete the game",
        }
    }
}

impl ActWarning {
    /// The fields by which the act is refused if this warning is out of date when it is confirmed.
    fn freshness_fields(&self, dashboard: &Dashboard) -> Vec<(String, String)> {
        let game = &dashboard.overview;
        let holder = |seat: Seat| {
            let name = format!("{HOLDER}{}", game.seats()[seat.index()].id);
            (name, dashboard.attendance[seat.index()].holder.clone())
        };
        let number = |name: &str, number: u32| (name.to_owned(), number.to_string());
        match self {
            Self::Advance(_) => game.awaiting().iter().map(holder).collect(),
            Self::Replace(seat, _) | Self::HandToBot(seat) | Self::Appoint(seat, _) => {
                vec![holder(*seat)]
            }
            Self::TakeBack(_) | Self::End => Vec::from_iter(
                game.play
                    .iter()
                    .map(|play| number("question", play.question)),
            ),
            Self::Delete => vec![number("version", game.version)],
            Self::Hide(_) | Self::Finish(_) => Vec::new(),
        }
    }
}

fn warning(game: &Overview, act: &Act) -> Result<Option<ActWarning>> {
    Ok(match act {
        Act::Replace { seat, .. } => {
            let taken = Some(seat_status(game, seat)?).filter(|it| it.occupant.is_some());
            taken.map(|seat_status| {
                ActWarning::Replace(seat_status.info.seat, occupant(seat_status))
            })
        }
        Act::HandToBot { seat, .. } => {
            Some(ActWarning::HandToBot(seat_status(game, seat)?.info.seat))
        }
        Act::Appoint { seat, .. } => {
            let seat_status = seat_status(game, seat)?;
            let name = seat_status.stands_in_for.clone();
            Some(ActWarning::Appoint(
                seat_status.info.seat,
                name.unwrap_or_else(|| occupant(seat_status)),
            ))
        }
        Act::End { .. } => Some(ActWarning::End),
        _ => None,
    })
}

fn seat_status<'a>(game: &'a Overview, id: &str) -> Result<&'a SeatStatus> {
    let found = game
        .seat_statuses
        .iter()
        .find(|seat_status| seat_status.info.id == id);
    found.ok_or(Error::NotFound("seat"))
}

/// Who owes what, if the game still stands at `question`.
fn defaults(game: &Overview, question: u32) -> Option<Vec<Prose>> {
    let play = game.play.as_ref().filter(|it| it.question == question)?;
    let line = |seat: Seat, what: &str| {
        let (name, seat_status) = (
            Roster::of(game).labels(Seats::one(seat)),
            &game.seat_statuses[seat.index()],
        );
        prose![name, " (", occupant(seat_status), "), awaited ", what]
    };
    let tasks = status::tasks(play);
    let lines = (tasks.iter()).flat_map(|(what, seats)| seats.iter().map(|seat| line(seat, what)));
    Some(lines.collect())
}
