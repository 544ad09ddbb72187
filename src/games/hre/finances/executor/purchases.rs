//! Buying, hiring, appointing and rebuilding (rule 3.6).

use super::{Cost, Executor};
use crate::games::hre::error::ensure;
use crate::games::hre::finances::error::PURCHASES;
use crate::games::hre::finances::{Batch, FinanceError, market};
use crate::games::hre::{Leader, Owner, Place, Unit, Whereabouts};

impl Executor<'_> {
    pub(super) fn buy(&mut self, Batch { count, arm, place }: Batch) -> Cost {
        let (now, power) = (self.now(), self.power);
        let owners = || market::catalogue(now, power).filter(|(_, other)| *other == arm);
        ensure(
            owners().next().is_some(),
            FinanceError::NoNationals(power, arm),
        )?;
        let Some(owner) = market::recruiter(now, power, arm, place) else {
            let places =
                owners().flat_map(|(owner, _)| market::buying_places(now, owner, arm).iter());
            let open = places.collect();
            return Err(FinanceError::NotRaisedThere { arm, open });
        };
        self.check_clear(owner, place)?;
        let spare = now.spare(owner, arm);
        if count > spare {
            return Err(FinanceError::TooFewCounters {
                owner,
                arm,
                spare,
                asked: count,
            });
        }
        let cost = self.pay(count * self.scenario.arms[arm].cost, PURCHASES)?;
        self.place(self.scenario.unit(owner, arm, false, place), count);
        Ok(cost)
    }

    /// The power must be able to pay for all that it asks, whatever the pool holds.
    pub(super) fn hire(&mut self, Batch { count, arm, place }: Batch) -> Cost {
        let (now, power) = (self.now(), self.power);
        let exists = self
            .scenario
            .mercenaries
            .iter()
            .any(|(sides, _)| sides.contains(arm));
        ensure(exists, FinanceError::NoMercenaries(arm))?;
        if !market::camps(now, power).contains(place) {
            let open = market::hiring_places(now, power);
            return Err(FinanceError::NotHiredThere { power, place, open });
        }
        self.check_clear(power.into(), place)?;
        let received = count.min(now.pool(arm));
        let cost = self.pay(count * self.scenario.arms[arm].cost, PURCHASES)?;
        self.place(self.scenario.unit(power.into(), arm, true, place), received);
        Ok(cost)
    }

    pub(super) fn appoint(&mut self, leader: Leader, place: Place) -> Cost {
        let (now, power) = (self.now(), self.power);
        let owner = market::would_serve(now, power, leader);
        let owner = owner.ok_or(FinanceError::ServesAnother(power, leader))?;
        let next = now.next_in_line(leader);
        ensure(next == Some(leader), FinanceError::NotNext(leader, next))?;
        self.check_clear(owner, place)?;
        let open = market::posts(now, power, leader);
        if !open.contains(place) {
            return Err(FinanceError::NotPostedThere {
                leader,
                place,
                open,
            });
        }
        let cost = self.pay(self.scenario.finances.leader, PURCHASES)?;
        self.realm.leaders[leader] = Whereabouts::Serving(owner, place);
        Ok(cost)
    }

    pub(super) fn rebuild(&mut self, place: Place) -> Cost {
        let (now, power) = (self.now(), self.power);
        let wounded = now
            .realm
            .pick_units(|unit| unit.place == place && market::can_rebuild(now, power, unit));
        let dearest = wounded
            .into_iter()
            .min_by_key(|&index| now.scenario.dearness(&now.realm.units[index]));
        let index = dearest.ok_or(FinanceError::NoneWounded(power, place))?;
        let cost = self.pay(self.scenario.finances.rebuild, PURCHASES)?;
        self.realm.units[index].strength += 1;
        Ok(cost)
    }

    fn place(&mut self, unit: Unit, count: u32) {
        self.realm
            .units
            .extend(std::iter::repeat_n(unit, count as usize));
    }

    fn check_clear(&self, owner: Owner, place: Place) -> Result<(), FinanceError> {
        let occupied = self.now().occupied_against(owner).contains(place);
        ensure(!occupied, FinanceError::Occupied(place))
    }
}
