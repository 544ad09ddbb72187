//! A game that waits for its players.

use askama::Template;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect};
use axum::routing::post;
use axum::{Form, Router};

use super::failure::{PageResult, show};
use super::frame::GameFrame;
use super::parts::{self, FormFields, LinkPreview};
use super::thread::Thread;
use crate::engine::{HostOption, Seat};
use crate::paths::{self, PublicUrl};
use crate::service::{Act, Joining, Moderator, NO_HOLDER, OpenRequest, Service};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/bots", post(seat_bot))
}

#[derive(Template)]
#[template(path = "game/seating.html")]
struct SeatingPage {
    frame: GameFrame,
    thread: Thread,
    sends_mail: bool,
    is_rematch: bool,
    /// The open invitations, for the moderator alone.
    links: Vec<(Option<Seat>, String)>,
    requests: Vec<OpenRequest>,
    join_link: String,
    preview: LinkPreview,
}

impl SeatingPage {
    /// The heading names the edition, and the seats are listed below.
    fn options(&self) -> Vec<HostOption> {
        let mut options = self.frame.game.rules().options();
        options.retain(|it| !(it.shapes_seats && self.frame.game.edition().is_some()));
        options
    }

    fn free(&self) -> usize {
        let seat_statuses = self.frame.game.seat_statuses.iter();
        seat_statuses
            .filter(|seat_status| seat_status.occupant.is_none())
            .count()
    }

    fn link_to(&self, seat: Seat) -> Option<&str> {
        let found = self.links.iter().find(|(to, _)| *to == Some(seat));
        found.map(|(_, link)| link.as_str())
    }

    fn by_lot(&self) -> Vec<&str> {
        let open = self.links.iter().filter(|(to, _)| to.is_none());
        open.map(|(_, link)| link.as_str()).collect()
    }
}

pub async fn page(
    service: &Service,
    site: &PublicUrl,
    frame: GameFrame,
    thread: Thread,
) -> PageResult {
    let (invitations, requests) = match frame.visitor.clone().moderator() {
        Ok(moderator) if !frame.game.is_closed() => (
            service.invitations(&moderator).await?,
            service.requests(&moderator).await?,
        ),
        _ => Default::default(),
    };
    let links = invitations
        .iter()
        .map(|it| (it.seat, site.join(&paths::invitation(&it.code))))
        .collect();
    show(&SeatingPage {
        is_rematch: service.keeps_seats(&frame.visitor).await?,
        sends_mail: service.sends_mail(),
        join_link: site.join(&frame.url("/join")),
        preview: LinkPreview::of_game(&frame.game, site),
        requests,
        frame,
        thread,
        links,
    })
}

async fn seat_bot(
    State(service): State<Service>,
    moderator: Moderator,
    Form(form): Form<FormFields>,
) -> PageResult {
    // The page offers this for empty seats alone, and someone may have taken the seat since.
    let act = Act::HandToBot {
        seat: form.text("seat").to_owned(),
        holder: Some(NO_HOLDER.to_owned()),
    };
    service
        .moderate(&moderator, &act, &form.idempotency_key())
        .await?;
    Ok(Redirect::to(&paths::game(moderator.game())).into_response())
}
