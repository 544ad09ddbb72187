//! The operator's page. Its address is its key, and it shows no secret of any game.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::header::CACHE_CONTROL;
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Form, Router};
use strum::VariantArray;

use super::failure::{PageResult, ShownForm, go_to};
use super::parts::{FormFields, Zone};
use crate::channels::checks::{Finding, Part};
use crate::paths;
use crate::service::admin::{self, BarredPlayer, DiskState, Operator};
use crate::service::{Caller, Complaint, Error, HOST, Result, Service, size};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new().route("/operator/{key}", get(page).post(act))
}

#[derive(Template)]
#[template(path = "operator.html")]
struct OperatorPage<'a> {
    parts: Vec<(Part, Finding)>,
    /// The part that has just been tried.
    tested: Option<Part>,
    disk: DiskState,
    complaints: Vec<(Complaint, String)>,
    barred: Vec<BarredPlayer>,
    done: Option<&'static str>,
    zone: Zone,
    form: &'a ShownForm,
}

fn name(part: &Part) -> &'static str {
    part.into()
}

async fn page(
    State(app): State<App>,
    Path(key): Path<String>,
    Query(query): Query<FormFields>,
) -> PageResult {
    let done = match query.text("done") {
        "dismiss" => Some("The report is dismissed."),
        "bar" | "bar_accused" => Some("The player is barred, and their seats want substitutes."),
        "lift" => Some("The bar is lifted."),
        "remove" => Some("The game is removed."),
        _ => None,
    };
    show(
        &app,
        &Operator::by_link(&app.service, &key).await?,
        None,
        done,
        &ShownForm::default(),
    )
    .await
}

async fn show(
    app: &App,
    operator: &Operator<'_>,
    mut test: Option<(Part, Finding)>,
    done: Option<&'static str>,
    form: &ShownForm,
) -> PageResult {
    let (tested, mut parts) = (test.as_ref().map(|(part, _)| *part), Vec::new());
    for &part in Part::VARIANTS {
        parts.push(match test.take_if(|(tested, _)| *tested == part) {
            Some(outcome) => outcome,
            None => (part, app.checks.state(operator, part).await?),
        });
    }
    let page = form.show(&OperatorPage {
        disk: operator.disk().await?,
        complaints: operator.complaints().await?,
        barred: operator.barred().await?,
        zone: Zone::default(),
        parts,
        tested,
        done,
        form,
    })?;
    Ok(([(CACHE_CONTROL, "no-store")], page).into_response())
}

async fn act(
    State(app): State<App>,
    caller: Caller,
    Path(key): Path<String>,
    Form(form): Form<FormFields>,
) -> PageResult {
    let operator = Operator::by_link(&app.service, &key).await?;
    let error = match form.text("test").parse() {
        Ok(part) => match app
            .checks
            .test(&operator, part, form.text("address"), caller.player())
            .await
        {
            Ok(finding) => {
                let form = ShownForm::filled(&[("address", form.text("address"))]);
                return show(&app, &operator, Some((part, finding)), None, &form).await;
            }
            Err(error) => error,
        },
        Err(_) => match carry_out(&app.service, &operator, &form).await {
            Ok(()) => return go_to(&format!("?done={}", form.text("act"))),
            Err(error @ Error::NotFound(_)) => Error::Stale(error.to_string()),
            Err(error) => error,
        },
    };
    show(
        &app,
        &operator,
        None,
        None,
        &ShownForm::refused(form, error)?,
    )
    .await
}

async fn carry_out(service: &Service, operator: &Operator<'_>, form: &FormFields) -> Result<()> {
    let game = || {
        paths::game_named(form.text("game"))
            .ok_or_else(|| Error::refused("Give the game’s address, or its id"))
    };
    match form.text("act") {
        "dismiss" => operator.dismiss(form.text("complaint")).await,
        "bar_accused" => operator.bar_accused(form.text("complaint")).await,
        "bar" => {
            let seat =
                Some(form.text("seat").trim()).filter(|seat| !seat.eq_ignore_ascii_case(HOST));
            operator
                .bar(admin::player_in(service, &game()?, seat).await?)
                .await
        }
        "lift" => operator.lift_bar(form.text("player")).await,
        "remove" if form.has("sure", "true") => admin::remove_game(service, &game()?).await,
        "remove" => Err(Error::refused("Tick the box to say that you are sure")),
        _ => Err(FormFields::no_act()),
    }
}
