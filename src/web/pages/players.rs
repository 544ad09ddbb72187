//! A game's people with their records, and the forms that block or report one.

use askama::Template;
use axum::extract::{Query, State};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{PageResult, ShownForm, go_to};
use super::frame::{GameFrame, Section};
use super::parts::{self, FormFields};
use crate::paths;
use crate::service::{Company, HOST, LeagueId, Network, Service, Visitor, Whom, limits};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/games/{id}/players", get(players).post(act))
}

#[derive(Template)]
#[template(path = "game/people.html")]
struct PlayersPage<'a> {
    frame: GameFrame,
    company: Company,
    league: Option<LeagueId>,
    done: Option<&'static str>,
    form: &'a ShownForm,
}

impl PlayersPage<'_> {
    /// Each person but the reader: the value of their option, and its label.
    fn others(&self) -> Vec<(String, String)> {
        let (game, visitor) = (&self.frame.game, &self.frame.visitor);
        let host = self.company.host.iter().filter(|_| !visitor.is_moderator());
        let host = host.map(|it| {
            (
                format!("{HOST} {}", it.name),
                format!("The host, {}", it.name)
                    .trim_end_matches([',', ' '])
                    .to_owned(),
            )
        });
        let seats = game
            .seat_statuses
            .iter()
            .filter(|it| !visitor.seats().contains(it.info.seat));
        let seated = seats.filter_map(|it| {
            Some((
                format!("{} {}", it.info.id, it.player()?),
                format!("{}: {}", it.info.name, it.player()?),
            ))
        });
        seated.chain(host).collect()
    }
}

async fn players(
    State(service): State<Service>,
    visitor: Visitor,
    Query(query): Query<FormFields>,
) -> PageResult {
    let done = match query.text("done") {
        "block" => Some("They are blocked. You can undo that on your profile."),
        "report" => Some("Your report has gone to this server’s operator."),
        _ => None,
    };
    show(&service, visitor, done, &ShownForm::default()).await
}

async fn show(
    service: &Service,
    visitor: Visitor,
    done: Option<&'static str>,
    form: &ShownForm,
) -> PageResult {
    let company = service.people().company(&visitor).await?;
    form.show(&PlayersPage {
        league: service.leagues().of_game(&visitor).await?,
        frame: GameFrame::load(service, visitor, Section::Players).await?,
        company,
        done,
        form,
    })
}

async fn act(
    State(service): State<Service>,
    network: Network,
    visitor: Visitor,
    Form(form): Form<FormFields>,
) -> PageResult {
    let whom = form.text("whom").split_once(' ').map(|(place, seen)| Whom {
        place,
        seen: Some(seen),
    });
    let (act, outcome) = match (form.text("act"), whom) {
        ("block", Some(whom)) => ("block", service.people().block(&visitor, whom).await),
        (_, whom) => (
            "report",
            service
                .people()
                .complain(&visitor, network, whom, form.text("words"))
                .await,
        ),
    };
    match outcome {
        Ok(()) => go_to(&format!(
            "{}/players?done={act}",
            paths::game(visitor.game())
        )),
        Err(error) => show(&service, visitor, None, &ShownForm::refused(form, error)?).await,
    }
}
