//! Section 3: land for its mercenaries, upgrades, and as large an army as its income bears.

use super::{Bot, best};
use crate::games::hre::finances::{Batch, Line};
use crate::games::hre::standing::Ledger;
use crate::games::hre::{Arm, Leader, Place, Secrets, Situation, View};

/// The most that goes on the army, in percent: of its income in pay, and of its spare crowns in recruits.
const PAY_SHARE: u32 = 45;
const RECRUIT_SHARE: u32 = 50;
/// Every unit draws the same pay, so the best come first.
const RECRUITS: [Arm; 4] = [
    Arm::Gendarme,
    Arm::EliteInfantry,
    Arm::EliteCavalry,
    Arm::Infantry,
];
/// The crowns that a point is worth when a leader wants a card.
const CROWNS_A_POINT: f64 = 2.0;

impl Bot<'_> {
    pub(super) fn finances(&self, view: &View, secrets: &Secrets) -> Vec<String> {
        let (now, me) = (self.now, self.me);
        let mut ledger = Ledger::new(view, me, secrets);
        for leader in ledger.after().owed_land(me).iter() {
            self.grant_land(&mut ledger, leader);
        }
        ledger.upgrade_all(0);
        let keep = ledger.balance() * (100 - RECRUIT_SHARE) / 100;
        for unit in now
            .units
            .iter()
            .filter(|unit| unit.arm.is_land() && now.can_rebuild(me, unit))
        {
            ledger.add(Line::Rebuild(unit.place), keep);
        }
        if self.can_pay_more(ledger.after()) && self.camp(ledger.after()).is_none() {
            self.appoint(&mut ledger, keep);
        }
        while self.can_pay_more(ledger.after()) && self.recruit(&mut ledger, keep) {}
        ledger.orders()
    }

    /// A leader who wants land every turn gets it only while he saves more pay than it is worth.
    fn grant_land(&self, ledger: &mut Ledger, leader: Leader) {
        let after = ledger.after();
        let cards = after
            .cedable(self.me)
            .iter()
            .map(|card| (card, -self.points(card, self.me)));
        let Some((card, loss)) = best(cards) else {
            return;
        };
        let saving = after.mercenary_army(leader).len() as f64;
        if leader != after.scenario.notables.wallenstein || saving >= -loss * CROWNS_A_POINT {
            ledger.add(Line::Cede(card, leader), 0);
        }
    }

    pub(super) fn can_pay_more(&self, after: Situation) -> bool {
        after.upkeep(self.me) * 100 < after.income(self.me) * PAY_SHARE
    }

    /// The largest army that has room for a recruit, and stands where one can be had.
    fn camp(&self, after: Situation) -> Option<Place> {
        let armies = after.hiring_places(self.me).iter().filter_map(|place| {
            let leaders = after
                .leaders_in(place)
                .filter(|leader| after.employer(leader) == Some(self.me));
            let units = after
                .land_units_in(place)
                .filter(|unit| unit.owner == self.me.into())
                .count();
            let has_room = !leaders.is_empty() && units < after.scenario.command(leaders);
            has_room.then_some((
                place,
                units as f64 + f64::from(after.scenario.best_rating(leaders)),
            ))
        });
        best(armies).map(|(place, _)| place)
    }

    /// The best leader for sale goes where most units wait, or else to the capital.
    fn appoint(&self, ledger: &mut Ledger, keep: u32) -> Option<bool> {
        let (after, me) = (ledger.after(), self.me);
        let own = after
            .leaders_for_sale(me)
            .iter()
            .filter(|&leader| after.scenario[leader].nation == Some(me.into()));
        let leader = own.max_by_key(|&leader| after.scenario[leader].rating)?;
        let place = after.posts(me, leader).iter().max_by_key(|&place| {
            let units = after
                .land_units_in(place)
                .filter(|unit| unit.owner == me.into())
                .count();
            (
                !after.scenario[place].adjacent.is_empty(),
                units,
                place == after.scenario.powers[me].capital,
            )
        })?;
        Some(ledger.add(Line::Leader(leader, place), keep))
    }

    fn recruit(&self, ledger: &mut Ledger, keep: u32) -> bool {
        let Some(place) = self.camp(ledger.after()) else {
            return false;
        };
        RECRUITS.into_iter().any(|arm| {
            let batch = Batch {
                count: 1,
                arm,
                place,
            };
            let national = ledger.after().spare(self.me.into(), arm) > 0;
            (national && ledger.add(Line::Buy(batch), keep))
                || (ledger.after().pool(arm) > 0 && ledger.add(Line::Hire(batch), keep))
        })
    }
}
