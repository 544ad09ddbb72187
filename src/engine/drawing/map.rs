//! A map in two parts: a base that no position changes, and a position that is drawn over it.

use std::fmt;

use askama::filters::HtmlSafe;

use crate::engine::Digest;

/// Outlines, coasts, symbols and the key, each with an id. A browser fetches them once.
#[derive(Debug, PartialEq, Eq)]
pub struct BaseMap {
    defs: String,
    address: String,
}

/// One position, as an `<svg>` element whose `<use>` elements refer to its base.
///
/// It uses presentation attributes and no styles, so that it is the same in a page, a file and
/// a PNG. Whatever can be clicked has a `data-place` that matches a choice's `place`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// A host's own board may need none.
    base: Option<&'static BaseMap>,
    svg: String,
    /// The counters that the viewer could put on it, if the viewer can move counters at all.
    pub spares: Option<Vec<Spare>>,
}

/// The counters of one kind that are not on the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spare {
    /// What an order calls them.
    pub name: String,
    pub label: String,
    pub copies: usize,
    pub can_be_hidden: bool,
}

impl BaseMap {
    pub fn new(elements: &impl fmt::Display) -> Self {
        let defs = format!("<defs>\n{elements}\n</defs>\n");
        let address = format!("/maps/{:.8}.svg", Digest::of(&defs).to_string());
        Self { defs, address }
    }

    /// It follows from the contents, so what a browser has kept is never out of date.
    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn file(&self) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\">\n{}</svg>\n",
            self.defs
        )
    }
}

/// Its address, for a template to write before `#id`.
impl fmt::Display for BaseMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.address)
    }
}

impl HtmlSafe for BaseMap {}

impl Map {
    pub fn new(base: impl Into<Option<&'static BaseMap>>, svg: String) -> Self {
        Self {
            base: base.into(),
            svg,
            spares: None,
        }
    }

    /// For a page of this server.
    pub fn linked(&self) -> &str {
        &self.svg
    }

    /// With its base inside it, for a file or a PNG.
    pub fn standalone(self) -> String {
        let Some(base) = self.base else {
            return self.svg;
        };
        // Users' text is escaped, so no name can hold this.
        let link = format!("href=\"{base}#");
        let mut svg = self.svg.replace(&link, "href=\"#");
        let end = svg.rfind("</svg>").unwrap_or(svg.len());
        svg.insert_str(end, &base.defs);
        svg
    }
}
