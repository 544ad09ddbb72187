//! Checks one line of a sealed order, and carries it out (rules 3.3 to 3.5, and 3.6 in `purchases`).
//! It changes only the realm that it is given, and rolls and announces nothing.

mod huguenots;
mod purchases;

use super::error::{EVENTS, UPGRADES};
use super::{Batch, FinanceError, Line, land, market, upkeep};
use crate::engine::{InForce, Rule};
use crate::games::hre::error::ensure;
use crate::games::hre::{
    Arm, Card, Cards, Leader, Owner, Power, Realm, Scenario, Situation, Status, Unit, ownership,
};

/// The crowns that a line cost. A line that is refused has changed nothing.
pub(super) type Cost = Result<u32, FinanceError>;

pub(super) struct Executor<'a> {
    scenario: &'a Scenario,
    realm: &'a mut Realm,
    power: Power,
    /// 3.5: one step a turn.
    upgraded: Cards,
    corrections: InForce,
}

impl<'a> Executor<'a> {
    pub fn new(
        corrections: InForce,
        scenario: &'a Scenario,
        realm: &'a mut Realm,
        power: Power,
    ) -> Self {
        Self {
            scenario,
            realm,
            power,
            upgraded: Cards::NONE,
            corrections,
        }
    }

    fn now(&self) -> Situation<'_> {
        Situation::under(self.corrections, self.scenario, self.realm)
    }

    pub fn enact(&mut self, line: Line) -> Cost {
        match line {
            Line::Yield(batch) => self.yield_strength(batch),
            Line::Unpaid(batch) => self.withhold(batch),
            Line::Cede(card, leader) => self.cede(card, leader),
            Line::Upgrade(card) => self.upgrade(card),
            Line::Convert(card) => self.convert(card),
            Line::Buy(batch) => self.buy(batch),
            Line::Leader(leader, place) => self.appoint(leader, place),
            Line::Rebuild(place) => self.rebuild(place),
            Line::Hire(batch) => self.hire(batch),
        }
    }

    /// 3.3: pays the bill, and says what it came to and who had to go unpaid.
    pub fn maintain(&mut self, losses: &[Arm]) -> (u32, Vec<Unit>) {
        let (power, mut unpaid) = (self.power, Vec::new());
        loop {
            let (now, bill) = (self.now(), upkeep::upkeep_due(self.now(), power));
            let short = bill > now.realm.crowns[power];
            let Some(index) = short
                .then(|| upkeep::first_unpaid(now, power, losses))
                .flatten()
            else {
                self.realm.crowns[power] = self.realm.crowns[power].saturating_sub(bill);
                return (bill, unpaid);
            };
            unpaid.push(self.dismiss(index));
        }
    }

    /// A unit that disbands is not destroyed, so a tercio can be raised again.
    fn dismiss(&mut self, index: usize) -> Unit {
        let unit = self.realm.units[index];
        if unit.mercenary {
            self.realm.units[index].owner = Owner::Marauders;
        } else {
            self.realm.units.remove(index);
        }
        unit
    }

    fn withhold(&mut self, Batch { count, arm, place }: Batch) -> Cost {
        let now = self.now();
        let mut units = now.realm.pick_units(|unit| {
            (unit.arm, unit.place) == (arm, place) && upkeep::pays(now, self.power, unit)
        });
        let there = units.len() as u32;
        if count > there {
            return Err(FinanceError::TooFewToWithhold {
                power: self.power,
                there: Batch {
                    count: there,
                    arm,
                    place,
                },
                asked: count,
            });
        }
        units.sort_by_key(|&index| now.scenario.loss_order(&now.realm.units[index], &[]));
        units.truncate(count as usize);
        units.sort_unstable();
        for index in units.into_iter().rev() {
            self.dismiss(index);
        }
        Ok(0)
    }

    fn cede(&mut self, card: Card, leader: Leader) -> Cost {
        let (now, power) = (self.now(), self.power);
        ensure(
            land::owed_land(now, power).contains(leader),
            FinanceError::NoLandOwed(power, leader),
        )?;
        ensure(
            now.realm.held_by(power).contains(card),
            FinanceError::NotHeld(power, card),
        )?;
        ensure(
            land::cedable(now, power).contains(card),
            FinanceError::NotCedable,
        )?;
        ownership::set_card(self.realm, self.scenario, card, Status::Ceded(leader));
        land::record_grant(self.realm, leader, power);
        Ok(0)
    }

    fn upgrade(&mut self, card: Card) -> Cost {
        let power = self.power;
        ensure(
            !self.upgraded.contains(card),
            FinanceError::SecondStep(card),
        )?;
        let Some((status, cost)) = market::upgrade(self.now(), power, card) else {
            return Err(match self.realm.cards[card] {
                held if held == Status::Controlled(power) => {
                    FinanceError::AlreadyControlled(power, card)
                }
                _ if market::is_neutral(self.now(), card) => FinanceError::Neutral(card),
                held if held == Status::Influenced(power) => FinanceError::BarredToCatholics(card),
                _ => FinanceError::NothingToUpgrade(power, card),
            });
        };
        self.pay(cost, UPGRADES)?;
        if status == Status::Influenced(power) {
            self.end_occupation(card);
        }
        ownership::set_card(self.realm, self.scenario, card, status);
        self.upgraded.insert(card);
        Ok(cost)
    }

    /// A conquest that becomes a held card is no longer taken by its conqueror's side.
    fn end_occupation(&mut self, card: Card) {
        let side = self.realm.side(self.power);
        for place in self.scenario[card].provinces.iter() {
            self.realm.taken[place].take_if(|taker| side.contains(*taker));
        }
        if card == self.scenario.landmarks.hansa {
            self.realm
                .campaign
                .hanse_taken
                .retain(|(_, taker)| !side.contains(*taker));
        }
    }

    fn convert(&mut self, card: Card) -> Cost {
        let (now, power) = (self.now(), self.power);
        ensure(
            now.realm.events.conversion == Some(power),
            FinanceError::NoConversion(power),
        )?;
        ensure(
            now.realm.cards[card] == Status::Controlled(power),
            FinanceError::NotControlled(power, card),
        )?;
        ensure(
            market::is_of_another_faith(now, card, power),
            FinanceError::SameFaith(card),
        )?;
        let cost = self.pay(market::conversion_cost(now.scenario, card), EVENTS)?;
        self.realm.converted.retain(|(other, _)| *other != card);
        self.realm
            .converted
            .push((card, self.scenario.powers[power].faith));
        Ok(cost)
    }

    fn pay(&mut self, cost: u32, rule: Rule) -> Cost {
        let (power, left) = (self.power, self.realm.crowns[self.power]);
        ensure(
            cost <= left,
            FinanceError::TooDear {
                power,
                cost,
                left,
                rule,
            },
        )?;
        self.realm.crowns[self.power] -= cost;
        Ok(cost)
    }
}
