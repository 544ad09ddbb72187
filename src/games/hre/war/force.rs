//! Drawing up the two sides of a battle from the position.

use super::battle::Fighter;
use super::forts::strength;
use super::{Clash, Field, Force, Fort, Side};
use crate::games::hre::{
    Arm, Border, Habits, Leaders, Owner, Place, Realm, Scenario, Situation, Unit,
};

/// Who fights on one side.
pub struct Muster<'a> {
    /// Places among the realm's units.
    pub units: Vec<usize>,
    pub garrison: u32,
    pub leaders: Leaders,
    /// Its commander's. The odds leave them out, since they are secret.
    pub habits: Option<&'a Habits>,
}

impl Situation<'_> {
    /// The leaders in a province who are not hostile to `owner`.
    pub fn leaders_with(self, owner: Owner, place: Place) -> Leaders {
        let friend = |leader| {
            self.leaders[leader]
                .owner()
                .is_some_and(|other| !self.hostile(other, owner))
        };
        self.leaders_in(place).filter(friend)
    }

    /// 6.5: of the hostile units in the field, the owner with most strength.
    pub fn defender(self, place: Place, attacker: Owner) -> Option<Owner> {
        let afield = self
            .units_in(place)
            .filter(|unit| self.bars(unit, attacker));
        self.strongest(afield)
    }

    /// A power's minor states count with it.
    pub(super) fn strongest<'u>(
        self,
        units: impl Iterator<Item = &'u Unit> + Clone,
    ) -> Option<Owner> {
        let head = |unit: &Unit| self.commander(unit.owner).map_or(unit.owner, Owner::Power);
        let total = |owner| strength(units.clone().filter(|unit| head(unit) == owner));
        units
            .clone()
            .map(head)
            .max_by_key(|&owner| (total(owner), std::cmp::Reverse(owner)))
    }

    /// 6.5: allies defend together.
    pub fn defends(self, unit: &Unit, clash: &Clash) -> bool {
        unit.place == clash.place
            && self.bars(unit, clash.attacker)
            && !self.hostile(unit.owner, clash.defender)
    }

    pub(super) fn force(self, muster: Muster) -> Force {
        let Muster {
            mut units,
            garrison,
            leaders,
            habits,
        } = muster;
        let first = habits.map_or(&[][..], |habits| &habits.losses);
        units.sort_by_cached_key(|&index| self.scenario.loss_order(&self.units[index], first));
        let fighter = |arm: Arm, strength, unit| Fighter {
            arm,
            value: self.scenario.arms[arm].value,
            strength,
            unit,
        };
        let soldiers = (0..garrison).map(|_| fighter(Arm::Infantry, 1, None));
        let counters = units.iter().map(|&index| {
            fighter(
                self.units[index].arm,
                self.units[index].strength,
                Some(index),
            )
        });
        let stand = habits
            .and_then(|habits| habits.stand)
            .unwrap_or(self.scenario.war.stand_percent);
        Force {
            fighters: soldiers.chain(counters).collect(),
            rating: self.scenario.best_rating(leaders),
            // 6.9: a garrison alone never breaks.
            stand: Some(stand).filter(|_| !units.is_empty()),
        }
    }

    /// One side of a battle in the field, with the garrison if it is theirs and has no city.
    pub(super) fn muster(self, clash: &Clash, side: Side, units: Vec<usize>) -> Muster<'static> {
        let (ours, theirs, leaders) = match side {
            Side::Attacker => (clash.attacker, clash.defender, clash.leaders),
            Side::Defender => (
                clash.defender,
                clash.attacker,
                self.leaders_with(clash.defender, clash.place),
            ),
        };
        let fort = Fort::from(clash.place);
        let joins = !self.is_held_against(fort, ours) && self.is_held_against(fort, theirs);
        Muster {
            units,
            garrison: if joins {
                self.open_garrison(clash.place)
            } else {
                0
            },
            leaders,
            habits: None,
        }
    }

    /// 6.6
    pub fn field(self, clash: &Clash) -> Field {
        let info = &self.scenario[clash.place];
        let border = clash
            .from
            .filter(|_| !clash.by_sea)
            .map(|from| info.border(from));
        Field {
            forest: info.forest && border != Some(Border::Pass),
            crossing: clash.by_sea || border == Some(Border::River),
            mountain: border == Some(Border::Mountain),
            storm: false,
        }
    }

    /// The attacker's chance in percent, if `attackers` fought this battle.
    pub fn odds(self, clash: &Clash, attackers: Vec<usize>) -> u32 {
        let defenders = self.pick_units(|unit| {
            unit.effort.engaged != Some(Side::Attacker) && self.defends(unit, clash)
        });
        let sides = [(Side::Attacker, attackers), (Side::Defender, defenders)];
        let forces = sides.map(|(side, units)| self.force(self.muster(clash, side, units)));
        self.field(clash).odds(&self.scenario.war, &forces)
    }
}

impl Scenario {
    pub fn best_rating(&self, leaders: Leaders) -> u32 {
        leaders
            .iter()
            .map(|leader| self[leader].rating)
            .max()
            .unwrap_or(0)
    }
}

impl Realm {
    /// The places among the realm's units of those that pass `test`.
    pub fn pick_units(&self, test: impl Fn(&Unit) -> bool) -> Vec<usize> {
        (0..self.units.len())
            .filter(|&index| test(&self.units[index]))
            .collect()
    }
}
