//! Every figure of the game, the states and the map, as read from a scenario file.
//!
//! `file` and `figures` are the TOML as written, and `load` checks its parts against each other.

mod bonuses;
pub mod figures;
mod file;
mod forces;
mod load;
mod map;
mod names;
mod options;
mod reader;
mod shipped;
mod states;
#[cfg(test)]
mod tests;

use std::ops::Index;

use super::{
    Arm, ArmInfo, Card, CardInfo, Cards, Landmarks, Leader, LeaderInfo, Leaders, Notables, Owner,
    PerPower, Place, PlaceInfo, Places, PowerInfo, Powers, Realm, Seating, Unit, scoring, war,
};
use crate::engine::{Per, Seat, Set};

pub use figures::Calendar;
pub use names::Names;
pub use options::Choices;
pub use shipped::SHIPPED;

#[derive(Debug)]
pub struct Scenario {
    /// Its name, unless it is a host's own.
    pub shipped: Option<&'static str>,
    pub calendar: Calendar,
    pub options: Choices,
    pub seating: Seating,
    pub events: figures::Events,
    pub finances: figures::Finances,
    pub bidding: figures::Bidding,
    pub alliances: figures::Alliances,
    pub war: figures::War,
    pub tactical: figures::Tactical,
    pub scoring: figures::Scoring,
    pub card_points: figures::CardPoints,

    pub powers: PerPower<PowerInfo>,
    /// 7.2
    pub bonuses: PerPower<Vec<scoring::Bonus>>,
    pub places: Per<Place, PlaceInfo>,
    /// The places that are not seas.
    pub provinces: Places,
    pub cards: Per<Card, CardInfo>,
    pub landmarks: Landmarks,
    pub leaders: Per<Leader, LeaderInfo>,
    pub notables: Notables,
    pub arms: Per<Arm, ArmInfo>,
    /// The national counters.
    pub mix: Vec<(Owner, Arm, u32)>,
    /// The mercenary counters: the types on their sides, and how many there are.
    pub mercenaries: Vec<(Set<Arm>, u32)>,
    pub names: Names,
    /// Where the game begins.
    pub opening: Realm,
}

/// Views of one game share their scenario, so it is never compared part by part.
impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Scenario {
    pub const STANDARD: &str = include_str!("../../../../data/hre/scenario.toml");

    pub fn mix(&self, owner: Owner, arm: Arm) -> u32 {
        let found = self
            .mix
            .iter()
            .find(|entry| (entry.0, entry.1) == (owner, arm));
        found.map_or(0, |entry| entry.2)
    }

    /// 1.6
    pub fn strength(&self, owner: Owner, arm: Arm, mercenary: bool) -> u32 {
        let info = self.arms[arm];
        let doubled = !mercenary && info.double_for.map(Owner::Power) == Some(owner);
        info.strength * if doubled { 2 } else { 1 }
    }

    /// A whole and rested unit.
    pub fn unit(&self, owner: Owner, arm: Arm, mercenary: bool, place: Place) -> Unit {
        Unit {
            owner,
            arm,
            place,
            mercenary,
            strength: self.strength(owner, arm, mercenary),
            effort: war::Effort::default(),
            given_by: None,
        }
    }

    /// The name in a position.
    pub fn owner_id(&self, owner: Owner) -> &str {
        match owner {
            Owner::Power(power) => power.id(),
            Owner::Minor(card) => self[card].army.as_deref().unwrap_or(&self[card].id),
            Owner::Marauders => "marauders",
        }
    }

    /// The provinces that border any of `places` by land.
    pub fn around(&self, places: Places) -> Places {
        places
            .iter()
            .fold(Places::NONE, |all, place| all | self[place].adjacent)
            - places
    }

    /// `from` itself, then the provinces one step from it by land, then two, and so on.
    pub fn rings(&self, from: Place) -> impl Iterator<Item = Places> {
        let mut seen = Places::NONE;
        std::iter::successors(Some(Places::one(from)), move |&ring| {
            seen = seen | ring;
            Some(self.around(ring) - seen).filter(|next| !next.is_empty())
        })
    }

    /// 1.6: a unit's strength when it is whole.
    pub fn full_strength(&self, unit: &Unit) -> u32 {
        self.strength(
            unit.nation().unwrap_or(unit.owner),
            unit.arm,
            unit.mercenary,
        )
    }

    pub fn is_wounded(&self, unit: &Unit) -> bool {
        unit.strength < self.full_strength(unit)
    }

    /// 1.7: the unit with the least key suffers first. `first` is its commander's `losses`.
    pub fn loss_order(&self, unit: &Unit, first: &[Arm]) -> impl Ord + use<> {
        let info = self.arms[unit.arm];
        let chosen = first
            .iter()
            .position(|&arm| arm == unit.arm)
            .unwrap_or(first.len());
        (
            chosen,
            info.value == 0,
            info.cost,
            !unit.mercenary,
            unit.arm,
            !self.is_wounded(unit),
            unit.owner,
        )
    }

    /// 6.2: the unit with the least key is the dearest.
    pub fn dearness(&self, unit: &Unit) -> impl Ord + use<> {
        (
            std::cmp::Reverse(self.arms[unit.arm].cost),
            unit.arm,
            unit.mercenary,
            self.is_wounded(unit),
        )
    }

    /// Section 8: only Swiss units are ever in Switzerland, and Polish ones are never out of Poland.
    pub fn admits(&self, place: Place, owner: Owner) -> bool {
        let (card, landmarks) = (self[place].card, self.landmarks);
        (card != Some(landmarks.swiss) || owner == Owner::Minor(landmarks.swiss))
            && (owner != Owner::Minor(landmarks.poland) || card == Some(landmarks.poland))
    }

    /// The provinces in which a card's conqueror must stand.
    pub fn lands(&self, card: Card) -> Places {
        match card == self.landmarks.hansa {
            true => self.places.select(|place| !place.hanse.is_empty()),
            false => self[card].provinces,
        }
    }

    /// Section 10: by printed value, and then by id.
    pub fn cheapest(&self, cards: Cards) -> Option<Card> {
        cards.iter().min_by_key(|&card| self[card].value)
    }

    pub fn best_rating(&self, leaders: Leaders) -> u32 {
        leaders
            .iter()
            .map(|leader| self[leader].rating)
            .max()
            .unwrap_or(0)
    }

    /// 6.2: how many units leaders command. The Poles need none.
    pub fn command(&self, leaders: Leaders) -> usize {
        let each = leaders
            .iter()
            .map(|leader| (self.war.command + self[leader].rating) as usize);
        if leaders.is_empty() {
            usize::MAX
        } else {
            each.sum()
        }
    }

    /// All the powers of these seats.
    pub fn powers_of(&self, seats: impl IntoIterator<Item = Seat>) -> Powers {
        let powers = seats.into_iter().flat_map(|seat| self.seating.powers(seat));
        powers.copied().collect()
    }
}

impl Index<Place> for Scenario {
    type Output = PlaceInfo;

    fn index(&self, place: Place) -> &PlaceInfo {
        &self.places[place]
    }
}

impl Index<Card> for Scenario {
    type Output = CardInfo;

    fn index(&self, card: Card) -> &CardInfo {
        &self.cards[card]
    }
}

impl Index<Leader> for Scenario {
    type Output = LeaderInfo;

    fn index(&self, leader: Leader) -> &LeaderInfo {
        &self.leaders[leader]
    }
}
