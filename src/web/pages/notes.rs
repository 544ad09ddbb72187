//! A player's private notes on one game.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{Page, Setback, show, show_as};
use super::frame::{Frame, Section};
use super::parts::Fields;
use crate::engine::Refusal;
use crate::office::{Office, Result, Visitor, limits};
use crate::print::letter;
use crate::web::{App, paths};

const PATH: &str = "/notes";

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/notes", get(notes).post(save))
}

#[derive(Template)]
#[template(path = "game/notes.html")]
struct NotesPage {
    frame: Frame,
    current: String,
    saved: String,
    typed: String,
    refusal: Option<Refusal>,
}

impl NotesPage {
    async fn load(office: &Office, visitor: Visitor) -> Result<Self> {
        let saved = office.notes(&visitor).await?;
        let mut frame = Frame::load(office, visitor, Section::Letters).await?;
        frame.address = frame.url(PATH);
        Ok(Self {
            current: frame.url(PATH),
            typed: saved.clone(),
            refusal: None,
            saved,
            frame,
        })
    }
}

async fn notes(State(office): State<Office>, visitor: Visitor) -> Page {
    show(&NotesPage::load(&office, visitor).await?)
}

async fn save(State(office): State<Office>, visitor: Visitor, Form(form): Form<Fields>) -> Page {
    let typed = form.text("body").to_owned();
    let Setback { status, refusal } = match office.save_notes(&visitor, &typed).await {
        Ok(()) => return Ok(Redirect::to(&(paths::game(visitor.game()) + PATH)).into_response()),
        Err(error) => error.try_into()?,
    };
    let page = NotesPage {
        typed,
        refusal: Some(refusal),
        ..NotesPage::load(&office, visitor).await?
    };
    show_as(status, &page)
}
