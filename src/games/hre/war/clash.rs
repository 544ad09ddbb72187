//! Two sides meet in the field (rules 6.5 to 6.7).

use super::force::Muster;
use super::forts::strength;
use super::{Clash, CombatNews, Field, Force, Fort, Outcome, Question, Refuge, Side, WarError};
use crate::games::hre::error::OrderError;
use crate::games::hre::referee::{Referee, SIDES};
use crate::games::hre::{Leaders, Owner, Place, Powers, Realm, Situation, Step, Unit};

pub(super) fn on(side: Side) -> impl Fn(&Unit) -> bool {
    move |unit| unit.effort.engaged == Some(side)
}

impl Situation<'_> {
    /// 6.7: where a beaten defender may go, its default first: the city, or else the nearest to
    /// its capital, then by id.
    pub fn refuges(self, clash: &Clash) -> Vec<Refuge> {
        let beaten = self.units.iter().filter(|unit| on(Side::Defender)(unit));
        let open = self.scenario[clash.place].adjacent - self.occupied_against(clash.defender);
        let open = open.filter(|place| {
            beaten
                .clone()
                .all(|unit| self.scenario.admits(place, unit.owner))
        });
        let friendly = open.filter(|place| self.is_friendly(place, clash.defender));
        let open = if friendly.is_empty() { open } else { friendly };
        let home = match clash.defender {
            Owner::Power(power) => Some(self.scenario.powers[power].capital),
            Owner::Minor(card) => self.scenario[card].provinces.iter().next(),
            Owner::Marauders => None,
        };
        let mut provinces: Vec<Place> = open.iter().collect();
        let distance = |place| {
            self.scenario
                .rings(home?)
                .position(|ring| ring.contains(place))
        };
        provinces.sort_by_cached_key(|&place| distance(place).unwrap_or(usize::MAX));
        let city = self
            .shelter(clash.place, clash.defender)
            .map(|_| Refuge::City);
        city.into_iter()
            .chain(provinces.into_iter().map(Refuge::Province))
            .collect()
    }
}

impl Realm {
    pub fn engaged_strength(&self, side: Side) -> u32 {
        strength(self.units.iter().filter(|unit| on(side)(unit)))
    }
}

impl Referee<'_, '_> {
    /// The units that are marked as attackers have come to `place`, and meet whoever is there.
    pub(super) fn arrive(
        &mut self,
        attacker: Owner,
        leaders: Leaders,
        place: Place,
        from: Option<Place>,
        by_sea: bool,
    ) {
        let now = self.now();
        match now
            .defender(place, attacker)
            .filter(|_| from.is_some() && now.engaged_strength(Side::Attacker) > 0)
        {
            Some(defender) => self.meet(Clash {
                place,
                attacker,
                leaders,
                defender,
                from,
                by_sea,
            }),
            None => self.conclude(attacker, place),
        }
    }

    /// 6.5
    pub(super) fn meet(&mut self, clash: Clash) {
        for index in self
            .now()
            .pick_units(|unit| self.now().defends(unit, &clash))
        {
            self.realm.units[index].effort.engaged = Some(Side::Defender);
        }
        let now = self.now();
        let [attackers, defenders] = Side::BOTH.map(|side| now.engaged_strength(side));
        let may_withdraw = defenders > 0 && now.shelter(clash.place, clash.defender).is_some();
        let decider = now.commander(clash.defender);
        self.note_attack(clash.attacker, clash.defender, clash.place);
        self.announce(CombatNews::Met {
            clash,
            attackers,
            defenders,
        });
        match decider {
            Some(power) if may_withdraw => {
                self.ask_in_war(Question::Meet(clash), Powers::one(power))
            }
            None if may_withdraw && defenders < attackers => self.withdraw(clash),
            _ => self.battle(clash),
        }
    }

    pub(super) fn ask_in_war(&mut self, question: Question, who: Powers) {
        self.realm.campaign.question = question;
        self.ask(Step::Movement, who);
    }

    pub(super) fn withdraw(&mut self, clash: Clash) {
        self.realm.in_city.insert(clash.place);
        self.announce(CombatNews::Withdrew {
            owner: clash.defender,
            place: clash.place,
        });
        self.conclude(clash.attacker, clash.place);
    }

    /// 6.6
    pub(super) fn battle(&mut self, clash: Clash) {
        let idle = self.idle_saxons(clash.place);
        let forces = Side::BOTH.map(|side| {
            let now = self.now();
            let units = now.pick_units(|unit| on(side)(unit) && Some(unit.owner) != idle);
            let owner = if side == Side::Attacker {
                clash.attacker
            } else {
                clash.defender
            };
            self.with_habits(owner, now.muster(&clash, side, units))
        });
        let defending = self.now().leaders_with(clash.defender, clash.place);
        self.end_marching(clash.leaders, |effort| effort.fought = true);
        let outcome = self.fight(&clash, clash.place.into(), self.now().field(&clash), forces);

        let sides = [
            (Side::Attacker, clash.leaders, clash.defender),
            (Side::Defender, defending, clash.attacker),
        ];
        for (side, leaders, enemy) in sides {
            if self.now().engaged_strength(side) == 0
                && outcome.after[side as usize].strength() == 0
            {
                self.capture_alone(leaders, enemy);
            }
        }
        match outcome.winner {
            Side::Attacker => rout(self, clash),
            Side::Defender => repulse(self, clash),
        }
    }

    pub(super) fn with_habits(&self, owner: Owner, muster: Muster) -> Force {
        let habits = self
            .now()
            .commander(owner)
            .map(|power| &self.secrets[power].habits);
        self.now().force(Muster { habits, ..muster })
    }

    /// Rolls a battle, a storm or a sea fight, and takes its losses off the map.
    pub(super) fn fight(
        &mut self,
        clash: &Clash,
        fort: Fort,
        field: Field,
        forces: [Force; 2],
    ) -> Outcome {
        let scenario = self.scenario;
        let mut dice = self.war_dice(format!(
            "{} fights in {}",
            scenario.owner_id(clash.attacker),
            scenario[clash.place].id
        ));
        let outcome = field.fight(&scenario.war, forces, || dice.roll(SIDES));
        let mut dead = Vec::new();
        for fighter in outcome.after.iter().flat_map(|force| &force.fighters) {
            match (fighter.unit, fighter.strength) {
                (Some(index), 0) => dead.push(index),
                (Some(index), strength) => self.realm.units[index].strength = strength,
                (None, 0) => self.realm.campaign.fallen.push((fort, 1)),
                (None, _) => {}
            }
        }
        dead.sort_unstable();
        dead.into_iter().rev().for_each(|index| self.destroy(index));
        self.tell_battle(clash, fort, field, &outcome);
        outcome
    }

    /// The engaged attackers and their leaders march no further.
    pub(super) fn end_marching(&mut self, leaders: Leaders, also: impl Fn(&mut super::Effort)) {
        let halt = |effort: &mut super::Effort| {
            effort.halted = true;
            also(effort);
        };
        let attackers = self
            .realm
            .units
            .iter_mut()
            .filter(|unit| on(Side::Attacker)(unit));
        attackers.for_each(|unit| halt(&mut unit.effort));
        self.realm.campaign.exert(leaders, halt);
    }

    /// Section 8: the Saxons, if they are in this battle and stand aside from it.
    pub(super) fn idle_saxons(&mut self, place: Place) -> Option<Owner> {
        let saxony = self.scenario.landmarks.saxony_electorate;
        let at_home = self.scenario[place]
            .card
            .is_some_and(|card| self.scenario[card].group == Some(saxony));
        let saxons = Owner::Minor(saxony);
        if at_home
            || !self
                .realm
                .units
                .iter()
                .any(|unit| unit.owner == saxons && unit.effort.engaged.is_some())
        {
            return None;
        }
        let die = self
            .war_dice(format!("saxons in {}", self.scenario[place].id))
            .roll(SIDES);
        let idle = die <= self.scenario.war.saxons_idle_up_to;
        self.announce(CombatNews::Saxons { die, idle });
        idle.then_some(saxons)
    }

    pub(super) fn choose_retreat(&mut self, clash: Clash, to: Refuge) -> Result<(), OrderError> {
        let open = self.now().refuges(&clash);
        if !open.contains(&to) {
            return Err(WarError::Retreat { open }.into());
        }
        retreat(self, clash, Some(to));
        Ok(())
    }

    pub(super) fn fall_back(&mut self, side: Side, owner: Owner, leaders: Leaders, to: Place) {
        let units = self.realm.units.iter_mut().filter(|unit| on(side)(unit));
        units.for_each(|unit| unit.place = to);
        self.place_leaders(leaders, to);
        self.announce(CombatNews::FellBack { owner, to });
    }

    /// The engaged defenders have nowhere to go.
    pub(super) fn annihilate(&mut self, owner: Owner, leaders: Leaders, enemy: Owner) {
        let troops = self.suffer(u32::MAX, on(Side::Defender));
        self.announce(CombatNews::Trapped { owner, troops });
        self.capture_alone(leaders, enemy);
    }
}

/// 6.7: a beaten attacker goes back where it came from. Marauders never do.
fn repulse(referee: &mut Referee, clash: Clash) {
    let survives = referee.now().engaged_strength(Side::Attacker) > 0;
    if let Some(from) = clash
        .from
        .filter(|_| survives && clash.attacker != Owner::Marauders)
    {
        referee.fall_back(Side::Attacker, clash.attacker, clash.leaders, from);
    }
    referee.conclude(clash.attacker, clash.place);
}

/// 6.7
fn rout(referee: &mut Referee, clash: Clash) {
    if referee.now().engaged_strength(Side::Defender) == 0 {
        return referee.conclude(clash.attacker, clash.place);
    }
    let refuges = referee.now().refuges(&clash);
    match referee.now().commander(clash.defender) {
        Some(power) if refuges.len() > 1 => {
            referee.ask_in_war(Question::Retreat(clash), Powers::one(power))
        }
        _ => retreat(referee, clash, refuges.first().copied()),
    }
}

fn retreat(referee: &mut Referee, clash: Clash, to: Option<Refuge>) {
    let leaders = referee.now().leaders_with(clash.defender, clash.place);
    match to {
        Some(Refuge::City) => return referee.withdraw(clash),
        Some(Refuge::Province(place)) => {
            referee.fall_back(Side::Defender, clash.defender, leaders, place)
        }
        None => referee.annihilate(clash.defender, leaders, clash.attacker),
    }
    referee.conclude(clash.attacker, clash.place);
}
