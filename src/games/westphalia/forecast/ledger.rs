//! One power's debt resolution as it is likely to stand when the game ends.
//!
//! It starts from the rules' "if the game ended now", and replaces what is still to change with an
//! estimate.

use super::horizon::Horizon;
use crate::games::westphalia::{
    Faith, Power, Powers, Relief, Scenario, Situation, Theatre, ending,
};

/// 5.1: the mean of the lower die, with doubles as 0.
const FLUCTUATION: f64 = 70.0 / 36.0;
/// 2.5: what Italy costs in a round, as debt, when some of it is paid in spare units.
const ITALY: f64 = 1.3;
/// 2.4: the pool often runs short, and then nobody recruits.
const RECRUITS_ARRIVE: f64 = 0.6;
/// 2.7: how often the Dutch fleet brings cards home.
const FLEET_ARRIVES: f64 = 0.7;
/// A card that is not yet placed counts for this much of its value.
const UNPLACED: f64 = 0.35;

#[derive(Clone, Copy, Debug)]
pub struct Ledger {
    pub debt: u32,
    prestige: u32,
    /// All that will come off the debt, less all but arrears that will be added.
    relief: f64,
    /// The most debt that may be left. Austria's is on its goal card, and is 0 here.
    ceiling: f64,
    /// The chance that any debt at all will do: the Dutch with no agreement lose even at 0.
    pub eligible: f64,
}

impl Ledger {
    pub fn of(now: Situation, power: Power, horizon: Horizon) -> Self {
        let account = ending::account(now, power);
        let estimate = |&(relief, amount): &(Relief, u32)| match (relief, power) {
            (Relief::Forces, _) if horizon.at_war => forces(now, power, horizon),
            (Relief::NetherlandsTaxes, Power::Spain | Power::France) if horizon.at_war => {
                netherlands_majority(now, power)
            }
            _ => amount.into(),
        };
        let ceilings = ending::ceilings(now, power, account.after(), None);
        let most = ceilings.first().map_or(0, |ceiling| ceiling.most);
        let mut ledger = Self {
            debt: now.europe.debt[power],
            prestige: now.europe.prestige[power],
            relief: account.reliefs.iter().map(estimate).sum::<f64>() - FLUCTUATION,
            ceiling: most.into(),
            eligible: match most {
                0.. => 1.0,
                _ => 1.0 - 0.5_f64.powi(horizon.arrears as i32),
            },
        };
        let rounds = f64::from(horizon.arrears);
        match power {
            Power::Spain => ledger.relief += rounds * (gold(now) - ITALY),
            Power::France => ledger.relief -= rounds * ITALY,
            Power::Bavaria if horizon.campaigns > 0 => ledger.relief += recatholicization(now),
            // An agreement both lowers the debt and raises the ceiling.
            Power::Dutch => ledger.relief += 2.0 * agreements_to_come(now, horizon),
            _ => {}
        }
        ledger
    }

    /// How far below its ceiling the debt should end. A debt paid off with room to spare counts
    /// that room too, since it is a cushion against bad luck.
    pub fn margin(&self, scenario: &Scenario, horizon: Horizon) -> f64 {
        let grow = |debt, _| debt + scenario.arrears(debt, self.prestige);
        let grown = |debt| f64::from((0..horizon.arrears).fold(debt, grow));
        // The table goes up in steps, and the debt will not stay exactly where it is.
        let near = [self.debt.saturating_sub(1), self.debt, self.debt + 1];
        self.ceiling + self.relief - near.into_iter().map(grown).sum::<f64>() / 3.0
    }
}

/// 5.5, after the recruits to come have filled the army's gaps.
fn forces(now: Situation, power: Power, horizon: Horizon) -> f64 {
    let recruits = now.scenario.powers[power].recruits * horizon.arrears;
    let units = f64::from(now.europe.units[power]) + RECRUITS_ARRIVE * f64::from(recruits);
    let kept = units.min(now.muster_limit(power).into());
    let ships = if power == Power::Dutch {
        now.europe.ships
    } else {
        0
    };
    (kept + f64::from(ships)) / f64::from(now.scenario.figures.resolution.units_per_debt)
}

/// 5.4, shared out by how safe Spain's lead is, so that each claim toward it counts.
fn netherlands_majority(now: Situation, power: Power) -> f64 {
    let netherlands = now.scenario.theatre(Theatre::Netherlands);
    let held = |power| f64::from(now.territories_in(power, netherlands));
    let lead = held(Power::Spain) - held(Power::France) - held(Power::Dutch);
    let spanish = (0.5 + (lead - 0.5) / 12.0).clamp(0.0, 1.0);
    let share = match power {
        Power::Spain => spanish,
        _ => 1.0 - spanish,
    };
    share * f64::from(now.scenario.figures.resolution.netherlands_majority)
}

/// 2.6 for one round. At war the Dutch fleet takes the gold more often than not.
fn gold(now: Situation) -> f64 {
    let figures = now.scenario.figures.diplomacy;
    let (prestige, debt) = (f64::from(figures.gold_prestige), figures.gold_debt);
    if now.europe.peace {
        prestige
    } else {
        0.3 * prestige - 0.55 * f64::from(debt)
    }
}

/// 4.1: each area about to turn Catholic counts once itself, and its territories begin to pay.
fn recatholicization(now: Situation) -> f64 {
    let turning = now.scenario.theatre(Theatre::Empire).filter(|area| {
        now.faith(area) == Some(Faith::Protestant) && now.europe.claims[area].wholly(Power::Bavaria)
    });
    f64::from(turning.len() as u32 + now.territories_in(Power::Bavaria, turning))
}

/// 5.2: cards in hand and still to be drawn, as far as there are powers without one.
fn agreements_to_come(now: Situation, horizon: Horizon) -> f64 {
    let figures = now.scenario.figures.diplomacy;
    let per_voyage = if now.europe.peace {
        figures.cards_at_peace
    } else {
        figures.cards_at_war
    };
    let drawn =
        FLEET_ARRIVES * f64::from((per_voyage * horizon.arrears).min(now.europe.commerce_left));
    let held = if horizon.at_war {
        now.europe.hand_size
    } else {
        0
    };
    let deck = &now.scenario.commerce;
    let mean = f64::from(deck.iter().sum::<u32>()) / deck.len().max(1) as f64;
    UNPLACED * mean * (drawn + f64::from(held)).min(without_cards(now).len() as f64)
}

/// The powers with which the Dutch have no trade agreement yet.
pub fn without_cards(now: Situation) -> Powers {
    let others = Power::EVERY.without(Power::Dutch).iter();
    others
        .filter(|&power| now.europe.cards(power).next().is_none())
        .collect()
}
