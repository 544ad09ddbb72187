//! The board editor: the sheet with its places, and the forms beside it. Its script only fills them in.

use askama::Template;
use askama::filters::HtmlSafe;

use super::control::Control;
use super::edit::records;
use super::figures::FiguresForm;
use crate::engine::board::Pictures;
use crate::engine::board::file::At;
use crate::engine::drawing::Point;
use crate::engine::editor::{Place, Places, Sketch};
use crate::paths;
use crate::service::{Item, ItemRecord};
use crate::web::pages::failure::ShownForm;

const CORNERS: [&str; 4] = ["top left", "top right", "bottom right", "bottom left"];

#[derive(Template)]
#[template(path = "library/board.html")]
pub struct BoardEditor<'a> {
    item: &'a Item,
    of: &'static Places,
    action: &'a str,
    sketch: Sketch,
    pictures: Pictures,
    /// The library's other items of the same game.
    lenders: Vec<&'a ItemRecord>,
    shown: &'a ShownForm,
}

impl HtmlSafe for BoardEditor<'_> {}

/// The form for one place, or for a new one.
struct PlaceForm {
    id: String,
    name: String,
    percent: [String; 2],
    controls: Vec<Control<'static>>,
}

impl<'a> BoardEditor<'a> {
    pub fn new(
        item: &'a Item,
        library: &'a [ItemRecord],
        action: &'a str,
        shown: &'a ShownForm,
    ) -> Option<Self> {
        let of = item.editor.places.as_ref()?;
        Some(Self {
            sketch: item.draft.sketch(of),
            pictures: Pictures {
                folder: paths::item(&item.record.id) + "/pictures",
                held: item.pictures.iter().map(|it| it.sha256).collect(),
            },
            lenders: library
                .iter()
                .filter(|it| it.kind == item.record.kind && it.id != item.record.id)
                .collect(),
            item,
            of,
            action,
            shown,
        })
    }

    /// Whether its places are those of the game's own drawing, and have no points.
    fn is_ours(&self) -> bool {
        !self.sketch.places.is_empty() && self.sketch.places.iter().all(|it| it.at.is_none())
    }

    fn chosen(&self) -> Option<&Place> {
        self.place(self.shown.typed.text("place"))
    }

    fn place(&self, id: &str) -> Option<&Place> {
        self.sketch.places.iter().find(|it| it.id == id)
    }

    fn name_of<'b>(&'b self, id: &'b str) -> &'b str {
        self.place(id).map_or(id, |it| &it.name)
    }

    fn by_name(&self) -> Vec<&Place> {
        let mut places = Vec::from_iter(&self.sketch.places);
        places.sort_by_key(|it| &it.id);
        places
    }

    fn fault_at(&self, place: &Place) -> Option<String> {
        let fault = self.item.rules.as_ref().err()?;
        fault
            .is_at(&format!("{}.{}", self.of.key, place.id))
            .then(|| fault.to_string())
    }

    fn place_form(&self) -> PlaceForm {
        let (typed, chosen) = (&self.shown.typed, self.chosen());
        let (name, percent, values) = match chosen {
            _ if self.shown.refusal_of("place").is_some() => (
                typed.text("name").to_owned(),
                ["x", "y"].map(|it| typed.text(it).to_owned()),
                records(typed).pop().unwrap_or_default().values,
            ),
            Some(place) => (
                place.name.clone(),
                place.at.map(percent).unwrap_or_default(),
                place.values.clone(),
            ),
            None => Default::default(),
        };
        PlaceForm {
            id: chosen.map(|it| it.id.clone()).unwrap_or_default(),
            controls: Control::row(&self.of.fields, 0, &values, &self.item.draft),
            name,
            percent,
        }
    }

    /// A refusal that has no form of its own on the page.
    fn other_refusal(&self) -> Option<&String> {
        let acts = [
            "move",
            "remove",
            "join",
            "part",
            "corner",
            "no-grid",
            "no-picture",
            "board",
            "",
        ];
        acts.into_iter().find_map(|act| self.shown.refusal_of(act))
    }

    fn grid(&self) -> Option<FiguresForm<'_>> {
        Some(FiguresForm::new(
            self.item,
            self.of.grid.as_ref()?,
            self.action,
            self.shown,
        ))
    }

    /// Each with its name, its point and its percentages.
    fn corners(&self) -> Vec<(&'static str, Point, [String; 2])> {
        let size = [self.sketch.board.size.x, self.sketch.board.size.y].map(f64::from);
        CORNERS
            .into_iter()
            .zip(self.sketch.corners.into_iter().flatten())
            .map(|(name, at)| (name, at.on(size), percent(at)))
            .collect()
    }
}

fn percent(At(shares): At) -> [String; 2] {
    shares.map(|share| ((share * 10_000.0).round() / 100.0).to_string())
}
