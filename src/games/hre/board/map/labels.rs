//! The names of seas, provinces and cities, which follow from the scenario alone.

use std::sync::LazyLock;

use askama::Template;
use askama::filters::HtmlSafe;

use super::atlas;
use super::cities::sites;
use crate::engine::drawing::{Lettering, Line, Point};
use crate::engine::{FileText, Options};
use crate::games::hre::Scenario;

const SMALLEST_NAME: f32 = 12.0;

static STANDARD: LazyLock<Scenario> = LazyLock::new(|| {
    let text = FileText::decode(Scenario::STANDARD.as_bytes());
    text.and_then(|text| Scenario::load(&text, &Options::default()))
        .expect("the shipped scenarios are tested")
});

#[derive(Template)]
#[template(path = "hre/labels.svg", escape = "html")]
pub struct Labels<'a> {
    /// What goes before `#id` to name a symbol of the base map.
    base: &'a str,
    cities: Vec<City>,
    seas: Vec<Line>,
    provinces: Vec<Line>,
}

struct City {
    name: &'static str,
    at: Point,
    hanseatic: bool,
}

impl HtmlSafe for Labels<'_> {}

impl<'a> Labels<'a> {
    /// Those that the base map holds.
    pub fn standard() -> Self {
        Self::new(&STANDARD, "")
    }

    /// `None` if they are the standard ones.
    pub fn own(scenario: &Scenario, base: &'a str) -> Option<Self> {
        let [own, standard] = [scenario, &STANDARD].map(|scenario| {
            let places = scenario.places.values();
            places.map(|it| (&it.id, &it.name, it.is_sea, &it.cities, &it.hanse))
        });
        own.ne(standard).then(|| Self::new(scenario, base))
    }

    fn new(scenario: &Scenario, base: &'a str) -> Self {
        let (mut cities, mut seas, mut provinces) = (Vec::new(), Vec::new(), Vec::new());
        for (place, info) in scenario.places.iter() {
            let Some(region) = atlas::region(scenario, place) else {
                continue;
            };
            let lettering = Lettering {
                largest: region.size,
                comfortable: region.size,
                smallest: SMALLEST_NAME,
            };
            let lines = if info.is_sea {
                &mut seas
            } else {
                &mut provinces
            };
            lines.extend(lettering.set(&info.name, region.label, region.room));
            cities.extend(sites(scenario, place, region).map(|(site, fort)| City {
                name: &site.name,
                at: site.at,
                hanseatic: fort.hanse.is_some(),
            }));
        }
        Self {
            base,
            cities,
            seas,
            provinces,
        }
    }
}
