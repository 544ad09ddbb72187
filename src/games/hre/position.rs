//! Section 11: a view as named values.

use std::collections::BTreeMap;

use super::{
    Alliance, Owner, Place, Places, Power, Powers, Scenario, Situation, Status, Whereabouts,
    scoring,
};
use crate::engine::{Position, Value};

/// Nothing among them is secret.
pub fn keys(now: Situation) -> Position {
    let scenario = now.scenario;
    let mut keys = Position::new();
    let mut put = |key: String, value: Value| keys.insert(key, value);
    for power in Power::ALL {
        let id = power.id();
        put(format!("{id}.crowns"), now.realm.crowns[power].into());
        put(
            format!("{id}.alliance"),
            now.realm.alliance[power].map_or("", Alliance::id).into(),
        );
        put(format!("{id}.score"), scoring::score(now, power).into());
    }
    for (card, info) in scenario.cards.iter() {
        put(
            format!("card.{}", info.id),
            status(scenario, now.realm.cards[card]).into(),
        );
    }
    for (place, info) in scenario.places.iter() {
        put(format!("units.{}", info.id), units(now, place));
        if !info.is_sea {
            put(
                format!("taken.{}", info.id),
                now.realm.taken[place].map_or("", Power::id).into(),
            );
        }
    }
    for (leader, info) in scenario.leaders.iter() {
        put(
            format!("leader.{}", info.id),
            whereabouts(scenario, now.realm.leaders[leader]).into(),
        );
    }
    let places = |places: Places| {
        places
            .iter()
            .map(|place| scenario[place].id.as_str())
            .collect()
    };
    put(
        "looted".into(),
        places(now.realm.looted.iter().map(|(place, _)| *place).collect()),
    );
    put("in-city".into(), places(now.realm.in_city));
    put(
        "move-order".into(),
        now.realm
            .move_order
            .iter()
            .map(|power| power.id())
            .collect(),
    );
    put("turn".into(), now.realm.turn.into());
    put("phase".into(), now.realm.step.id().into());
    put("awaiting".into(), ids(now.realm.awaiting()));
    if let Some(winners) = now.realm.results.winners {
        put("winners".into(), ids(winners));
    }
    keys
}

fn ids(powers: Powers) -> Value {
    Power::BY_ID
        .into_iter()
        .filter(|&power| powers.contains(power))
        .map(Power::id)
        .collect()
}

fn status(scenario: &Scenario, status: Status) -> String {
    match status {
        Status::Independent => "independent".into(),
        Status::Removed => "removed".into(),
        Status::Ceded(leader) => format!("ceded {}", scenario[leader].id),
        Status::Conquered(power) => format!("conquered {}", power.id()),
        Status::Influenced(power) => format!("influenced {}", power.id()),
        Status::Controlled(power) => format!("controlled {}", power.id()),
    }
}

fn whereabouts(scenario: &Scenario, whereabouts: Whereabouts) -> String {
    match whereabouts {
        Whereabouts::Waiting => String::new(),
        Whereabouts::Dead => "dead".into(),
        Whereabouts::Captive(captor) => format!("captive {}", captor.id()),
        Whereabouts::Serving(owner, place) => {
            format!("{} {}", scenario.owner_id(owner), scenario[place].id)
        }
    }
}

fn units(now: Situation, place: Place) -> Value {
    let mut counts = BTreeMap::new();
    for unit in now.realm.units_in(place) {
        let hired = unit.mercenary && unit.owner != Owner::Marauders;
        *counts
            .entry((
                unit.owner,
                unit.arm,
                hired,
                unit.given_by,
                now.scenario.is_wounded(unit),
            ))
            .or_insert(0) += 1;
    }
    let lines = counts
        .into_iter()
        .map(|((owner, arm, hired, given_by, wounded), count)| {
            let nation = given_by.map_or(String::new(), |power| format!(" of {}", power.id()));
            let (hired, wounded) = (
                if hired { " mercenary" } else { "" },
                if wounded { " wounded" } else { "" },
            );
            format!(
                "{} {count} {}{hired}{nation}{wounded}",
                now.scenario.owner_id(owner),
                arm.id()
            )
        });
    let mut lines: Vec<_> = lines.collect();
    lines.sort();
    lines.into_iter().collect()
}
