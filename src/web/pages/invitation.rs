//! An invitation. Opening it changes nothing: only its button takes the seat.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{FormError, PageResult, show, show_as};
use super::my_games::known_name;
use super::parts::{FormFields, Roster, Zone};
use super::status::Waiting;
use crate::engine::standing::Book;
use crate::engine::{Seat, Seats};
use crate::paths;
use crate::service::mail::{MailSettings, MailToken};
use crate::service::{Caller, InvitationView, JoinInput, Service, limits};
use crate::web::App;
use crate::web::error::Retry;

pub fn routes() -> Router<App> {
    Router::new().route("/invitations/{code}", get(invitation).post(take_seat))
}

#[derive(Template)]
#[template(path = "invitation.html")]
struct InvitationPage {
    invited: InvitationView,
    zone: Zone,
    mail: MailSettings,
    typed: JoinInput,
    refusal: Option<String>,
}

impl InvitationPage {
    /// What the routine would answer for the seat, if the game has one. It is empty for a seat not yet drawn.
    fn routine(&self) -> Option<String> {
        let game = &self.invited.overview;
        let view = game.opening_view(Some(self.invited.seat.unwrap_or(Seat(0))));
        let answers = view.standing()?.routine(&Book::default());
        Some(
            self.invited
                .seat
                .map_or_else(String::new, |_| answers.join(" ")),
        )
    }

    /// The name of whoever now has the seat that the invitation led to.
    fn holder(&self) -> Option<&str> {
        self.invited
            .overview
            .seat_statuses
            .get(self.invited.seat?.index())?
            .player()
    }
}

async fn invitation(
    State(service): State<Service>,
    caller: Caller,
    Path(code): Path<String>,
    Query(query): Query<FormFields>,
) -> PageResult {
    let invited = service.invited(&caller, &code).await?;
    if let Some(seat) = invited
        .seat
        .filter(|&it| invited.used && invited.held.contains(it))
    {
        let mut address = paths::game(&invited.overview.id);
        if invited.held.len() > 1 {
            address += &format!("?as={}", Roster::of(&invited.overview).id(seat));
        }
        return Ok(Redirect::to(&address).into_response());
    }
    let mail = service.mailboxes().settings(caller.player()).await?;
    let mut email = mail.address.clone();
    let mailed = MailToken::parse(query.text("mail"));
    if let Some(proof) = mailed.as_ref().filter(|_| email.is_empty()) {
        email = service
            .mailboxes()
            .invited_address(proof)
            .await?
            .unwrap_or_default();
    }
    let typed = JoinInput {
        name: known_name(&service, &caller).await?,
        email,
        mailed,
        ..JoinInput::default()
    };
    show(&InvitationPage {
        mail,
        invited,
        zone: Zone::of(&service, caller.player()).await?,
        typed,
        refusal: None,
    })
}

async fn take_seat(
    State(service): State<Service>,
    caller: Caller,
    Path(code): Path<String>,
    Form(form): Form<FormFields>,
) -> PageResult {
    let typed = JoinInput {
        name: form.text("name").to_owned(),
        words: form.text("words").to_owned(),
        email: form.text("email").to_owned(),
        mailed: MailToken::parse(form.text("mail")),
        second_seat: form.has("second_seat", "true"),
        routine: form.has("routine", "true"),
    };
    let error = match service.join(&caller, &code, &typed).await {
        Ok(joined) => {
            Zone::adopt(&service, &caller, &form).await;
            return Ok(Redirect::to(&paths::game(&joined.game)).into_response());
        }
        Err(error) => error,
    };
    let retry = Retry::after(&error);
    let FormError { status, refusal } = error.try_into()?;
    let page = InvitationPage {
        mail: service.mailboxes().settings(caller.player()).await?,
        invited: service.invited(&caller, &code).await?,
        zone: Zone::of(&service, caller.player()).await?,
        typed,
        refusal: Some(refusal.to_string()),
    };
    Ok(retry.mark(show_as(status, &page)?))
}
