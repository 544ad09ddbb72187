//! Founding a league, its standings, and joining it.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{PageResult, ShownForm, go_to};
use super::my_games::known_name;
use super::parts::{FormFields, LinkPreview, PaceFields, Zone, typed_pace};
use super::shipped_scenarios;
use crate::engine::{Options, list};
use crate::games;
use crate::paths::{self, PublicUrl};
use crate::render::{bbcode, markdown};
use crate::service::{
    Caller, Error, League, LeagueGame, LeagueId, Membership, NewLeague, POINTS, Result, Service,
    Status, limits,
};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/leagues", get(blank).post(found))
        .route("/leagues/{league}", get(league).post(act))
}

#[derive(Template)]
#[template(path = "league/new.html")]
struct NewLeaguePage<'a> {
    pace: PaceFields,
    needs_host_key: bool,
    form: &'a ShownForm,
}

#[derive(Template)]
#[template(path = "league/page.html")]
struct LeaguePage<'a> {
    league: League,
    site: PublicUrl,
    /// The code that the reader can join with, if they have it.
    code: Option<&'a str>,
    name: String,
    form: &'a ShownForm,
}

impl LeaguePage<'_> {
    fn is_member(&self) -> bool {
        self.league
            .standings
            .iter()
            .any(|it| it.is_me && it.membership == Membership::Playing)
    }

    fn has_results(&self) -> bool {
        self.league.standings.iter().any(|it| it.games > 0)
    }

    /// Those on the roster who have no table in a round.
    fn resting(&self, round: &[LeagueGame]) -> Vec<&str> {
        let roster = self
            .league
            .standings
            .iter()
            .filter(|it| it.membership == Membership::Playing);
        let resting = roster.filter(|it| round.iter().all(|game| !game.players.contains(&it.name)));
        resting.map(|it| it.name.as_str()).collect()
    }

    fn join_link(&self, code: &str) -> String {
        self.site
            .join(&format!("{}?join={code}", paths::league(&self.league.id)))
    }

    /// Each with the id of its field, and its label.
    fn copies(&self) -> [(&'static str, &'static str, String); 2] {
        let mut panel = self.league.panel();
        panel
            .notes
            .push(self.site.join(&paths::league(&self.league.id)).into());
        [
            ("copy-md", "Markdown", markdown::panel(&panel)),
            ("copy-bbcode", "BBCode", bbcode::panel(&panel)),
        ]
    }
}

async fn blank(State(service): State<Service>, caller: Caller) -> PageResult {
    show_new(
        &service,
        &caller,
        &ShownForm::filled(&[("name", &known_name(&service, &caller).await?)]),
    )
    .await
}

async fn show_new(service: &Service, caller: &Caller, form: &ShownForm) -> PageResult {
    let zone = Zone::of(service, caller.player()).await?;
    form.show(&NewLeaguePage {
        pace: PaceFields::new(&PaceFields::suggested(), Some(&form.typed), &zone),
        needs_host_key: service.needs_host_key(),
        form,
    })
}

async fn found(
    State(service): State<Service>,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let text = |name| form.text(name).to_owned();
    let founded = async {
        let new = NewLeague {
            game: text("game"),
            title: text("title"),
            organiser_name: text("name"),
            options: Options::new(),
            pace: typed_pace(&form)?,
            listed: form.has("listing", "public"),
            host_key: text("host_key"),
        };
        service
            .found_league(&caller, &new, &form.idempotency_key())
            .await
    };
    match founded.await {
        Ok(id) => go_to(&paths::league(&id)),
        Err(error) => show_new(&service, &caller, &ShownForm::refused(form, error)?).await,
    }
}

async fn league(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    Path(id): Path<LeagueId>,
    Query(query): Query<FormFields>,
) -> PageResult {
    show(
        &service,
        site,
        &caller,
        &id,
        &ShownForm::filled(&[("join", query.text("join"))]),
    )
    .await
}

async fn show(
    service: &Service,
    site: PublicUrl,
    caller: &Caller,
    id: &LeagueId,
    form: &ShownForm,
) -> PageResult {
    let league = service.leagues().league(id, caller.player()).await?;
    let own = league.code.clone();
    let given = form
        .typed
        .get("join")
        .filter(|code| service.leagues().confirm_code(id, code).is_ok());
    form.show(&LeaguePage {
        code: given.or(own.as_deref()),
        name: known_name(service, caller).await?,
        league,
        site,
        form,
    })
}

async fn act(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    Path(id): Path<LeagueId>,
    Form(form): Form<FormFields>,
) -> PageResult {
    match carry_out(&service, &caller, &id, &form).await {
        Ok(()) if form.has("act", "delete") => go_to("/me"),
        Ok(()) => go_to(&paths::league(&id)),
        Err(error) => {
            show(
                &service,
                site,
                &caller,
                &id,
                &ShownForm::refused(form, error)?,
            )
            .await
        }
    }
}

async fn carry_out(
    service: &Service,
    caller: &Caller,
    id: &LeagueId,
    form: &FormFields,
) -> Result<()> {
    let leagues = service.leagues();
    match form.text("act") {
        "join" => {
            leagues
                .join(caller, id, form.text("join"), form.text("name"))
                .await?;
            Zone::adopt(service, caller, form).await;
            Ok(())
        }
        "remove" => leagues.remove_member(caller, id, form.text("member")).await,
        "round" => service.start_round(caller, id, form.number("round")?).await,
        "delete" => match leagues.delete(caller, id).await {
            // The same press, sent twice.
            Err(Error::NotFound(_)) => Ok(()),
            outcome => outcome,
        },
        _ => Err(FormFields::no_act()),
    }
}
