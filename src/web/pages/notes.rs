//! A player's private notes on one game.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::frame::{GameFrame, Section};
use super::parts::FormFields;
use crate::engine::{Digest, Refusal};
use crate::paths;
use crate::render::letter;
use crate::service::{Error, Result, Service, Visitor, limits};
use crate::web::App;

const PATH: &str = "/notes";

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/notes", get(notes).post(save))
}

#[derive(Template)]
#[template(path = "game/notes.html")]
struct NotesPage {
    frame: GameFrame,
    current: String,
    saved: String,
    typed: String,
    /// The digest of the saved notes that `typed` began from.
    base: String,
    /// Whether `typed` is two texts put together, for the player to settle.
    merged: bool,
    refusal: Option<Refusal>,
}

impl NotesPage {
    async fn load(service: &Service, visitor: Visitor) -> Result<Self> {
        let saved = service.notes(&visitor).await?;
        let mut frame = GameFrame::load(service, visitor, Section::Letters).await?;
        frame.address = frame.url(PATH);
        Ok(Self {
            current: frame.url(PATH),
            typed: saved.clone(),
            base: Digest::of(&saved).to_string(),
            merged: false,
            refusal: None,
            saved,
            frame,
        })
    }
}

async fn notes(State(service): State<Service>, visitor: Visitor) -> PageResult {
    show(&NotesPage::load(&service, visitor).await?)
}

async fn save(
    State(service): State<Service>,
    visitor: Visitor,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (typed, base) = (form.text("body"), form.text("base"));
    let Err(error) = service.save_notes(&visitor, typed, base).await else {
        return Ok(Redirect::to(&(paths::game(visitor.game()) + PATH)).into_response());
    };
    let mut page = NotesPage::load(&service, visitor).await?;
    page.merged = matches!(error, Error::Stale(_));
    if page.merged {
        page.typed = both(&page.saved, typed);
    } else {
        (page.typed, page.base) = (typed.to_owned(), base.to_owned());
    }
    let FormError { status, refusal } = error.try_into()?;
    page.refusal = Some(refusal);
    show_as(status, &page)
}

/// Every line of two texts. Those with which both begin or end are given once.
fn both(saved: &str, typed: &str) -> String {
    let [saved, typed] = [saved, typed].map(|text| Vec::from_iter(text.trim().lines()));
    let same = |(one, other): &(&&str, &&str)| one == other;
    let head = saved.iter().zip(&typed).take_while(same).count();
    let ends = saved[head..].iter().rev().zip(typed[head..].iter().rev());
    let tail = ends.take_while(same).count();
    let [theirs, ours] = [&saved, &typed].map(|lines| &lines[head..lines.len() - tail]);
    let differing = match theirs.is_empty() || ours.is_empty() {
        true => [theirs, ours].concat(),
        false => [&["[Saved elsewhere:]"], theirs, &["[Written here:]"], ours].concat(),
    };
    [&saved[..head], &differing, &saved[saved.len() - tail..]]
        .concat()
        .join("\n")
}
