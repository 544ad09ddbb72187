//! Fleets and landings (rule 6.10).

use super::clash::on;
use super::force::Muster;
use super::ground::Barrier;
use super::{Army, Clash, Field, Ground, News, Side, Stage, Voyage};
use crate::engine::{Refusal, Rule, list};
use crate::games::hre::referee::{Referee, Ruling};
use crate::games::hre::{Arm, Leaders, Owner, Place, Power, Situation, Unit};

const RULE: Rule = Rule("6.10");
const BALTIC: &str = "baltic";

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::new(reason).rule(RULE))
}

impl Situation<'_> {
    /// The fleets that a power can sail from a place, the freshest first.
    pub fn fleets(self, power: Power, place: Place) -> Vec<usize> {
        let ours = |unit: &Unit| {
            unit.arm == Arm::Fleet
                && !unit.effort.halted
                && self.commander(unit.owner) == Some(power)
        };
        let mut fleets = self.pick_units(|unit| {
            unit.place == place && ours(unit) && self.campaign.stage != Stage::Poles
        });
        fleets.sort_by_key(|&index| {
            (
                self.units[index].effort.spent,
                self.units[index].owner,
                self.is_wounded(&self.units[index]),
            )
        });
        fleets
    }

    /// The owner with most strength among the hostile fleets in a place.
    pub fn hostile_fleets(self, power: Power, place: Place) -> Option<Owner> {
        self.strongest(
            self.units_in(place)
                .filter(|unit| unit.arm == Arm::Fleet && self.hostile_unit(unit, power)),
        )
    }

    /// The units that could be taken on board with these leaders, the dearest first.
    pub fn passengers(self, power: Power, place: Place, leaders: Leaders) -> Vec<usize> {
        let led = |unit: &Unit| {
            leaders
                .iter()
                .any(|leader| self.leaders[leader].owner() == Some(unit.owner))
        };
        let mut units = self.pick_units(|unit| {
            unit.place == place
                && unit.arm.is_land()
                && !unit.effort.halted
                && (unit.owner == power.into() || led(unit))
        });
        units.sort_by_cached_key(|&index| self.dearness(&self.units[index]));
        units
    }
}

impl Ground<'_> {
    /// Why a power's fleets may not enter a place.
    pub fn sea_barrier(&self, fleets: &[usize], to: Place) -> Option<Barrier> {
        let (now, info) = (self.now, &self.now.scenario[to]);
        let is = |card| info.card == Some(card);
        let french = fleets
            .iter()
            .any(|&index| now.units[index].owner == Power::France.into());
        let open_to_sweden =
            self.friendly.contains(to) || is(now.scenario.landmarks.poland) || info.id == BALTIC;
        if french && now.french_stay() && !is(now.scenario.landmarks.france) {
            Some(Barrier::FrenchStay)
        } else {
            (self.power == Power::Sweden && now.sweden_is_bound() && !open_to_sweden)
                .then_some(Barrier::SwedenBound)
        }
    }

    /// Why the fleets in a place may not be attacked.
    pub fn sea_restraint(&self, place: Place) -> Option<Barrier> {
        let mut fleets = self
            .now
            .units_in(place)
            .filter(|unit| unit.arm == Arm::Fleet && self.now.hostile_unit(unit, self.power));
        fleets.find_map(|unit| self.now.restraint(self.power, unit.owner, place, None))
    }

    /// Checks a voyage, and says which fleets would sail and who would be on board.
    pub fn plan_voyage(&self, voyage: &Voyage) -> Result<(Vec<usize>, Army), Refusal> {
        let (now, scenario) = (self.now, self.now.scenario);
        let mut fleets = now.fleets(self.power, voyage.from);
        if !(1..=fleets.len()).contains(&(voyage.fleets as usize)) {
            return refuse(format!(
                "You have {} that can sail from {}",
                crate::engine::count(fleets.len() as u32, "fleet"),
                scenario[voyage.from].name
            ));
        }
        fleets.truncate(voyage.fleets as usize);
        let spent = fleets
            .iter()
            .map(|&index| now.units[index].effort.spent)
            .max()
            .unwrap_or(0);
        let (cost, left) = (
            voyage.route.len(),
            scenario.war.fleet_points.saturating_sub(spent),
        );
        if cost > left as usize {
            return refuse(format!(
                "That voyage costs {cost} points, and those fleets have {left} left"
            ));
        }
        let mut at = voyage.from;
        for &to in &voyage.route {
            if !scenario[at].by_sea.contains(to) {
                let open = list(
                    scenario[at]
                        .by_sea
                        .iter()
                        .map(|place| &scenario[place].name),
                    "or",
                );
                return refuse(format!(
                    "A fleet cannot go from {} to {}",
                    scenario[at].name, scenario[to].name
                ))
                .map_err(|refusal: Refusal| {
                    refusal.hint(format!("From there it can reach {open}."))
                });
            }
            if let Some(barrier) = self
                .sea_barrier(&fleets, to)
                .or(self.sea_restraint(to).filter(|_| voyage.attack))
            {
                return Err(barrier.refusal(now, to));
            }
            at = to;
        }
        Ok((fleets, self.cargo(voyage, at)?))
    }

    fn cargo(&self, voyage: &Voyage, landing: Place) -> Result<Army, Refusal> {
        let now = self.now;
        if !voyage.leaders.is_empty()
            && now
                .locate(self.power, super::Head::Leaders(voyage.leaders))?
                .0
                != voyage.from
        {
            return refuse("A leader must be in the port to go on board");
        }
        let units = now.choose(
            &now.passengers(self.power, voyage.from, voyage.leaders),
            voyage.troops,
            RULE,
        )?;
        let army = now.army(voyage.from, voyage.leaders, units);
        if army.units.is_empty() && army.leaders.is_empty() {
            return Ok(army);
        }
        let room = voyage.fleets * now.scenario.war.fleet_room;
        if army.units.len() > room as usize {
            return refuse(format!(
                "Those fleets carry {room} units, and not {}",
                army.units.len()
            ));
        }
        if now.scenario[landing].is_sea {
            return refuse("Those on board must land in the same order");
        }
        if voyage
            .leaders
            .iter()
            .any(|leader| now.campaign.effort(leader).halted)
        {
            return refuse("A leader who has ended his marching cannot go on board");
        }
        self.barrier(&army, landing)
            .map_or(Ok(army), |barrier| Err(barrier.refusal(now, landing)))
    }
}

impl Referee<'_, '_> {
    pub(super) fn sail(&mut self, power: Power, voyage: &Voyage) -> Ruling {
        let (fleets, army) = self.now().ground(power).plan_voyage(voyage)?;
        if !army.owners.iter().all(|&owner| self.is_willing(owner)) {
            self.next_order();
            return Ok(());
        }
        for &index in &fleets {
            self.realm.units[index].effort.spent += voyage.route.len() as u32;
        }
        for &index in fleets.iter().chain(&army.units) {
            self.realm.units[index].effort.engaged = Some(Side::Attacker);
        }
        let path: Vec<Place> = [voyage.from].iter().chain(&voyage.route).copied().collect();
        self.realm.campaign.paths.push((power.into(), path.clone()));
        self.announce(News::Sailed {
            power,
            fleets: voyage.fleets,
            leaders: voyage.leaders,
            troops: voyage.troops,
            path,
        });

        let through = voyage
            .route
            .iter()
            .all(|&place| self.pass(power, place, voyage.attack));
        let end = voyage
            .route
            .last()
            .copied()
            .filter(|_| through)
            .unwrap_or(voyage.from);
        self.make_landfall(power, voyage.leaders, end);
        self.arrive(
            power.into(),
            voyage.leaders,
            end,
            through.then_some(voyage.from),
            true,
        );
        Ok(())
    }

    /// Says whether the engaged fleets get past whatever fleets are in `place`.
    fn pass(&mut self, power: Power, place: Place, attacks: bool) -> bool {
        let now = self.now();
        let is_fleet = |unit: &Unit| {
            unit.place == place && unit.arm == Arm::Fleet && now.hostile_unit(unit, power)
        };
        let intercepts = |unit: &&Unit| {
            now.commander(unit.owner)
                .is_some_and(|other| self.secrets[other].habits.intercept.contains(power))
        };
        let met = now.units.iter().filter(|unit| is_fleet(unit));
        let (any, truce) = (
            met.clone().next().is_some(),
            now.has_truce() && self.scenario[place].in_empire,
        );
        let Some(defender) =
            now.strongest(met.filter(|unit| attacks || (!truce && intercepts(unit))))
        else {
            if any {
                // Being let past shows a standing order.
                self.cx.reveal();
            }
            return true;
        };
        let theirs = now.pick_units(|unit| is_fleet(unit) && !now.hostile(unit.owner, defender));
        let ours = now.pick_units(|unit| unit.arm == Arm::Fleet && on(Side::Attacker)(unit));
        let muster = |units| Muster {
            units,
            garrison: 0,
            leaders: Leaders::NONE,
            habits: None,
        };
        let forces = [
            self.with_habits(power.into(), muster(ours.clone())),
            self.with_habits(defender, muster(theirs.clone())),
        ];
        ours.into_iter()
            .for_each(|index| self.realm.units[index].effort.halted = true);
        theirs
            .into_iter()
            .for_each(|index| self.realm.units[index].effort.engaged = Some(Side::Defender));

        let clash = Clash {
            place,
            attacker: power.into(),
            leaders: Leaders::NONE,
            defender,
            from: None,
            by_sea: true,
        };
        let (aggressor, victim) = if attacks {
            (clash.attacker, defender)
        } else {
            (defender, clash.attacker)
        };
        self.note_attack(aggressor, victim, place);
        let won = self
            .fight(&clash, place.into(), Field::default(), forces)
            .winner
            == Side::Attacker;
        if won {
            self.drive_off(power, defender, place);
        }
        let theirs = self
            .realm
            .units
            .iter_mut()
            .filter(|unit| on(Side::Defender)(unit));
        theirs.for_each(|unit| unit.effort.engaged = None);
        won
    }

    /// Beaten fleets that were lying still make for a friendly port, or else a sea.
    fn drive_off(&mut self, power: Power, owner: Owner, place: Place) {
        let now = self.now();
        let near = self.scenario[place].by_sea;
        let port = near
            .iter()
            .find(|&other| now.is_friendly(other, owner) && now.presence(power, other) == 0);
        let to = port.or(near.iter().find(|&other| self.scenario[other].is_sea));
        if let Some(to) = to.filter(|_| now.engaged_strength(Side::Defender) > 0) {
            self.fall_back(Side::Defender, owner, Leaders::NONE, to);
        }
    }

    /// The engaged fleets put in at `place`. Troops beyond the room that is left have drowned.
    fn make_landfall(&mut self, power: Power, leaders: Leaders, place: Place) {
        let aboard = |unit: &Unit| unit.arm.is_land() && on(Side::Attacker)(unit);
        let fleets = self
            .now()
            .pick_units(|unit| unit.arm == Arm::Fleet && on(Side::Attacker)(unit))
            .len();
        let mut drowned = crate::games::hre::gazette::Troops::default();
        while self.realm.units.iter().filter(|unit| aboard(unit)).count()
            > fleets * self.scenario.war.fleet_room as usize
            && let Some(index) = self.first_to_suffer(aboard)
        {
            drowned.add(self.realm.units[index].arm, 1);
            self.destroy(index);
        }
        let lost = if fleets == 0 { leaders } else { Leaders::NONE };
        lost.iter()
            .for_each(|leader| self.remove_leader(leader, crate::games::hre::Whereabouts::Dead));
        if !(drowned.is_empty() && lost.is_empty()) {
            self.announce(News::Drowned {
                power,
                troops: drowned,
                leaders: lost,
            });
        }
        for unit in self
            .realm
            .units
            .iter_mut()
            .filter(|unit| on(Side::Attacker)(unit))
        {
            unit.place = place;
            if unit.arm == Arm::Fleet {
                unit.effort.engaged = None;
            }
        }
        self.place_leaders(leaders, place);
        self.end_marching(leaders, |_| {});
    }
}
