//! Taking or asking for a seat without an invitation. A substitute is shown the public position first.

use askama::Template;
use axum::extract::State;
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{PageResult, ShownForm, go_to};
use super::my_games::known_name;
use super::parts::{self, FormFields, LinkPreview, MapFigure, Roster, Zone};
use super::status::Waiting;
use crate::engine::Panel;
use crate::paths::{self, PublicUrl};
use crate::service::mail::MailSettings;
use crate::service::{
    Application, Caller, Company, JoinInput, Joining, Overview, RequestState, Service, Visitor,
    limits,
};
use crate::web::App;

/// In bytes. A longer one is left to the rules, since it would bury the choice of seats.
const LONGEST_AIM: usize = 200;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/join", get(blank).post(apply))
}

#[derive(Template)]
#[template(path = "join.html")]
struct JoinPage<'a> {
    game: Overview,
    company: Company,
    is_by_lot: bool,
    unwelcome: Option<String>,
    is_moderator: bool,
    request: Option<RequestState>,
    preview: LinkPreview,
    mail: MailSettings,
    zone: Zone,
    form: &'a ShownForm,
}

/// What a substitute takes over, as anyone can see it.
pub fn position(game: &Overview) -> (Option<MapFigure>, Vec<Panel>) {
    let Some(play) = &game.play else {
        return (None, Vec::new());
    };
    (MapFigure::of(game, &*play.view, ""), play.view.panels())
}

async fn blank(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    visitor: Visitor,
) -> PageResult {
    if visitor.seat().is_some() {
        return go_to(&paths::game(visitor.game()));
    }
    let (name, mail) = (
        known_name(&service, &caller).await?,
        service.mailboxes().settings(caller.player()).await?,
    );
    show(
        &service,
        &site,
        &visitor,
        &ShownForm::filled(&[("name", &name), ("email", &mail.address)]),
    )
    .await
}

async fn show(
    service: &Service,
    site: &PublicUrl,
    visitor: &Visitor,
    form: &ShownForm,
) -> PageResult {
    let game = service.public_overview(visitor).await?;
    form.show(&JoinPage {
        company: service.people().company(visitor).await?,
        is_moderator: visitor.is_moderator(),
        unwelcome: service.why_unwelcome(visitor).await?,
        is_by_lot: service.draws_seats_by_lot(visitor).await?,
        request: service.own_request(visitor).await?,
        preview: LinkPreview::of_game(&game, site),
        mail: service.mailboxes().settings(visitor.player()).await?,
        zone: Zone::of(service, visitor.player()).await?,
        game,
        form,
    })
}

async fn apply(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    visitor: Visitor,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (page, text) = (paths::game(visitor.game()), |name| {
        form.text(name).to_owned()
    });
    if form.has("act", "withdraw") {
        service.withdraw_request(&visitor).await?;
        return go_to(&format!("{page}/join"));
    }
    let application = Application {
        input: JoinInput {
            name: text("name"),
            words: text("words"),
            email: text("email"),
            routine: form.has("routine", "true"),
            ..JoinInput::default()
        },
        wishes: form.all("seat").map(str::to_owned).collect(),
        note: text("note"),
    };
    match service.apply(&caller, visitor.game(), &application).await {
        Ok(seat) => {
            Zone::adopt(&service, &caller, &form).await;
            go_to(&if seat.is_some() {
                page
            } else {
                format!("{page}/join")
            })
        }
        Err(error) => show(&service, &site, &visitor, &ShownForm::refused(form, error)?).await,
    }
}
