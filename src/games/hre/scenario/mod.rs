//! Every figure of the game, the states and the map, as read from a scenario file.

mod bonuses;
mod file;
mod forces;
mod load;
mod map;
mod names;
mod options;
mod states;
#[cfg(test)]
mod tests;

use std::ops::Index;

pub use names::Names;
pub use options::Choices;

use super::{
    Arm, ArmInfo, Card, CardInfo, Landmarks, Leader, LeaderInfo, Notables, Owner, PerPower, Place,
    PlaceInfo, Places, PowerInfo, Realm, Seating, Unit, alliances, bidding, events, finances,
    scoring, war,
};
use crate::engine::{Per, Set, within};

#[derive(Debug)]
pub struct Scenario {
    pub calendar: Calendar,
    pub options: Choices,
    pub seating: Seating,
    pub events: events::Figures,
    pub finances: finances::Figures,
    pub bidding: bidding::Figures,
    pub alliances: alliances::Figures,
    pub war: war::Figures,
    pub scoring: scoring::Figures,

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

crate::figures! {
    Calendar {
        first_turn: "within::<1, 30, _>",
        /// The last turn. The option `turns` can make it earlier.
        turns: "within::<1, 30, _>",
        first_year: "within::<1, 9999, _>",
        years_a_turn: "within::<1, 10, _>",
    }
}

impl Calendar {
    pub fn year(self, turn: u32) -> u32 {
        self.first_year + turn.saturating_sub(1) * self.years_a_turn
    }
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
