//! What a player's powers have, for telling it of gains and losses.

use super::{Card, Situation, Status};
use crate::engine::{Holdings, Seat};

pub fn holdings(now: Situation, seat: Seat) -> Holdings {
    let seating = &now.scenario.seating;
    let is_mine = |power| seating.seat(power) == seat;
    let cards = now.realm.cards.select(|status| match *status {
        Status::Conquered(power) | Status::Influenced(power) | Status::Controlled(power) => {
            is_mine(power)
        }
        Status::Independent | Status::Ceded(_) | Status::Removed => false,
    });
    let name = |card: Card| match card == now.scenario.landmarks.hre {
        true => "the imperial crown".to_owned(),
        false => now.scenario[card].name.clone(),
    };
    let units = now
        .realm
        .units
        .iter()
        .filter(|unit| now.commander(unit.owner).is_some_and(is_mine));
    // Only the first few of a long list are shown.
    let mut cards = Vec::from_iter(cards.iter());
    cards.sort_by_key(|&card| card != now.scenario.landmarks.hre);
    Holdings {
        things: cards.into_iter().map(name).collect(),
        assets: vec![("strength".to_owned(), units.map(|unit| unit.strength).sum())],
        ..Holdings::default()
    }
}
