//! A game's rules, and its standard scenario.

use askama::Template;
use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::get;
use serde::Deserialize;

use super::failure::{PageResult, show};
use super::parts::{FormFields, FormTable};
use super::{manual, shipped_scenarios};
use crate::engine::editor::Draft;
use crate::engine::{About, FileText, Kind, Options, Shipped};
use crate::games;
use crate::paths;
use crate::render::rulebook::{self, Rulebook};
use crate::service::{Caller, Error, GameId, Overview, Result, Service};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/rules/{kind}", get(rules))
        .route("/rules/{kind}/scenario.toml", get(scenario))
}

#[derive(Template)]
#[template(path = "rules.html")]
struct RulesPage {
    about: &'static About,
    rulebook: Rulebook,
    /// The game that the reader came from.
    from: Option<GameId>,
    /// That game's scenario, by the forms that would change it.
    figures: Vec<FormTable>,
}

#[derive(Deserialize)]
struct RulesOrigin {
    game: Option<GameId>,
}

impl RulesOrigin {
    /// With its scenario. The rules can be read even if the game is gone.
    async fn find(self, service: &Service, caller: &Caller) -> Option<(Overview, Draft)> {
        let visitor = service
            .visit(&self.game?, caller.player(), None)
            .await
            .ok()?;
        let text = FileText::stored(&service.scenario(&visitor).await.ok()?).ok()?;
        Some((
            service.public_overview(&visitor).await.ok()?,
            Draft::read(&text).ok()?,
        ))
    }
}

async fn rules(
    State(service): State<Service>,
    caller: Caller,
    Path(kind): Path<String>,
    Query(origin): Query<RulesOrigin>,
) -> PageResult {
    let (kind, origin) = (kind_named(&kind)?, origin.find(&service, &caller).await);
    let own = origin
        .as_ref()
        .filter(|(game, _)| game.about().id == kind.about.id && game.edition().is_none());
    // Only numbers are taken from a host's file, since the page's HTML is trusted.
    let is_numbers = |text: &String| {
        text.chars()
            .all(|c| c.is_ascii_digit() || "-, ".contains(c))
    };
    let figure = |key: &str| {
        own.and_then(|(game, scenario)| {
            game.rules()
                .passage(key)
                .or_else(|| scenario.text_at(key).filter(is_numbers))
        })
    };
    let forms = (kind.editor)().into_iter().flat_map(|editor| &editor.forms);
    show(&RulesPage {
        about: kind.about,
        rulebook: rulebook::html(
            &rulebook::with_figures(kind.about.rulebook, figure),
            manual::address,
        ),
        figures: forms
            .filter_map(|form| Some(FormTable::new(form, &own?.1)))
            .collect(),
        from: origin.as_ref().map(|(game, _)| game.id.clone()),
    })
}

/// The standard scenario, or the shipped one that the address chooses.
async fn scenario(Path(kind): Path<String>, Query(query): Query<FormFields>) -> PageResult {
    let kind = kind_named(&kind)?;
    let about = kind.about;
    let (name, text) = match query.0.iter().find(|(name, _)| name.starts_with("option.")) {
        None => (about.id, about.scenario.to_owned()),
        Some((name, id))
            if name == "option.scenario" && shipped_scenarios::variants(about.id).contains(id) =>
        {
            let options = Options::from([(Shipped::OPTION.to_owned(), id.as_str().into())]);
            let file = kind
                .standard_scenario(&options)
                .map_err(|_| Error::NotFound(about.scenario_noun))?;
            (id.as_str(), file.as_str().to_owned())
        }
        Some((name, value)) => {
            let (asked, mut all) = (
                format!("{name}={value}"),
                shipped_scenarios::of(about.id).iter(),
            );
            let unknown = || Error::NotFound(about.scenario_noun);
            let shipped = all.find(|it| it.query == asked).ok_or_else(unknown)?;
            let file = (kind.standard_scenario(&shipped.options)).map_err(|_| unknown())?;
            (shipped.id.as_str(), file.as_str().to_owned())
        }
    };
    let download = format!("attachment; filename=\"{name}.toml\"");
    let headers = [
        (CONTENT_TYPE, "application/toml".to_owned()),
        (CONTENT_DISPOSITION, download),
    ];
    Ok((headers, text).into_response())
}

pub fn kind_named(id: &str) -> Result<&'static Kind> {
    games::find(id).map_err(|_| Error::NotFound("game"))
}
