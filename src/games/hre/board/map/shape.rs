//! One province or sea as it is drawn: its colouring and its markers.

use super::atlas::Region;
use super::colouring::{Colouring, Layer};
use crate::engine::drawing::{Point, printable};
use crate::games::hre::board::describe;
use crate::games::hre::board::stack::Stack;
use crate::games::hre::{Card, Place, Situation, Status};

const MARKER_PITCH: [f32; 2] = [22.0, 22.0];

pub struct Shape {
    pub id: &'static str,
    pub description: String,
    pub colouring: Colouring,

    pub markers: Vec<Marker>,
}

pub struct Marker {
    /// Its id in `symbols.svg`, after `map-`.
    pub symbol: String,
    pub at: Point,
}

impl Shape {
    pub fn new(
        now: Situation,
        place: Place,
        stacks: &[Stack],
        region: &'static Region,
        layer: Layer,
    ) -> Self {
        let info = &now.scenario[place];
        let mut colouring = info
            .card
            .map_or_else(Colouring::bare, |card| layer.colouring(now, card));
        colouring.patterns.extend(info.forest.then_some("forest"));

        let symbols = info
            .card
            .map_or_else(Vec::new, |card| symbols(now, place, card, layer));
        let row = region.seal.rows(symbols.len(), 3, MARKER_PITCH);
        Self {
            id: &region.place,
            description: printable(describe::describe(now, place, stacks)),
            colouring,

            markers: row
                .zip(symbols)
                .map(|(at, symbol)| Marker { symbol, at })
                .collect(),
        }
    }
}

/// An elector's cap, the holder's arms or the faith, and then what the war has done.
fn symbols(now: Situation, place: Place, card: Card, layer: Layer) -> Vec<String> {
    let mut row = Vec::from_iter(now.scenario[card].elector.then(|| "elector".to_owned()));
    match layer {
        Layer::Holder => row.extend(
            now.patron_of(card)
                .map(|power| format!("arms-{}", power.id())),
        ),
        Layer::Religion => row.extend(
            now.faiths(card)
                .iter()
                .map(|faith| format!("sign-{}", faith.name())),
        ),
    }
    // A conquest is shown as such, and needs no second mark.
    let taker = now.realm.taken[place].filter(|&power| {
        layer == Layer::Religion || now.realm.cards[card] != Status::Conquered(power)
    });
    row.extend(taker.map(|power| format!("taken-{}", power.id())));
    row.extend(now.realm.is_looted(place).then(|| "looted".to_owned()));
    row
}
