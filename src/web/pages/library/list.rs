//! The list of a host's library, and the forms that add to it.

use askama::Template;
use axum::extract::{Query, State};

use super::edit::SentForm;
use crate::engine::editor::Start;
use crate::games;
use crate::paths;
use crate::service::{Caller, Error, ItemRecord, NewItem, Service, Source, limits};
use crate::web::pages::failure::{PageResult, ShownForm, go_to};
use crate::web::pages::parts::{FormFields, Zone};

#[derive(Template)]
#[template(path = "library/list.html")]
struct LibraryPage<'a> {
    items: Vec<ItemRecord>,
    zone: Zone,
    needs_host_key: bool,
    shown: &'a ShownForm,
}

/// Each game's name, with what a draft for it can start from.
fn starts() -> Vec<(&'static str, &'static [Start])> {
    games::ALL
        .iter()
        .filter_map(|kind| Some((kind.about.name, &(kind.editor)()?.starts[..])))
        .collect()
}

fn game_of(item: &ItemRecord) -> &str {
    games::find(&item.kind).map_or(&item.kind, |kind| kind.about.name)
}

pub async fn blank(
    State(service): State<Service>,
    caller: Caller,
    Query(query): Query<FormFields>,
) -> PageResult {
    show(
        &service,
        &caller,
        &ShownForm::filled(&[("start", query.text("start"))]),
    )
    .await
}

pub async fn add(
    State(service): State<Service>,
    caller: Caller,
    SentForm { fields, file }: SentForm,
) -> PageResult {
    let added = async {
        let source = match file? {
            Some(upload) => Source::File(upload.into()),
            None if fields.has("act", "upload") => {
                return Err(Error::refused("Choose a file first"));
            }
            None => Source::Start(fields.text("start").to_owned()),
        };
        let new = NewItem {
            name: fields.text("name").to_owned(),
            host_key: fields.text("host_key").to_owned(),
            idempotency_key: fields.idempotency_key(),
            source,
        };
        service.add_item(&caller, new).await
    };
    match added.await {
        Ok(id) => go_to(&paths::item(&id)),
        Err(error) => show(&service, &caller, &ShownForm::refused(fields, error)?).await,
    }
}

async fn show(service: &Service, caller: &Caller, shown: &ShownForm) -> PageResult {
    shown.show(&LibraryPage {
        items: service.library(caller).await?,
        zone: Zone::of(service, caller.player()).await?,
        needs_host_key: service.needs_host_key(),
        shown,
    })
}
