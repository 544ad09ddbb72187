//! An area in words, for the map's titles and for those who cannot see it.

use crate::engine::count;
use crate::engine::list;
use crate::games::westphalia::{Area, Army, Faith, Situation};

const USUAL_BYTES: usize = 128;

/// "Saxony: Protestant. Held by Austria (2) and Sweden. Swedish army, 5 units."
pub fn describe(now: Situation, area: Area, armies: &[Army]) -> String {
    let mut words = String::with_capacity(USUAL_BYTES);
    words.extend([&now.scenario[area].name, ": ", &character(now, area), "."]);
    if now.scenario[area].territories > 0 {
        words.extend([" Held by ", &holders(now, area), "."]);
    }
    for &standing in armies {
        words.extend([" ", &army(now, standing), "."]);
    }
    words
}

pub fn character(now: Situation, area: Area) -> String {
    match (now.scenario[area].home, now.faith(area)) {
        (Some(power), _) => format!("{} home", power.adjective()),
        _ if now.europe.recatholicized.contains(area) => "recatholicized".into(),
        (_, Some(Faith::Catholic)) => "Catholic".into(),
        (_, Some(Faith::Protestant)) => "Protestant".into(),
        (_, None) => "Netherlands".into(),
    }
}

pub fn holders(now: Situation, area: Area) -> String {
    let claims = now.europe.claims[area];
    let shares = claims.holders().iter();
    let shares = shares.map(|power| match claims.count(power) {
        1 => power.in_sentence().to_owned(),
        count => format!("{} ({count})", power.in_sentence()),
    });
    list(shares, "and")
}

pub fn army(now: Situation, army: Army) -> String {
    let (name, units) = (army.name(), now.size(army));
    format!("{name}, {}", count(units, "unit"))
}
