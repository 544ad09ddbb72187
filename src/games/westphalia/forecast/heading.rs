//! How the game would end if nobody dealt or fought again, and every die fell as it usually does.

use super::horizon::{Horizon, next_step};
use crate::games::westphalia::ending::{self, Account, Qualification};
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::{Europe, Goal, PerPower, Power, Scenario, Situation, Step};

/// 2.4: the Dutch cannot win without cards, so they are taken to keep up a fleet.
pub const USUAL_FLEET: u32 = 5;

#[derive(Clone, Debug)]
pub struct Heading<'a> {
    scenario: &'a Scenario,
    /// The position just before the reliefs of section 5.
    end: Europe,
    pub growth: PerPower<Growth>,
}

/// What is still to be added to one debt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Growth {
    pub arrears: u32,
    pub italy: u32,
    pub gold: u32,
    pub last_roll: u32,
}

impl<'a> Heading<'a> {
    pub fn of(now: Situation<'a>) -> Self {
        let mut heading = Self {
            scenario: now.scenario,
            end: now.europe.clone(),
            growth: PerPower::default(),
        };
        match next_step(now.europe) {
            (_, Step::Over) => return heading,
            (_, Step::Ships) => {
                heading.build_fleet();
                heading.italy_and_gold();
            }
            (_, Step::Italy { .. }) => heading.italy_and_gold(),
            _ => {}
        }
        for _ in 0..Horizon::of(now.europe).arrears {
            heading.arrears_and_recruits();
            heading.build_fleet();
            heading.italy_and_gold();
        }
        for power in Power::ALL {
            heading.end.units[power] = heading.end.units[power].min(now.muster_limit(power));
            heading.end.debt[power] += TwoDice::USUAL_LOWER;
            heading.growth[power].last_roll = TwoDice::USUAL_LOWER;
        }
        heading
    }

    /// 2.3 and 2.4
    fn arrears_and_recruits(&mut self) {
        let recruits = |power| self.scenario.powers[power].recruits;
        let arrive = self.end().pool_units() >= Power::ALL.into_iter().map(recruits).sum();
        for power in Power::ALL {
            let arrears = self
                .scenario
                .arrears(self.end.debt[power], self.end.prestige[power]);
            self.end.debt[power] += arrears;
            self.growth[power].arrears += arrears;
            self.end.units[power] += if arrive {
                self.scenario.powers[power].recruits
            } else {
                0
            };
        }
    }

    /// 2.4, and then 2.9, by which no power keeps more units than its armies hold.
    fn build_fleet(&mut self) {
        let sizes = self.end().fleet_sizes();
        let fleet = USUAL_FLEET.clamp(*sizes.start(), *sizes.end());
        self.end.units[Power::Dutch] -= fleet - self.end.ships;
        self.end.ships = fleet;
        for power in Power::ALL {
            self.end.units[power] = self.end.units[power].min(self.end().muster_limit(power));
        }
    }

    /// 2.5 to 2.7: Italy is paid for with debt, at war the Dutch take half of the gold, and ships are lost.
    fn italy_and_gold(&mut self) {
        for power in [Power::Spain, Power::France] {
            self.end.debt[power] += TwoDice::USUAL_LOWER;
            self.growth[power].italy += TwoDice::USUAL_LOWER;
        }
        let figures = self.scenario.figures.diplomacy;
        if self.end.peace {
            self.end.prestige[Power::Spain] +=
                figures.gold_prestige.min(self.end().pool_prestige());
        } else {
            self.end.debt[Power::Spain] += figures.gold_debt / 2;
            self.growth[Power::Spain].gold += figures.gold_debt / 2;
        }
        self.end.ships -= self.end.ships.div_ceil(figures.ships_lost_one_in);
    }

    pub fn end(&self) -> Situation<'_> {
        Situation::new(self.scenario, &self.end)
    }

    pub fn account(&self, power: Power) -> Account {
        ending::account(self.end(), power)
    }

    /// `goal` is Austria's, if it is known.
    pub fn qualification(&self, power: Power, goal: Option<Goal>) -> Qualification {
        ending::qualification(self.end(), power, goal)
    }
}
