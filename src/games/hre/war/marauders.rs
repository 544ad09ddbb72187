//! Those who move by themselves: marauders, and minor states that nobody controls (rule 6.1).

use std::cmp::Reverse;

use super::forts::{self, strength};
use super::{Clash, MovementNews, Side, aftermath, clash, force, invasions, limits};
use crate::games::hre::referee::Referee;
use crate::games::hre::{
    Border, Card, Income, Leaders, Owner, Place, Places, Situation, Status, corrections, forces,
};

/// Fine enough to tell any two provinces' shares apart.
const CROWN_PARTS: u32 = 1 << 16;

/// Where a band of this strength goes: the most income, then the fewest defenders, the
/// lowest cost and the first id.
fn prey(now: Situation, from: Place, band: u32) -> Option<Place> {
    let scenario = now.scenario;
    let defenders = |place| {
        strength_against(now, Owner::Marauders, place) + forts::garrison(now, Place::into(place))
    };
    let open = |&place: &Place| {
        let barred = !now.scenario.admits(place, Owner::Marauders)
            || scenario[place].card == Some(scenario.landmarks.turkey)
            || is_under_treaty(now, place);
        !barred && !now.realm.is_looted(place) && band > defenders(place)
    };
    scenario[from]
        .adjacent
        .iter()
        .filter(open)
        .min_by_key(|&place| {
            let info = &scenario[place];
            let cost = u32::from(info.forest)
                + u32::from(matches!(
                    info.border(from),
                    Border::River | Border::Mountain
                ));
            (Reverse(plunder(now, place)), defenders(place), cost)
        })
}

/// What a province pays whoever controls it, in [parts of a crown](CROWN_PARTS).
fn plunder(now: Situation, place: Place) -> u32 {
    let Some(card) = now.scenario[place].card else {
        return 0;
    };
    let info = &now.scenario[card];
    match now.in_force(corrections::MARAUDERS) {
        false => info.value,
        true if info.income == Income::None || now.realm.cards[card] == Status::Removed => 0,
        true => info.value * CROWN_PARTS / info.provinces.len() as u32,
    }
}

/// Section 8: whether a band's coming would be an attack on Denmark or the United Provinces.
fn is_under_treaty(now: Situation, place: Place) -> bool {
    let mut owners = now.realm.land_units_in(place).map(|unit| unit.owner);
    now.in_force(corrections::LIMITS_BIND)
        && (limits::breaks_treaty(now, Owner::Marauders, now.scenario[place].card)
            || owners.any(|owner| limits::breaks_treaty(now, owner, None)))
}

fn strength_against(now: Situation, owner: Owner, place: Place) -> u32 {
    strength(
        now.realm
            .land_units_in(place)
            .filter(|unit| now.hostile(unit.owner, owner)),
    )
}

/// One band acts. Whatever it does ends in `conclude`.
pub(super) fn maraud(referee: &mut Referee, place: Place) {
    let (now, band) = (referee.now(), Owner::Marauders);
    let units = now
        .realm
        .pick_units(|unit| unit.place == place && unit.owner == band && !unit.effort.halted);
    let ours = strength(units.iter().map(|&index| &now.realm.units[index]));
    let here = force::defender(now, place, band)
        .filter(|_| ours > strength_against(now, band, place) && !is_under_treaty(now, place));
    let to = if here.is_some() {
        Some(place)
    } else {
        prey(now, place, ours)
    };
    for &index in &units {
        let unit = &mut referee.realm.units[index];
        (unit.effort.halted, unit.effort.engaged) = (true, Some(Side::Attacker));
        unit.effort.origin = Some(place).filter(|_| here.is_none());
        unit.place = to.unwrap_or(place);
    }
    match (here, to) {
        (Some(defender), _) => clash::meet(
            referee,
            Clash {
                place,
                attacker: band,
                leaders: Leaders::NONE,
                defender,
                from: None,
                by_sea: false,
            },
        ),
        (None, Some(to)) => {
            referee.realm.campaign.paths.push((band, vec![place, to]));
            referee.announce(MovementNews::Roamed {
                from: place,
                to,
                strength: ours,
            });
            invasions::note_entry(referee, &units, Places::one(to));
            clash::arrive(referee, band, Leaders::NONE, to, Some(place), false);
        }
        (None, None) => {
            referee
                .realm
                .units
                .retain(|unit| unit.effort.engaged.is_none());
            if ours > 0 {
                referee.announce(MovementNews::Dispersed(place));
            }
            aftermath::conclude(referee, band, place);
        }
    }
}

/// A minor state attacks, with all its units, the first hostile ones in its provinces that it outnumbers.
pub(super) fn defend_homeland(referee: &mut Referee, card: Card) {
    let (now, state) = (referee.now(), Owner::Minor(card));
    let units = now
        .realm
        .pick_units(|unit| unit.owner == state && unit.arm.is_land());
    let ours = strength(units.iter().map(|&index| &now.realm.units[index]));
    let homeland = referee.scenario.provinces.filter(|place| {
        referee.scenario[place]
            .card
            .is_some_and(|other| now.is_homeland(other, state))
    });
    let target = homeland.iter().find_map(|place| {
        let afield = strength(
            now.realm
                .units_in(place)
                .filter(|unit| forts::bars(now, unit, state)),
        );
        Some((
            place,
            force::defender(now, place, state).filter(|_| ours > afield)?,
        ))
    });
    let Some((place, defender)) = target else {
        return;
    };
    let from = units
        .iter()
        .map(|&index| now.realm.units[index].place)
        .find(|&other| other != place);
    let leaders = now
        .realm
        .leaders
        .select(|whereabouts| whereabouts.owner() == Some(state));
    for index in units {
        let unit = &mut referee.realm.units[index];
        (unit.place, unit.effort.engaged) = (place, Some(Side::Attacker));
    }
    forces::place_leaders(referee.realm, leaders, place);
    clash::meet(
        referee,
        Clash {
            place,
            attacker: state,
            leaders,
            defender,
            from,
            by_sea: false,
        },
    );
}
