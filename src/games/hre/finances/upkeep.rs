//! What units cost to keep (rule 3.3).

use crate::games::hre::{Arm, Leader, Leaders, Owner, Power, Situation, Unit, Whereabouts};

/// The mercenary leaders whom a power employs.
pub fn mercenary_leaders(now: Situation, power: Power) -> Leaders {
    let serving = now
        .realm
        .leaders
        .select(|at| at.owner() == Some(power.into()));
    serving.filter(|leader| now.scenario[leader].nation.is_none())
}

/// A mercenary leader's army, as indices into the realm's units. Where several leaders stand
/// together Wallenstein chooses first, and then the others by id.
pub fn mercenary_army(now: Situation, leader: Leader) -> Vec<usize> {
    let Whereabouts::Serving(owner @ Owner::Power(power), place) = now.realm.leaders[leader] else {
        return Vec::new();
    };
    let mut units = now.realm.pick_units(|unit| {
        (unit.owner, unit.place) == (owner, place)
            && unit.arm.is_land()
            && unit.arm != Arm::LightCavalry
    });
    units.sort_by_key(|&index| now.scenario.dearness(&now.realm.units[index]));
    let rank = |one: Leader| {
        (
            one != now.scenario.notables.wallenstein,
            &now.scenario[one].id,
        )
    };
    let command = |one| now.scenario.command(Leaders::one(one));
    let together = mercenary_leaders(now, power) & now.realm.leaders_in(place);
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
pub fn upkeep_due(now: Situation, power: Power) -> u32 {
    wages(now, power).iter().sum::<u32>().div_ceil(2)
}

/// Whether a unit is in a power's pay: its own, and the Swiss abroad (section 8).
pub fn pays(now: Situation, power: Power, unit: &Unit) -> bool {
    let swiss = now.scenario.landmarks.swiss;
    unit.owner == power.into()
        || (unit.owner == Owner::Minor(swiss)
            && now.commander(unit.owner) == Some(power)
            && now.scenario[unit.place].card != Some(swiss))
}

/// The unit that a power leaves unpaid first when it is short. One that costs nothing is safe.
pub(super) fn first_unpaid(now: Situation, power: Power, losses: &[Arm]) -> Option<usize> {
    let wages = wages(now, power);
    let costly = || {
        now.realm
            .units
            .iter()
            .enumerate()
            .filter(|(index, _)| wages[*index] > 0)
    };
    let place = now.realm.largest_stack(|unit| {
        pays(now, power, unit) && costly().any(|(_, other)| other.place == unit.place)
    })?;
    let there = costly().filter(|(_, unit)| unit.place == place);
    there
        .min_by_key(|(_, unit)| now.scenario.loss_order(unit, losses))
        .map(|(index, _)| index)
}

/// What each of the realm's units costs `power`, in half crowns.
fn wages(now: Situation, power: Power) -> Vec<u32> {
    let (scenario, figures) = (now.scenario, now.scenario.finances);
    let mut halves = vec![2; now.realm.units.len()];
    for leader in mercenary_leaders(now, power).iter() {
        for index in mercenary_army(now, leader) {
            halves[index] = u32::from(leader != scenario.notables.wallenstein);
        }
    }
    let riot = u32::from(now.realm.events.riot == Some(power)) * scenario.events.riot_crowns;
    let wage = |(unit, halves): (&Unit, u32)| match unit.owner {
        _ if !pays(now, power, unit) => 0,
        Owner::Minor(_) => 2 * figures.swiss_abroad,
        _ => halves * figures.upkeep * unit.strength + 2 * riot * u32::from(unit.mercenary),
    };
    now.realm.units.iter().zip(halves).map(wage).collect()
}
