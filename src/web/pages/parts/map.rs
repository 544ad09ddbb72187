//! A game's map in a window that zooms.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::View;
use crate::engine::board::Pictures;
use crate::engine::drawing::{Map, Spare};
use crate::paths;
use crate::service::Overview;

#[derive(Template)]
#[template(path = "parts/map.html")]
pub struct MapFigure {
    pub drawing: Map,
    /// The address of the map alone.
    pub full: String,
    /// Whether a form on the page can be answered by clicking it.
    pub clickable: bool,
    /// Whether the page has the form by which its counters are moved.
    pub movable: bool,
    pub layers: Vec<LayerLink>,
}

/// A link to one colouring of the map.
pub struct LayerLink {
    pub id: &'static str,
    pub title: &'static str,
    pub url: String,
    pub current: bool,
}

impl HtmlSafe for MapFigure {}

impl MapFigure {
    /// With those of the host's pictures that the visitor may see. `query` chooses it among the game's maps.
    pub fn of(game: &Overview, view: &dyn View, query: &str) -> Option<Self> {
        let pictures = Pictures {
            folder: paths::pictures(&game.id),
            held: game.pictures.clone(),
        };
        Some(Self::new(view.map_with(&pictures)?, game, query))
    }

    fn spares(&self) -> Option<&[Spare]> {
        self.drawing.spares.as_deref().filter(|_| self.movable)
    }

    pub fn new(drawing: Map, game: &Overview, query: &str) -> Self {
        Self {
            drawing,
            full: format!("{}/map.svg{query}", paths::game(&game.id)),
            clickable: false,
            movable: false,
            layers: Vec::new(),
        }
    }
}
