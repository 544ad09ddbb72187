//! One area as it is drawn: its colouring, its name and its markers.

use super::atlas::Region;
use crate::engine::drawing::{Lettering, Line, Point, printable};
use crate::games::westphalia::board::{colour, describe};
use crate::games::westphalia::{Area, Army, Faith, Power, Situation};

/// The length of one territory's turn in the band of a shared area.
const STRIPE: usize = 26;
const CLAIM_WIDTH: f32 = 39.0;
const FAITH_WIDTH: f32 = 28.0;
const NAMES: Lettering = Lettering {
    largest: 29.0,
    comfortable: 24.0,
    smallest: 14.0,
};
const BARE_PAPER: &str = "#f8f0d9";

pub struct Place {
    pub id: String,
    pub centre: Point,
    pub theatre: &'static str,
    pub description: String,
    pub tint: &'static str,
    pub hatched: bool,
    pub bands: Vec<Band>,
    pub name: Vec<Line>,
    pub markers: Vec<Marker>,
}

/// Colour along the inside of the border. With no gap, it runs all the way round.
pub struct Band {
    pub colour: &'static str,
    pub dash: usize,
    pub gap: usize,
    pub offset: usize,
}

pub struct Marker {
    /// Its id in `symbols.svg`, after `map-`.
    pub symbol: String,
    pub at: Point,
}

impl Place {
    pub fn new(now: Situation, area: Area, region: &Region, armies: &[Army]) -> Self {
        let info = &now.scenario[area];
        let mut holders = Vec::from_iter(now.europe.claims[area].iter().chain(info.home));
        if now.europe.claims[area].holders().len() == 1 {
            holders.truncate(1);
        }
        Self {
            id: region.area.clone(),
            centre: region.centre,
            theatre: region.theatre.id(),
            description: printable(describe::describe(now, area, armies)),
            tint: match holders[..] {
                [sole] => wash(sole),
                _ => BARE_PAPER,
            },
            hatched: now.faith(area) == Some(Faith::Protestant),
            bands: bands(&holders),
            name: NAMES.set(&info.name, region.centre.moved(0.0, -29.0), region.room),
            markers: markers(now, area, region.centre),
        }
    }
}

/// A power's colour thinned to a watercolour, under which ink stays legible.
fn wash(power: Power) -> &'static str {
    match power {
        Power::Austria => "#f5d8c8",
        Power::Bavaria => "#d5e7e6",
        Power::Spain => "#e5d3da",
        Power::France => "#d0d5ea",
        Power::Sweden => "#d6e4c0",
        Power::Dutch => "#f9dca0",
    }
}

fn bands(holders: &[Power]) -> Vec<Band> {
    let band = |(turn, &power)| Band {
        colour: colour(power),
        dash: STRIPE,
        gap: STRIPE * (holders.len() - 1),
        offset: STRIPE * turn,
    };
    holders.iter().enumerate().map(band).collect()
}

/// The faith or the home's seal, then a shield for each territory, in one centred row.
fn markers(now: Situation, area: Area, centre: Point) -> Vec<Marker> {
    let faith = now.faith(area).map(|faith| match faith {
        _ if now.europe.recatholicized.contains(area) => "recatholicized",
        Faith::Catholic => "catholic",
        Faith::Protestant => "protestant",
    });
    let arms = |kind, power: Power| (format!("{kind}-{}", power.id()), CLAIM_WIDTH);
    let mut row = Vec::from_iter(faith.map(|symbol| (symbol.to_owned(), FAITH_WIDTH)));
    row.extend(now.scenario[area].home.map(|power| arms("home", power)));
    row.extend(
        now.europe.claims[area]
            .iter()
            .map(|power| arms("claim", power)),
    );

    let mut edge = row.iter().map(|(_, width)| width).sum::<f32>() / -2.0;
    let marker = |(symbol, width): (String, f32)| {
        edge += width;
        let at = centre.moved(edge - width / 2.0, 0.0);
        Marker { symbol, at }
    };
    row.into_iter().map(marker).collect()
}
