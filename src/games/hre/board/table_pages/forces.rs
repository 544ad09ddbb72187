//! The map in words.

use crate::engine::{Column, Panel, Prose, or_dash, sentences};
use crate::games::hre::board::{describe, stack};
use crate::games::hre::{Place, Situation};
use crate::prose;

pub fn stacks(now: Situation) -> Panel {
    let row = |place: Place| {
        let stacks = stack::stacks(now, place);
        let words = sentences(stacks.iter().map(|stack| describe::forces(now, stack)));
        (!stacks.is_empty()).then(|| vec![(&now.scenario[place].name).into(), words])
    };
    let march = |(owner, path): &(_, Vec<Place>)| {
        let names = Vec::from_iter(path.iter().map(|&place| now.scenario[place].name.as_str()));
        prose![
            "Moved this turn by ",
            now.scenario.mention(*owner),
            ": ",
            names.join(" to "),
            "."
        ]
    };
    let columns = ["Place", "Forces"].map(Column::text).into();
    Panel {
        notes: now.realm.campaign.paths.iter().map(march).collect(),
        ..Panel::new(
            "stacks",
            "Armies and fleets",
            columns,
            by_name(now).filter_map(row).collect(),
        )
    }
}

pub fn places(now: Situation) -> Panel {
    let row = |place: Place| {
        let info = &now.scenario[place];
        let status = info
            .card
            .map(|card| describe::status(now, card).capitalised());
        vec![
            Prose::from(&info.name),
            or_dash(sentences(
                status.into_iter().chain(describe::troubles(now, place)),
            )),
            or_dash(sentences(describe::ground(now, place))),
            or_dash(describe::names(now.scenario, info.adjacent | info.by_sea)),
        ]
    };
    let columns = ["Place", "Holder", "Ground", "Next to"]
        .map(Column::text)
        .into();
    Panel::new(
        "places",
        "Provinces and seas",
        columns,
        by_name(now).map(row).collect(),
    )
}

fn by_name(now: Situation) -> impl Iterator<Item = Place> {
    let mut places = Vec::from_iter(now.scenario.places.keys().iter());
    places.sort_by_key(|&place| &now.scenario[place].name);
    places.into_iter()
}
