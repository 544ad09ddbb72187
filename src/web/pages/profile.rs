//! A player's public profile, and their own with its settings.

use askama::Template;
use axum::extract::{Path, State};
use axum::routing::get;
use axum::{Form, Router};

use super::failure::{PageResult, ShownForm, go_to, show};
use super::parts::{self, FormFields, Zone};
use crate::games;
use crate::paths::{self, PublicUrl};
use crate::service::{Block, Caller, Error, PlayerId, Profile, Service, limits};
use crate::web::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/players/{handle}", get(public))
        .route("/me/profile", get(own).post(change))
}

#[derive(Template)]
#[template(path = "profile.html")]
struct ProfilePage<'a> {
    profile: Profile,
    zone: Zone,
    /// For its owner.
    settings: Option<Settings<'a>>,
}

struct Settings<'a> {
    site: PublicUrl,
    discord: String,
    blocks: Vec<Block>,
    form: &'a ShownForm,
}

impl Settings<'_> {
    /// What was typed into a form that was turned down, or else what is stored.
    fn value<'a>(&'a self, field: &str, stored: &'a str) -> &'a str {
        self.form.typed.get(field).unwrap_or(stored)
    }
}

fn game_name(id: &str) -> &str {
    games::find(id).map_or(id, |kind| kind.about.name)
}

async fn public(
    State(service): State<Service>,
    caller: Caller,
    Path(handle): Path<String>,
) -> PageResult {
    show(&ProfilePage {
        profile: service.people().public_profile(&handle).await?,
        zone: Zone::of(&service, caller.player()).await?,
        settings: None,
    })
}

async fn own(State(service): State<Service>, site: PublicUrl, caller: Caller) -> PageResult {
    match caller.player() {
        Some(player) => show_own(&service, site, player, &ShownForm::default()).await,
        None => go_to("/me"),
    }
}

async fn show_own(
    service: &Service,
    site: PublicUrl,
    player: PlayerId,
    form: &ShownForm,
) -> PageResult {
    let people = service.people();
    form.show(&ProfilePage {
        profile: people.own_profile(player).await?,
        zone: Zone::of(service, Some(player)).await?,
        settings: Some(Settings {
            discord: people.discord_id(player).await?.unwrap_or_default(),
            blocks: people.blocks(player).await?,
            site,
            form,
        }),
    })
}

async fn change(
    State(service): State<Service>,
    site: PublicUrl,
    caller: Caller,
    Form(form): Form<FormFields>,
) -> PageResult {
    let (people, player) = (service.people(), caller.player().ok_or(Error::SignedOut)?);
    let (section, outcome) = match form.text("act") {
        "publish" => (
            "public",
            people.publish(player, Some(form.text("name"))).await,
        ),
        "hide" => ("public", people.publish(player, None).await),
        "discord" => (
            "discord",
            people.set_discord_id(player, form.text("discord")).await,
        ),
        "unblock" => ("blocks", people.unblock(player, form.text("block")).await),
        _ => return Err(FormFields::no_act().into()),
    };
    match outcome {
        Ok(()) => go_to(&format!("/me/profile#{section}")),
        Err(error) => show_own(&service, site, player, &ShownForm::refused(form, error)?).await,
    }
}
