//! A game's map in a window that zooms.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::engine::drawing::Map;

#[derive(Template)]
#[template(path = "parts/map.html")]
pub struct MapFigure {
    pub drawing: Map,
    /// The address of the map alone.
    pub full: String,
    /// Whether a form on the page can be answered by clicking it.
    pub clickable: bool,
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
