//! Drawing up the two sides of a battle from the position.

use super::battle::Fighter;
use super::forts::{self, strength};
use super::{Clash, Field, Force, Fort, Side, tactical};
use crate::games::hre::{
    Arm, Border, Leaders, Owner, Place, Preferences, Scenario, Situation, Unit,
};

/// Who fights on one side.
pub struct Muster<'a> {
    /// Places among the realm's units.
    pub units: Vec<usize>,
    pub garrison: u32,
    pub leaders: Leaders,
    /// Its commander's. The odds leave them out, since they are secret.
    pub preferences: Option<&'a Preferences>,
}

/// The leaders in a province who are not hostile to `owner`.
pub fn leaders_with(now: Situation, owner: Owner, place: Place) -> Leaders {
    let friend = |leader| {
        now.realm.leaders[leader]
            .owner()
            .is_some_and(|other| !now.hostile(other, owner))
    };
    now.realm.leaders_in(place).filter(friend)
}

/// 6.5: of the hostile units in the field, the owner with most strength.
pub fn defender(now: Situation, place: Place, attacker: Owner) -> Option<Owner> {
    let afield = now
        .realm
        .units_in(place)
        .filter(|unit| forts::bars(now, unit, attacker));
    strongest(now, afield)
}

/// A power's minor states count with it.
pub(super) fn strongest<'u>(
    now: Situation,
    units: impl Iterator<Item = &'u Unit> + Clone,
) -> Option<Owner> {
    let head = |unit: &Unit| now.commander(unit.owner).map_or(unit.owner, Owner::Power);
    let total = |owner| strength(units.clone().filter(|unit| head(unit) == owner));
    units
        .clone()
        .map(head)
        .max_by_key(|&owner| (total(owner), std::cmp::Reverse(owner)))
}

/// 6.5: allies defend together.
pub fn defends(now: Situation, unit: &Unit, clash: &Clash) -> bool {
    unit.place == clash.place
        && forts::bars(now, unit, clash.attacker)
        && !now.hostile(unit.owner, clash.defender)
}

pub(super) fn draw_up(now: Situation, muster: Muster) -> Force {
    let Muster {
        mut units,
        garrison,
        leaders,
        preferences,
    } = muster;
    let first = preferences.map_or(&[][..], |preferences| &preferences.losses);
    units.sort_by_cached_key(|&index| now.scenario.loss_order(&now.realm.units[index], first));
    let fighter = |arm: Arm, strength, unit| Fighter {
        arm,
        value: now.scenario.arms[arm].value,
        strength,
        unit,
    };
    let soldiers = (0..garrison).map(|_| fighter(Arm::Infantry, 1, None));
    let counters = units.iter().map(|&index| {
        fighter(
            now.realm.units[index].arm,
            now.realm.units[index].strength,
            Some(index),
        )
    });
    let stand = preferences
        .and_then(|preferences| preferences.stand)
        .unwrap_or(now.scenario.war.stand_percent);
    Force {
        fighters: soldiers.chain(counters).collect(),
        rating: now.scenario.best_rating(leaders),
        // 6.9: a garrison alone never breaks.
        stand: Some(stand).filter(|_| !units.is_empty()),
        guns_support: preferences.is_some_and(|it| it.guns_support),
    }
}

/// One side of a battle in the field, with the garrison if it is theirs and has no city.
pub(super) fn muster(
    now: Situation,
    clash: &Clash,
    side: Side,
    units: Vec<usize>,
) -> Muster<'static> {
    let (ours, theirs, leaders) = match side {
        Side::Attacker => (clash.attacker, clash.defender, clash.leaders),
        Side::Defender => (
            clash.defender,
            clash.attacker,
            leaders_with(now, clash.defender, clash.place),
        ),
    };
    let fort = Fort::from(clash.place);
    let joins =
        !forts::is_held_against(now, fort, ours) && forts::is_held_against(now, fort, theirs);
    Muster {
        units,
        garrison: if joins {
            forts::open_garrison(now, clash.place)
        } else {
            0
        },
        leaders,
        preferences: None,
    }
}

/// 6.6
pub fn field(scenario: &Scenario, clash: &Clash) -> Field {
    let info = &scenario[clash.place];
    let border = clash
        .from
        .filter(|_| !clash.by_sea)
        .map(|from| info.border(from));
    Field {
        forest: info.forest && border != Some(Border::Pass),
        crossing: clash.by_sea || border == Some(Border::River),
        mountain: border == Some(Border::Mountain),
        ..Field::default()
    }
}

/// The attacker's chance in percent, if `attackers` fought this battle.
pub fn odds(now: Situation, clash: &Clash, attackers: Vec<usize>) -> u32 {
    let defenders = now.realm.pick_units(|unit| {
        unit.effort.engaged != Some(Side::Attacker) && defends(now, unit, clash)
    });
    let sides = [(Side::Attacker, attackers), (Side::Defender, defenders)];
    let forces = sides.map(|(side, units)| draw_up(now, muster(now, clash, side, units)));
    let owners = [clash.attacker, clash.defender];
    tactical::odds(now, clash.place, owners, field(now.scenario, clash), forces)
}
