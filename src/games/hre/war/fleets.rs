//! Where fleets may sail, and whom they may carry (rule 6.10).

use super::error::FLEETS;
use super::limits::{self, Barrier};
use super::{Army, Ground, Head, Stage, Voyage, WarError, army, force};
use crate::games::hre::{Arm, Leaders, Owner, Place, Power, Situation, Unit, corrections};

/// The fleets that a power can sail from a place, the freshest first.
pub fn able_fleets(now: Situation, power: Power, place: Place) -> Vec<usize> {
    let ours = |unit: &Unit| {
        unit.arm == Arm::Fleet && !unit.effort.halted && now.commander(unit.owner) == Some(power)
    };
    let mut fleets = now.realm.pick_units(|unit| {
        unit.place == place && ours(unit) && now.realm.campaign.stage != Stage::Poles
    });
    fleets.sort_by_key(|&index| {
        (
            now.realm.units[index].effort.spent,
            now.realm.units[index].owner,
            now.scenario.is_wounded(&now.realm.units[index]),
        )
    });
    fleets
}

/// The hostile fleets that a power's would meet in a place.
pub fn met(now: Situation<'_>, power: Power, place: Place) -> impl Iterator<Item = &Unit> + Clone {
    let here = now.realm.units_in(place);
    here.filter(move |unit| unit.arm == Arm::Fleet && now.hostile_unit(unit, power))
}

/// The owner with most strength among them.
pub fn hostile_fleets(now: Situation, power: Power, place: Place) -> Option<Owner> {
    force::strongest(now, met(now, power, place))
}

/// Those of them that would fight beside `defender`.
pub fn beside(now: Situation, power: Power, defender: Owner, place: Place) -> Vec<usize> {
    now.realm.pick_units(|unit| {
        (unit.place, unit.arm) == (place, Arm::Fleet)
            && now.hostile_unit(unit, power)
            && !now.hostile(unit.owner, defender)
    })
}

/// Fleets fight with no leader.
pub(super) fn muster(units: Vec<usize>) -> force::Muster<'static> {
    force::Muster {
        units,
        garrison: 0,
        leaders: Leaders::NONE,
        preferences: None,
    }
}

/// The units that could be taken on board with these leaders, the dearest first.
pub fn passengers(now: Situation, power: Power, place: Place, leaders: Leaders) -> Vec<usize> {
    if now.in_force(corrections::SHIPPING) {
        let led = (!leaders.is_empty()).then(|| army::followers(now, power, place, leaders));
        return led.unwrap_or_default();
    }
    let led = |unit: &Unit| {
        leaders
            .iter()
            .any(|leader| now.realm.leaders[leader].owner() == Some(unit.owner))
    };
    let mut units = now.realm.pick_units(|unit| {
        unit.place == place
            && unit.arm.is_land()
            && !unit.effort.halted
            && (unit.owner == power.into() || led(unit))
    });
    units.sort_by_cached_key(|&index| now.scenario.dearness(&now.realm.units[index]));
    units
}

impl Ground<'_> {
    /// Why the fleets in a place may not be attacked.
    pub fn sea_restraint(&self, place: Place) -> Option<Barrier> {
        let mut fleets = met(self.now, self.power, place);
        fleets.find_map(|unit| limits::restraint(self.now, self.power, unit.owner, place, None))
    }

    /// 6.10: a point for each place entered, and the cost of a river for a hostile landing.
    pub fn voyage_cost(&self, voyage: &Voyage) -> u32 {
        let shore = voyage
            .route
            .last()
            .filter(|&&it| !self.now.scenario[it].is_sea);
        let hostile = self.now.in_force(corrections::SHIPPING)
            && !voyage.leaders.is_empty()
            && shore.is_some_and(|&shore| !self.friendly.contains(shore));
        voyage.route.len() as u32
            + u32::from(hostile) * self.now.scenario.war.border_halves.div_ceil(2)
    }

    /// Checks a voyage, and says which fleets would sail and who would be on board.
    pub fn plan_voyage(&self, voyage: &Voyage) -> Result<(Vec<usize>, Army), WarError> {
        let (now, scenario) = (self.now, self.now.scenario);
        let mut fleets = able_fleets(now, self.power, voyage.from);
        if !(1..=fleets.len()).contains(&(voyage.fleets as usize)) {
            return Err(WarError::TooFewFleets {
                able: fleets.len() as u32,
                from: voyage.from,
            });
        }
        fleets.truncate(voyage.fleets as usize);
        let spent = fleets
            .iter()
            .map(|&index| now.realm.units[index].effort.spent)
            .max()
            .unwrap_or(0);
        let (cost, left) = (
            self.voyage_cost(voyage),
            scenario.war.fleet_points.saturating_sub(spent),
        );
        if cost > left {
            return Err(WarError::VoyageTooLong { cost, left });
        }
        let mut at = voyage.from;
        for &to in &voyage.route {
            if !scenario[at].by_sea.contains(to) {
                return Err(WarError::NoSeaLane { from: at, to });
            }
            if let Some(barrier) = limits::at_sea(now, &fleets, to)
                .or(self.sea_restraint(to).filter(|_| voyage.attack))
            {
                return Err(WarError::Closed(to, barrier));
            }
            at = to;
        }
        Ok((fleets, self.cargo(voyage, at)?))
    }

    fn cargo(&self, voyage: &Voyage, landing: Place) -> Result<Army, WarError> {
        let now = self.now;
        if !voyage.leaders.is_empty()
            && army::locate(now, self.power, Head::Leaders(voyage.leaders))?.0 != voyage.from
        {
            return Err(WarError::LeaderNotInPort);
        }
        let needs_leader = now.in_force(corrections::SHIPPING) && !voyage.troops.is_empty();
        if needs_leader && voyage.leaders.is_empty() {
            return Err(WarError::NoLeaderAboard);
        }
        let units = army::choose(
            now.realm,
            &passengers(now, self.power, voyage.from, voyage.leaders),
            voyage.troops,
            FLEETS,
        )?;
        let army = Army::new(now, voyage.from, voyage.leaders, units);
        if army.units.is_empty() && army.leaders.is_empty() {
            return Ok(army);
        }
        let room = voyage.fleets * now.scenario.war.fleet_room;
        if army.units.len() > room as usize {
            return Err(WarError::Overloaded {
                room,
                units: army.units.len(),
            });
        }
        let (most, units) = (now.scenario.command(voyage.leaders), army.units.len());
        if needs_leader && units > most {
            let head = Head::Leaders(voyage.leaders);
            return Err(WarError::OverCommand { head, most, units });
        }
        if now.scenario[landing].is_sea {
            return Err(WarError::NoLanding);
        }
        if voyage
            .leaders
            .iter()
            .any(|leader| now.realm.campaign.effort(leader).halted)
        {
            return Err(WarError::PassengerHalted);
        }
        self.barrier(&army, landing)
            .map_or(Ok(army), |barrier| Err(WarError::Closed(landing, barrier)))
    }
}
