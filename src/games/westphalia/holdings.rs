//! What a power has, for telling its player of gains and losses.

use super::{Power, Situation};
use crate::engine::Holdings;

pub fn holdings(now: Situation, power: Power) -> Holdings {
    let europe = now.europe;
    let territories = europe.claims.iter().flat_map(|(area, claims)| {
        (0..claims.count(power)).map(move |_| now.scenario[area].name.clone())
    });
    let mut assets = vec![
        ("units", europe.units[power]),
        ("prestige", europe.prestige[power]),
    ];
    let mut cards = europe.cards(power).count() as u32;
    if power == Power::Dutch {
        assets.push(("ships", europe.ships));
        cards += europe.hand_size;
    }
    assets.push(("commerce cards", cards));
    Holdings {
        things: territories.collect(),
        lead: "territory in ".to_owned(),
        assets: assets
            .into_iter()
            .map(|(name, amount)| (name.to_owned(), amount))
            .collect(),
        burdens: vec![("debt".to_owned(), europe.debt[power])],
    }
}
