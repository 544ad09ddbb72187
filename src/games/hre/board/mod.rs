//! The map and the tables.

use super::{Power, View};
use crate::engine::Panel;

pub fn map(_: &View) -> String {
    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 9 9\"/>".into()
}

pub fn panels(_: &View) -> Vec<Panel> {
    Vec::new()
}

/// Whether the drawing has a province or a sea of this id.
pub fn is_drawn(_: &str) -> bool {
    true
}

pub fn colour(_: Power) -> &'static str {
    "#444444"
}

pub fn device(_: Power) -> &'static str {
    ""
}

pub const LAYERS: &[(&str, &str)] = &[];
pub const ANNEXES: &[(&str, &str)] = &[];

pub fn map_layer(view: &View, _: &str) -> Option<String> {
    Some(map(view))
}

pub fn annex(_: &View, _: &str) -> Option<crate::engine::Annex> {
    None
}
