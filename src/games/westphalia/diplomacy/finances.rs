//! From the initiative to commerce (rules 2.2 to 2.7).

use std::cmp::Ordering;

use super::News;
use crate::engine::Dice;
use crate::games::westphalia::error::OrderError;
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Power, Sealed, Step};

impl Referee<'_, '_> {
    fn step_dice(&mut self, step: &str) -> Dice<'_> {
        self.cx
            .dice(format!("diplomacy {}/{step}", self.europe.round))
    }

    /// 2.2
    pub fn initiative(&mut self) {
        let mut order = self.europe.turn_order;
        self.step_dice("initiative").shuffle(&mut order);
        self.europe.turn_order = order;
        self.announce(Common::Heading("Initiative"));
        self.announce(News::Initiative(order));
        self.arrears();
        self.recruitment();
    }

    /// 2.3
    fn arrears(&mut self) {
        self.announce(Common::Heading("Arrears"));
        self.announce(News::ArrearsDue);
        for power in Power::ALL {
            let (debt, prestige) = (self.europe.debt[power], self.europe.prestige[power]);
            let added = self.scenario.arrears(debt, prestige);
            self.borrow(power, added);
            self.announce(News::Arrears {
                power,
                debt,
                prestige,
                added,
            });
        }
    }

    /// 2.4
    fn recruitment(&mut self) {
        self.announce(Common::Heading("Recruitment"));
        let recruits = Power::ALL.map(|power| (power, self.scenario.powers[power].recruits));
        let wanted = recruits.iter().map(|(_, units)| units).sum();
        let pool = self.now().pool_units();
        if pool < wanted {
            self.announce(News::NoRecruits { pool, wanted });
        } else {
            for (power, units) in recruits {
                self.europe.units[power] += units;
            }
            self.announce(News::Recruited(recruits.into()));
        }
        self.ask(Step::Ships);
        self.skip_fixed_fleet();
    }

    /// The Dutch are not asked if they can build nothing.
    pub fn skip_fixed_fleet(&mut self) {
        if *self.now().fleet_sizes().end() == self.europe.ships {
            self.build_fleet(self.europe.ships);
        }
    }

    pub fn name_ships(&mut self, total: u32) -> Result<(), OrderError> {
        let sizes = self.now().fleet_sizes();
        if !sizes.contains(&total) {
            return Err(OrderError::Ships { total, sizes });
        }
        self.build_fleet(total);
        Ok(())
    }

    fn build_fleet(&mut self, total: u32) {
        let built = total - self.europe.ships;
        self.europe.units[Power::Dutch] -= built;
        self.europe.ships = total;
        self.announce(News::Fleet { built, total });
        self.italy();
    }

    /// 2.5
    fn italy(&mut self) {
        let mut dice = self.step_dice("italy");
        let mut doubles = Vec::new();
        let roll = loop {
            match TwoDice::roll(&mut dice) {
                roll if roll.is_doubles() => doubles.push(roll),
                roll => break roll,
            }
        };
        self.announce(Common::Heading("Italy"));
        self.announce(News::ItalyRolled { doubles, roll });
        self.ask(Step::Italy {
            amount: roll.lower(),
        });
        self.settle();
    }

    pub fn settle_italy(&mut self, amount: u32) {
        let (asked, in_units) = (self.now().asked(), self.unseal(Sealed::Units));
        for power in [Power::Spain, Power::France] {
            if in_units.contains(power) {
                self.europe.units[power] -= amount;
                self.announce(News::ItalyUnits {
                    power,
                    lost: amount,
                    left: self.europe.units[power],
                });
            } else {
                let debt = self.borrow(power, amount);
                self.announce(News::ItalyDebt {
                    power,
                    added: amount,
                    debt,
                    forced: !asked.contains(power),
                });
            }
        }
        self.gold();
        self.commerce();
        self.unrest();
    }

    /// 2.6
    fn gold(&mut self) {
        let (figures, ships) = (self.scenario.figures.diplomacy, self.europe.ships);
        let die = (!self.europe.peace).then(|| self.step_dice("gold").roll(TwoDice::SIDES));
        let news = match die.map(|die| (die, die.cmp(&ships))) {
            None | Some((_, Ordering::Greater)) => News::GoldArrived {
                die,
                ships,
                prestige: self.honour(Power::Spain, figures.gold_prestige),
            },
            Some((die, Ordering::Less)) => {
                let added = figures.gold_debt;
                News::GoldTaken {
                    die,
                    ships,
                    added,
                    debt: self.borrow(Power::Spain, added),
                }
            }
            Some((die, Ordering::Equal)) => News::GoldDelayed { die },
        };
        self.announce(Common::Heading("Gold"));
        self.announce(news);
    }

    /// 2.7
    fn commerce(&mut self) {
        let (figures, ships) = (self.scenario.figures.diplomacy, self.europe.ships);
        let die = self.step_dice("commerce").roll(TwoDice::SIDES);
        let earned = if self.europe.peace {
            figures.cards_at_peace
        } else {
            figures.cards_at_war
        };
        let drawn = if die <= ships {
            earned.min(self.europe.commerce_left)
        } else {
            0
        };
        let cards: Vec<u32> = self
            .secrets
            .decks
            .commerce
            .drain(..drawn as usize)
            .collect();
        self.secrets.hand.extend(&cards);
        self.secrets.hand.sort_unstable();
        self.europe.commerce_left -= drawn;
        self.europe.hand_size += drawn;
        let lost = ships.div_ceil(figures.ships_lost_one_in);
        self.europe.ships -= lost;
        self.announce(Common::Heading("Commerce"));
        self.announce(News::Commerce {
            die,
            ships,
            drawn,
            lost,
        });
        if drawn > 0 {
            self.tell(Power::Dutch, News::CardsDrawn(cards));
        }
    }
}
