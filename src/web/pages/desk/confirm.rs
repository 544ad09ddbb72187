//! The step before an act that cannot simply be undone: it says what will happen.

use askama::Template;

use super::request::{HOLDER, Request};
use crate::engine::{Audience, Prose, Seat, Seats};
use crate::prose;
use crate::render::letter;
use crate::service::{Act, Chair, Desk, Error, Moderator, Overview, Service};
use crate::service::{Message, ReportEntry, Result};
use crate::web::pages::parts::{Cast, Fields, occupant};
use crate::web::pages::status;
use crate::web::paths;

#[derive(Template)]
#[template(path = "desk/confirm.html")]
pub struct ConfirmPage {
    game: Overview,
    warning: Warning,
    /// The form, to be sent again, with how the game stands in all that the warning names.
    form: Fields,
    back: String,
}

enum Warning {
    /// With who will give a default, and for what.
    Advance(Vec<Prose>),
    Replace(Seat, String),
    HandToBot(Seat),
    Appoint(Seat, String),
    Hide(Message),
    TakeBack(ReportEntry),
    End,
    /// With the winners.
    Finish(Seats),
    Delete,
}

impl ConfirmPage {
    /// `None` if the request needs no second thought, or is sure to be refused.
    pub async fn of(
        service: &Service,
        moderator: &Moderator,
        request: &Request,
        form: &Fields,
        back: &str,
    ) -> Result<Option<Self>> {
        let desk = service.desk(moderator).await?;
        let game = &desk.overview;
        let warning = match request {
            Request::Advance { question, .. } => defaults(game, *question).map(Warning::Advance),
            Request::Delete { .. } => Some(Warning::Delete),
            Request::Act(Act::TakeBack { report, .. }) => {
                let mut reports = service.reports(moderator.visitor()).await?.into_iter();
                let found = reports.find(|entry| entry.number == *report);
                found.map(Warning::TakeBack)
            }
            Request::Act(Act::Hide { message }) => {
                let found = service.message(moderator.visitor(), message).await?;
                (found.audience == Audience::Public).then_some(Warning::Hide(found))
            }
            Request::Act(Act::Order { text, question }) => {
                let verdict = service.verdict_after(moderator, text, *question).await?;
                verdict.map(Warning::Finish)
            }
            Request::Act(act) => warning(game, act)?,
        };
        if let (Some(_), Request::Act(act)) = (&warning, request) {
            service.check_act(moderator, act).await?;
        }
        Ok(warning.map(|warning| Self {
            form: Fields([form.0.clone(), warning.premises(&desk)].concat()),
            game: desk.overview,
            warning,
            back: back.to_owned(),
        }))
    }

    fn verb(&self) -> &'static str {
        match self.warning {
            Warning::Advance(_) => "Move the game on",
            Warning::Replace(..) => "Replace the player",
            Warning::HandToBot(_) => "Hand the seat to a bot",
            Warning::Appoint(..) => "Appoint a moderator",
            Warning::Hide(_) => "Hide the post",
            Warning::TakeBack(_) => "Take the game back",
            Warning::End | Warning::Finish(_) => "End the game",
            Warning::Delete => "Delete the game",
        }
    }
}

impl Warning {
    /// The fields by which the act is refused if this warning is out of date when it is confirmed.
    fn premises(&self, desk: &Desk) -> Vec<(String, String)> {
        let game = &desk.overview;
        let holder = |seat: Seat| {
            let name = format!("{HOLDER}{}", game.seats()[seat.index()].id);
            (name, desk.attendance[seat.index()].holder.clone())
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

fn warning(game: &Overview, act: &Act) -> Result<Option<Warning>> {
    Ok(match act {
        Act::Replace { seat, .. } => {
            let taken = Some(chair(game, seat)?).filter(|it| it.occupant.is_some());
            taken.map(|chair| Warning::Replace(chair.info.seat, occupant(chair)))
        }
        Act::HandToBot { seat, .. } => Some(Warning::HandToBot(chair(game, seat)?.info.seat)),
        Act::Appoint { seat, .. } => {
            let chair = chair(game, seat)?;
            let name = chair.stands_in_for.clone();
            Some(Warning::Appoint(
                chair.info.seat,
                name.unwrap_or_else(|| occupant(chair)),
            ))
        }
        Act::End { .. } => Some(Warning::End),
        _ => None,
    })
}

fn chair<'a>(game: &'a Overview, id: &str) -> Result<&'a Chair> {
    let found = game.chairs.iter().find(|chair| chair.info.id == id);
    found.ok_or(Error::NotFound("seat"))
}

/// Who owes what, if the game still stands at `question`.
fn defaults(game: &Overview, question: u32) -> Option<Vec<Prose>> {
    let play = game.play.as_ref().filter(|it| it.question == question)?;
    let line = |seat: Seat, what: &str| {
        let (name, chair) = (
            Cast::of(game).labels(Seats::one(seat)),
            &game.chairs[seat.index()],
        );
        prose![name, " (", occupant(chair), "), awaited ", what]
    };
    let tasks = status::tasks(play);
    let lines = (tasks.iter()).flat_map(|(what, seats)| seats.iter().map(|seat| line(seat, what)));
    Some(lines.collect())
}
