//! An item's pages: its board, its figures and its text, under one heading.

use askama::Template;
use axum::extract::{Path, Query, State};
use serde::Deserialize;
use strum::IntoStaticStr;

use super::board::BoardEditor;
use super::edit::{SentForm, edit};
use super::figures::FiguresForm;
use crate::engine::Seats;
use crate::paths;
use crate::service::{
    Caller, Item, ItemId, ItemRecord, NewItem, Service, Source, Trial, limits, seen,
};
use crate::web::App;
use crate::web::pages::failure::{PageResult, ShownForm, go_to};
use crate::web::pages::parts::FormFields;

#[derive(Clone, Copy, PartialEq, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tab {
    Board,
    Figures,
    Text,
}

#[derive(Template)]
#[template(path = "library/item.html")]
struct ItemPage<'a> {
    item: &'a Item,
    library: &'a [ItemRecord],
    tab: Tab,
    action: String,
    shown: &'a ShownForm,
    trial: Option<Trial>,
}

impl ItemPage<'_> {
    fn tabs(&self) -> Vec<(Tab, &'static str, String)> {
        let is_pack = self.item.kind.about.scenario_noun == "pack";
        let board = self
            .item
            .editor
            .places
            .as_ref()
            .map(|_| (Tab::Board, "Board"));
        let others = [
            (
                Tab::Figures,
                if is_pack {
                    "Seats and counters"
                } else {
                    "Figures"
                },
            ),
            (Tab::Text, "Text"),
        ];
        board
            .into_iter()
            .chain(others)
            .map(|(tab, label)| (tab, label, address(&self.item.record.id, tab)))
            .collect()
    }

    fn board(&self) -> Option<BoardEditor<'_>> {
        BoardEditor::new(self.item, self.library, &self.action, self.shown)
            .filter(|_| self.tab == Tab::Board)
    }

    fn forms(&self) -> Vec<FiguresForm<'_>> {
        let forms = self.item.editor.forms.iter();
        forms
            .map(|form| FiguresForm::new(self.item, form, &self.action, self.shown))
            .collect()
    }

    fn faulty_figure(&self) -> Option<String> {
        self.forms().iter().find_map(FiguresForm::faulty_part)
    }

    /// The page on which its fault can be mended.
    fn page_of_fault(&self) -> Option<String> {
        let fault = self.item.rules.as_ref().err()?;
        let places = self.item.editor.places.as_ref();
        let tab = match places {
            _ if self.forms().iter().any(FiguresForm::has_fault) => Tab::Figures,
            Some(of)
                if [&of.key, "board", "game"]
                    .into_iter()
                    .any(|it| fault.is_at(it)) =>
            {
                Tab::Board
            }
            _ => Tab::Text,
        };
        (tab != self.tab).then(|| address(&self.item.record.id, tab))
    }

    /// Each seat's name, or none for games that nobody won, with its wins and their share.
    fn results(&self) -> Vec<(&str, usize, String)> {
        let (Some(trial), Ok(rules)) = (&self.trial, &self.item.rules) else {
            return Vec::new();
        };
        let wins = |won: &dyn Fn(&Seats) -> bool| trial.winners.iter().filter(|it| won(it)).count();
        let seats = rules
            .seats()
            .iter()
            .map(|info| (info.name.as_str(), wins(&|it| it.contains(info.seat))));
        let all = seats.chain([("Nobody", wins(&|it| it.is_empty()))]);
        all.map(|(name, wins)| {
            (
                name,
                wins,
                format!("{}%", 100 * wins / trial.winners.len().max(1)),
            )
        })
        .collect()
    }
}

fn address(id: &ItemId, tab: Tab) -> String {
    format!("{}/{}", paths::item(id), <&str>::from(tab))
}

/// One with a board of its own, or none yet, opens at that.
pub async fn open(
    State(service): State<Service>,
    caller: Caller,
    Path(id): Path<ItemId>,
) -> PageResult {
    let item = service.item(&caller, &id).await?;
    let is_own = |of| item.draft.places(of).iter().all(|place| place.at.is_some());
    go_to(&address(
        &id,
        if item.editor.places.as_ref().is_some_and(is_own) {
            Tab::Board
        } else {
            Tab::Figures
        },
    ))
}

pub async fn show(
    State(service): State<Service>,
    caller: Caller,
    Path((id, tab)): Path<(ItemId, Tab)>,
    Query(query): Query<FormFields>,
) -> PageResult {
    let shown = ShownForm::filled(&["place", "saved"].map(|name| (name, query.text(name))));
    page(&service, &caller, (&id, tab), &shown, None).await
}

pub async fn change(
    State(App { service, .. }): State<App>,
    caller: Caller,
    Path((id, tab)): Path<(ItemId, Tab)>,
    SentForm { fields, file }: SentForm,
) -> PageResult {
    let query = serde_urlencoded::to_string(
        [
            ("place", fields.text("stay")),
            ("saved", fields.text("form")),
        ]
        .iter()
        .filter(|it| !it.1.is_empty())
        .collect::<Vec<_>>(),
    );
    let back = format!("{}?{}", address(&id, tab), query.unwrap_or_default());
    let outcome = match fields.text("act") {
        "delete" => service
            .delete_item(&caller, &id)
            .await
            .map(|()| paths::LIBRARY.to_owned()),
        "copy" => {
            let new = NewItem {
                name: String::new(),
                source: Source::Copy(id.clone()),
                host_key: String::new(),
                idempotency_key: fields.idempotency_key(),
            };
            service
                .add_item(&caller, new)
                .await
                .map(|copy| paths::item(&copy))
        }
        "trial" => match service.try_item(&caller, &id).await {
            Ok(trial) => {
                return page(
                    &service,
                    &caller,
                    (&id, tab),
                    &ShownForm::default(),
                    Some(trial),
                )
                .await;
            }
            Err(error) => Err(error),
        },
        _ => match edit(&fields, file).await {
            Ok(edit) => service.edit_item(&caller, &id, edit).await.map(|()| back),
            Err(error) => Err(error),
        },
    };
    match outcome {
        Ok(next) => go_to(next.trim_end_matches('?')),
        Err(error) => {
            let shown = ShownForm::refused(fields, error)?;
            page(&service, &caller, (&id, tab), &shown, None).await
        }
    }
}

async fn page(
    service: &Service,
    caller: &Caller,
    (id, tab): (&ItemId, Tab),
    shown: &ShownForm,
    trial: Option<Trial>,
) -> PageResult {
    let item = &service.item(caller, id).await?;
    let library = &service.library(caller).await?;
    shown.show(&ItemPage {
        action: address(&item.record.id, tab),
        item,
        library,
        tab,
        shown,
        trial,
    })
}
