//! What units cost to keep (rule 3.3).

use std::cmp::Reverse;

use crate::games::hre::{
    Arm, Leader, Leaders, Owner, Place, Power, Realm, Situation, Unit, Whereabouts,
};

impl Situation<'_> {
    /// The mercenary leaders whom a power employs.
    pub fn mercenary_leaders(self, power: Power) -> Leaders {
        let serving = self.leaders.select(|at| at.owner() == Some(power.into()));
        serving.filter(|leader| self.scenario[leader].nation.is_none())
    }

    /// A mercenary leader's army, as indices into the realm's units. Where several leaders stand
    /// together Wallenstein chooses first, and then the others by id.
    pub fn mercenary_army(self, leader: Leader) -> Vec<usize> {
        let Whereabouts::Serving(owner @ Owner::Power(power), place) = self.leaders[leader] else {
            return Vec::new();
        };
        let mut units = self.pick_units(|unit| {
            (unit.owner, unit.place) == (owner, place)
                && unit.arm.is_land()
                && unit.arm != Arm::LightCavalry
        });
        units.sort_by_key(|&index| self.scenario.dearness(&self.units[index]));
        let rank = |one: Leader| {
            (
                one != self.scenario.notables.wallenstein,
                &self.scenario[one].id,
            )
        };
        let command = |one| self.scenario.command(Leaders::one(one));
        let together = self.mercenary_leaders(power) & self.leaders_in(place);
        let chosen = together
            .iter()
            .filter(|&other| rank(other) < rank(leader))
            .map(command)
            .sum();
        units
            .into_iter()
            .skip(chosen)
            .take(command(leader))
            .collect()
    }

    /// The whole bill, rounded up.
    pub fn upkeep(self, power: Power) -> u32 {
        wages(self, power).iter().sum::<u32>().div_ceil(2)
    }

    /// Whether a unit is in a power's pay: its own, and the Swiss abroad (section 8).
    pub fn pays(self, power: Power, unit: &Unit) -> bool {
        let swiss = self.scenario.landmarks.swiss;
        unit.owner == power.into()
            || (unit.owner == Owner::Minor(swiss)
                && self.commander(unit.owner) == Some(power)
                && self.scenario[unit.place].card != Some(swiss))
    }

    /// The unit that a power leaves unpaid first when it is short. One that costs nothing is safe.
    pub(super) fn first_unpaid(self, power: Power, losses: &[Arm]) -> Option<usize> {
        let wages = wages(self, power);
        let costly = || {
            self.units
                .iter()
                .enumerate()
                .filter(|(index, _)| wages[*index] > 0)
        };
        let place = self.largest_stack(|unit| {
            self.pays(power, unit) && costly().any(|(_, other)| other.place == unit.place)
        })?;
        let there = costly().filter(|(_, unit)| unit.place == place);
        there
            .min_by_key(|(_, unit)| self.scenario.loss_order(unit, losses))
            .map(|(index, _)| index)
    }
}

/// What each of the realm's units costs `power`, in half crowns.
fn wages(now: Situation, power: Power) -> Vec<u32> {
    let (scenario, figures) = (now.scenario, now.scenario.finances);
    let mut halves = vec![2; now.units.len()];
    for leader in now.mercenary_leaders(power).iter() {
        for index in now.mercenary_army(leader) {
            halves[index] = u32::from(leader != scenario.notables.wallenstein);
        }
    }
    let riot = u32::from(now.fortune.riot == Some(power)) * scenario.events.riot_crowns;
    let wage = |(unit, halves): (&Unit, u32)| match unit.owner {
        _ if !now.pays(power, unit) => 0,
        Owner::Minor(_) => 2 * figures.swiss_abroad,
        _ => halves * figures.upkeep * unit.strength + 2 * riot * u32::from(unit.mercenary),
    };
    now.units.iter().zip(halves).map(wage).collect()
}

impl Realm {
    /// 1.7: where a loss that names no place falls, among the units that pass `among`. Of equal
    /// stacks it is the first by id.
    pub fn largest_stack(&self, among: impl Fn(&Unit) -> bool) -> Option<Place> {
        let units = || self.units.iter().filter(|unit| among(unit));
        let strength = |place| -> u32 {
            units()
                .filter(|unit| unit.place == place)
                .map(|unit| unit.strength)
                .sum()
        };
        units()
            .map(|unit| unit.place)
            .min_by_key(|&place| (Reverse(strength(place)), place))
    }
}
