//! Event 12: France's losses, as it chose them or by default.

use super::{Cost, Executor};
use crate::games::hre::error::ensure;
use crate::games::hre::finances::{Batch, FinanceError, huguenots};
use crate::games::hre::{Arm, Power, Unit};

impl Executor<'_> {
    pub(super) fn yield_strength(&mut self, Batch { count, arm, place }: Batch) -> Cost {
        let (now, owed) = (self.now(), self.owed_to_huguenots());
        ensure(count <= owed, FinanceError::YieldsTooMuch { owed })?;
        let is_named = |unit: &Unit| (unit.arm, unit.place) == (arm, place);
        let named = now
            .realm
            .units
            .iter()
            .filter(|unit| is_named(unit) && huguenots::is_exposed(now, unit));
        let there = Batch {
            count: named.map(|unit| unit.strength).sum(),
            arm,
            place,
        };
        ensure(count <= there.count, FinanceError::TooFewToYield(there))?;
        for _ in 0..count {
            self.lose_one(&[], is_named);
        }
        Ok(0)
    }

    /// What France has not chosen falls as in 1.7, anywhere in France. Says which units it fell on.
    pub fn yield_the_rest(&mut self, losses: &[Arm]) -> Vec<Unit> {
        let lost = (0..self.owed_to_huguenots())
            .map_while(|_| self.lose_one(losses, |_| true))
            .collect();
        if self.power == Power::France {
            self.realm.events.huguenots = 0;
        }
        lost
    }

    fn owed_to_huguenots(&self) -> u32 {
        u32::from(self.power == Power::France) * self.realm.events.huguenots
    }

    fn lose_one(&mut self, losses: &[Arm], among: impl Fn(&Unit) -> bool) -> Option<Unit> {
        let now = self.now();
        let exposed = now
            .realm
            .pick_units(|unit| huguenots::is_exposed(now, unit) && among(unit));
        let index = exposed
            .into_iter()
            .min_by_key(|&index| now.scenario.loss_order(&now.realm.units[index], losses))?;
        let unit = self.realm.units[index];
        self.realm.units[index].strength -= 1;
        self.realm.units.retain(|unit| unit.strength > 0);
        self.realm.events.huguenots -= 1;
        Some(unit)
    }
}
