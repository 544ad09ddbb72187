//! The part of the map that is the same in every position.

use std::sync::LazyLock;

use askama::Template;

use super::atlas::{self, Region};

use super::labels::Labels;
use crate::engine::drawing::{BaseMap, Device};
use crate::games::hre::Power;
use crate::games::hre::board::heraldry::{colour, device};

#[derive(Template)]
#[template(path = "hre/base.svg", escape = "html")]
struct Base {
    regions: &'static [Region],
    labels: Labels<'static>,
}

pub fn base_map() -> &'static BaseMap {
    static BASE: LazyLock<BaseMap> = LazyLock::new(|| {
        BaseMap::new(&Base {
            regions: atlas::all(),
            labels: Labels::standard(),
        })
    });
    &BASE
}
