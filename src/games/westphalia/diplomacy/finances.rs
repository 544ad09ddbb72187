//! From the initiative to commerce (rules 2.2 to 2.7).

use std::cmp::Ordering;

use super::{DiplomacyError, News};
use crate::engine::Dice;
use crate::games::westphalia::military::TwoDice;
use crate::games::westphalia::news::common::Common;
use crate::games::westphalia::referee::Referee;
use crate::games::westphalia::{Power, Sealed, Step};

/// 2.2
pub fn initiative(referee: &mut Referee) {
    let mut order = referee.europe.turn_order;
    step_dice(referee, "initiative").shuffle(&mut order);
    referee.europe.turn_order = order;
    referee.announce(Common::Heading("Initiative"));
    referee.announce(News::Initiative(order));
}

/// The Dutch are not asked if they can build nothing.
pub fn skip_fixed_fleet(referee: &mut Referee) {
    if *referee.now().fleet_sizes().end() == referee.europe.ships {
        build_fleet(referee, referee.europe.ships);
    }
}

pub fn name_ships(referee: &mut Referee, total: u32) -> Result<(), DiplomacyError> {
    let sizes = referee.now().fleet_sizes();
    if !sizes.contains(&total) {
        return Err(DiplomacyError::Ships { total, sizes });
    }
    build_fleet(referee, total);
    Ok(())
}

pub fn settle_italy(referee: &mut Referee, amount: u32) {
    let (asked, in_units) = (referee.now().asked(), referee.unseal(Sealed::Units));
    for power in [Power::Spain, Power::France] {
        if in_units.contains(power) {
            referee.europe.units[power] -= amount;
            referee.announce(News::ItalyUnits {
                power,
                lost: amount,
                left: referee.europe.units[power],
            });
        } else {
            let debt = referee.borrow(power, amount);
            referee.announce(News::ItalyDebt {
                power,
                added: amount,
                debt,
                forced: !asked.contains(power),
            });
        }
    }
}

fn step_dice<'a>(referee: &'a mut Referee, step: &str) -> Dice<'a> {
    referee
        .cx
        .dice(format!("diplomacy {}/{step}", referee.europe.round))
}

/// 2.3
pub fn arrears(referee: &mut Referee) {
    referee.announce(Common::Heading("Arrears"));
    referee.announce(News::ArrearsDue);
    for power in Power::ALL {
        let (debt, prestige) = (referee.europe.debt[power], referee.europe.prestige[power]);
        let added = referee.scenario.arrears(debt, prestige);
        referee.borrow(power, added);
        referee.announce(News::Arrears {
            power,
            debt,
            prestige,
            added,
        });
    }
}

/// 2.4
pub fn recruitment(referee: &mut Referee) {
    referee.announce(Common::Heading("Recruitment"));
    let recruits = Power::ALL.map(|power| (power, referee.scenario.powers[power].recruits));
    let wanted = recruits.iter().map(|(_, units)| units).sum();
    let pool = referee.now().pool_units();
    if pool < wanted {
        referee.announce(News::NoRecruits { pool, wanted });
    } else {
        for (power, units) in recruits {
            referee.europe.units[power] += units;
        }
        referee.announce(News::Recruited(recruits.into()));
    }
    referee.ask(Step::Ships);
    skip_fixed_fleet(referee);
}

fn build_fleet(referee: &mut Referee, total: u32) {
    let built = total - referee.europe.ships;
    referee.europe.units[Power::Dutch] -= built;
    referee.europe.ships = total;
    referee.announce(News::Fleet { built, total });
    referee.close_question();
}

/// 2.5
pub fn italy(referee: &mut Referee) {
    let mut dice = step_dice(referee, "italy");
    let mut doubles = Vec::new();
    let roll = loop {
        match TwoDice::roll(&mut dice) {
            roll if roll.is_doubles() => doubles.push(roll),
            roll => break roll,
        }
    };
    referee.announce(Common::Heading("Italy"));
    referee.announce(News::ItalyRolled { doubles, roll });
    let amount = roll.lower();
    referee.ask(Step::Italy { amount });
    if referee.now().awaiting().is_empty() {
        settle_italy(referee, amount);
    }
}

/// 2.6
pub fn gold(referee: &mut Referee) {
    let (figures, ships) = (referee.scenario.figures.diplomacy, referee.europe.ships);
    let die = (!referee.europe.peace).then(|| step_dice(referee, "gold").roll(TwoDice::SIDES));
    let news = match die.map(|die| (die, die.cmp(&ships))) {
        None | Some((_, Ordering::Greater)) => News::GoldArrived {
            die,
            ships,
            prestige: referee.honour(Power::Spain, figures.gold_prestige),
        },
        Some((die, Ordering::Less)) => {
            let added = figures.gold_debt;
            News::GoldTaken {
                die,
                ships,
                added,
                debt: referee.borrow(Power::Spain, added),
            }
        }
        Some((die, Ordering::Equal)) => News::GoldDelayed { die },
    };
    referee.announce(Common::Heading("Gold"));
    referee.announce(news);
}

/// 2.7
pub fn commerce(referee: &mut Referee) {
    let (figures, ships) = (referee.scenario.figures.diplomacy, referee.europe.ships);
    let die = step_dice(referee, "commerce").roll(TwoDice::SIDES);
    let earned = if referee.europe.peace {
        figures.cards_at_peace
    } else {
        figures.cards_at_war
    };
    let drawn = if die <= ships {
        earned.min(referee.europe.commerce_left)
    } else {
        0
    };
    let cards: Vec<u32> = referee
        .secrets
        .decks
        .commerce
        .drain(..drawn as usize)
        .collect();
    referee.secrets.hand.extend(&cards);
    referee.secrets.hand.sort_unstable();
    referee.europe.commerce_left -= drawn;
    referee.europe.hand_size += drawn;
    let lost = ships.div_ceil(figures.ships_lost_one_in);
    referee.europe.ships -= lost;
    referee.announce(Common::Heading("Commerce"));
    referee.announce(News::Commerce {
        die,
        ships,
        drawn,
        lost,
    });
    if drawn > 0 {
        referee.tell(Power::Dutch, News::CardsDrawn(cards));
    }
}
