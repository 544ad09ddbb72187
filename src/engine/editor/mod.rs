//! Changing a scenario or a pack without writing TOML.
//!
//! An [`Editor`] describes one game's forms. A [`Draft`] is a file that is being changed: it keeps
//! its comments, and need not be fit to play. `forms` and `places` are the changes themselves.

mod draft;
mod fault;
mod field;
mod forms;
mod places;

use serde::Deserialize;

use super::Options;

pub use draft::{Draft, pictures_in};
pub use fault::Fault;
pub use field::{Field, Kind};
pub use forms::Record;
pub use places::{Place, Sketch};

/// One game's forms, as its `editor.toml` has them.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Editor {
    /// If the host can bring a board.
    pub places: Option<Places>,
    #[serde(rename = "form")]
    pub forms: Vec<Form>,
    #[serde(rename = "start")]
    pub starts: Vec<Start>,
}

/// What a new draft can begin from.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// No other game's has it.
    pub id: String,
    pub label: String,
    /// They choose among the files that ship.
    pub options: Options,
    /// Whether it is for a board of the host's own.
    #[serde(default)]
    pub blank_board: bool,
}

/// How a game's file has its places.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Places {
    /// The table that has them, which is also what one is called.
    pub key: String,
    pub most: usize,
    /// The units that one needs on the sheet.
    pub room: f64,
    /// If a grid can be laid over the board, its settings.
    pub grid: Option<Form>,
    /// What a place has besides its name, its point and its neighbours.
    #[serde(default)]
    pub fields: Vec<Field>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    pub id: String,
    pub title: String,
    #[serde(default)]
    pub help: String,
    /// The table that it changes, with dots between keys. It is the whole file if empty.
    pub path: String,
    #[serde(default)]
    pub rows: Rows,
    pub fields: Vec<Field>,
}

/// What a form's table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rows {
    /// The fields themselves.
    #[default]
    One,
    /// A table of them under each of its keys.
    Named,
    /// A list of such tables, which can grow and shrink.
    Listed,
}

impl Editor {
    pub fn built_in(text: &str) -> Self {
        toml::from_str(text).expect("the editors that ship are tested")
    }

    pub fn form(&self, id: &str) -> Option<&Form> {
        self.forms
            .iter()
            .chain(self.places.iter().flat_map(|it| &it.grid))
            .find(|form| form.id == id)
    }
}
