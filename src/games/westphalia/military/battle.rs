//! Battle (rule 4.7), and its odds.

use crate::engine::Dice;
use crate::games::westphalia::{Army, Scenario, Situation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwoDice(pub u32, pub u32);

impl TwoDice {
    pub const SIDES: u32 = 6;
    /// The lower of the two is usually about this.
    pub const USUAL_LOWER: u32 = 2;

    pub fn roll(dice: &mut Dice) -> Self {
        Self(dice.roll(Self::SIDES), dice.roll(Self::SIDES))
    }

    /// All 36 rolls.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::SIDES).flat_map(|first| (1..=Self::SIDES).map(move |second| Self(first, second)))
    }

    pub fn is_doubles(self) -> bool {
        self.0 == self.1
    }

    pub fn lower(self) -> u32 {
        self.0.min(self.1)
    }

    pub fn sum(self) -> u32 {
        self.0 + self.1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Side,
    pub attack: u32,
    pub defence: u32,
    pub attacker_loses: u32,
    pub defender_loses: u32,
}

impl Outcome {
    /// 4.7: doubles lose for the attacker; otherwise the defender wins a tie.
    pub fn of(scenario: &Scenario, attacker: u32, defender: u32, roll: TwoDice) -> Self {
        let attack = attacker + roll.sum();
        let defence = defender * scenario.figures.military.defence_factor;
        let carried = attack > defence && !roll.is_doubles();
        Self {
            winner: if carried {
                Side::Attacker
            } else {
                Side::Defender
            },
            attack,
            defence,
            attacker_loses: roll.lower().min(attacker),
            defender_loses: if roll.is_doubles() {
                0
            } else {
                roll.lower().min(defender)
            },
        }
    }
}

/// Totals over all [`Odds::ROLLS`] rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Odds {
    pub attacker_wins: u32,
    pub attacker_losses: u32,
    pub defender_losses: u32,
}

impl Odds {
    pub const ROLLS: u32 = 36;

    /// For armies of these sizes.
    pub fn of(scenario: &Scenario, attacker: u32, defender: u32) -> Self {
        let outcomes = TwoDice::all().map(|roll| Outcome::of(scenario, attacker, defender, roll));
        outcomes.fold(Self::default(), |odds, outcome| Self {
            attacker_wins: odds.attacker_wins + u32::from(outcome.winner == Side::Attacker),
            attacker_losses: odds.attacker_losses + outcome.attacker_loses,
            defender_losses: odds.defender_losses + outcome.defender_loses,
        })
    }

    /// A side's chance to win, to the nearest per cent.
    pub fn percent(self, side: Side) -> u32 {
        let attacker = (self.attacker_wins * 100 + Self::ROLLS / 2) / Self::ROLLS;
        match side {
            Side::Attacker => attacker,
            Side::Defender => 100 - attacker,
        }
    }
}

pub fn odds(now: Situation, attacker: Army, defender: Army) -> Odds {
    Odds::of(now.scenario, now.size(attacker), now.size(defender))
}
