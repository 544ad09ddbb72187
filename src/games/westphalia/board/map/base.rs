//! The part of the map that is the same in every position.

use std::sync::LazyLock;

use askama::Template;

use super::atlas::{self, Region};

use crate::engine::drawing::{BaseMap, Device};
use crate::games::westphalia::Power;
use crate::games::westphalia::board::heraldry::{colour, device};

#[derive(Template)]
#[template(path = "westphalia/base.svg", escape = "html")]
struct Base {
    regions: &'static [Region],
}

pub fn base_map() -> &'static BaseMap {
    static BASE: LazyLock<BaseMap> = LazyLock::new(|| {
        let regions = atlas::all();
        BaseMap::new(&Base { regions })
    });
    &BASE
}
