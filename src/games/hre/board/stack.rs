//! Units and leaders gathered as the map and the tables show them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::games::hre::{Leader, Owner, Place, Places, Situation, Unit, war};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Posture {
    Field,
    /// Inside a city's walls.
    Walled,
    Afloat,
}

/// What one owner has in one place, in one posture.
pub struct Stack {
    pub owner: Owner,
    pub posture: Posture,
    pub units: Vec<Unit>,
    /// The best first.
    pub leaders: Vec<Leader>,
}

impl Stack {
    pub fn strength(&self) -> u32 {
        self.units.iter().map(|unit| unit.strength).sum()
    }
}

/// The places that have a stack.
pub fn occupied(now: Situation) -> Places {
    let leaders = now.realm.leaders.values().filter_map(|at| at.place());
    let units = now.realm.units.iter().map(|unit| unit.place);
    units.chain(leaders).collect()
}

/// Land before sea. A leader stands with his owner's land units, or else alone.
pub fn stacks(now: Situation, place: Place) -> Vec<Stack> {
    let mut found: BTreeMap<_, (Vec<Unit>, Vec<Leader>)> = BTreeMap::new();
    for unit in now.realm.units_in(place) {
        let posture = match war::inside(now, unit) {
            Some(_) => Posture::Walled,
            None if unit.arm.is_land() => Posture::Field,
            None => Posture::Afloat,
        };
        found
            .entry((posture, unit.owner))
            .or_default()
            .0
            .push(*unit);
    }
    let mut leaders = Vec::from_iter(now.realm.leaders_in(place).iter());
    leaders.sort_by_key(|&leader| Reverse(now.scenario[leader].rating));
    for leader in leaders {
        if let Some(owner) = now.realm.leaders[leader].owner() {
            let key = [Posture::Field, Posture::Walled]
                .map(|posture| (posture, owner))
                .into_iter()
                .find(|key| found.contains_key(key));
            found
                .entry(key.unwrap_or((Posture::Field, owner)))
                .or_default()
                .1
                .push(leader);
        }
    }
    let stack = |((posture, owner), (units, leaders))| Stack {
        owner,
        posture,
        units,
        leaders,
    };
    found.into_iter().map(stack).collect()
}
