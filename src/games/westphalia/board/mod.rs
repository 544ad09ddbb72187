//! The map and the tables, drawn from a view.

use super::{Power, View};
use crate::engine::Panel;

pub fn map(_view: &View) -> String {
    String::new()
}

pub fn panels(_view: &View) -> Vec<Panel> {
    Vec::new()
}

pub fn device(_power: Power) -> &'static str {
    ""
}

pub fn colour(_power: Power) -> &'static str {
    "#444444"
}
