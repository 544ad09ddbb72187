//! The arithmetic of a battle or a storm (rules 6.6 to 6.8). The odds that forms show, and that
//! bots use, come from this same code.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use crate::engine::{Chance, Secret};
use crate::games::hre::Arm;
use crate::games::hre::referee::SIDES;
use crate::games::hre::scenario::figures;

/// Enough to put the odds within about five points.
const TRIALS: u32 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub arm: Arm,
    pub value: u32,
    pub strength: u32,
    /// Its place among the realm's units. A garrison's soldiers have none.
    pub unit: Option<usize>,
}

/// One side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Force {
    /// In the order in which they take losses.
    pub fighters: Vec<Fighter>,
    /// Its best leader's.
    pub rating: u32,
    /// The share of its strength that it loses before it breaks. `None` never breaks.
    pub stand: Option<u32>,
    /// 6.6: in the field its heavy artillery adds 1 to other units, and does not fire.
    pub guns_support: bool,
}

/// Where it is fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub forest: bool,
    /// Over a river, or against a landing.
    pub crossing: bool,
    pub mountain: bool,
    pub storm: bool,
    /// 6.8: in a storm the defenders' guns fire again with the rest.
    pub guns_fire_twice: bool,
}

/// A die, and the most that it could show and still hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub arm: Arm,
    pub needs: u32,
    pub die: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Volley {
    /// `None` for the pursuit.
    pub round: Option<u32>,
    pub side: Side,
    pub shots: Vec<Shot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Side,
    pub loser_broke: bool,
    pub volleys: Vec<Volley>,
    /// Each side's strength, the attacker's first.
    pub before: [u32; 2],
    pub after: [Force; 2],
}

impl Shot {
    pub fn hits(&self) -> bool {
        self.die <= self.needs
    }
}

impl Volley {
    pub fn hits(&self) -> u32 {
        self.shots.iter().filter(|shot| shot.hits()).count() as u32
    }
}

impl Force {
    pub fn strength(&self) -> u32 {
        self.fighters.iter().map(|fighter| fighter.strength).sum()
    }

    /// 6.6, if it began with the strength `before`.
    pub fn is_broken(&self, before: u32) -> bool {
        self.stand
            .is_some_and(|percent| (before - self.strength()) * 100 >= before * percent)
    }

    fn suffer(&mut self, mut hits: u32) {
        for fighter in &mut self.fighters {
            let lost = hits.min(fighter.strength);
            fighter.strength -= lost;
            hits -= lost;
        }
    }

    /// Its fighters' places, in the order of 1.6.
    fn ranks(&self) -> Vec<usize> {
        let mut ranks = Vec::from_iter(0..self.fighters.len());
        ranks.sort_by_key(|&index| self.fighters[index].arm);
        ranks
    }

    /// What each unit that fires needs. A 6 always misses, and a gun with nobody to help fires.
    fn needs(
        &self,
        ranks: &[usize],
        horse_hindered: bool,
        in_storm: bool,
    ) -> impl Iterator<Item = (Arm, u32)> {
        let standing = ranks
            .iter()
            .map(|&index| &self.fighters[index])
            .filter(|it| it.strength > 0);
        let count = |arm| standing.clone().filter(|it| it.arm == arm).count();
        let mut light_guns = count(Arm::LightArtillery);
        let heavy_guns = if self.guns_support && !in_storm {
            count(Arm::HeavyArtillery)
        } else {
            0
        };
        let (mut helped, mut silent) = (0, 0);
        standing
            .filter(|fighter| fighter.value > 0)
            .filter_map(move |fighter| {
                let is_gun = fighter.arm == Arm::HeavyArtillery;
                if is_gun && silent < helped {
                    silent += 1;
                    return None;
                }
                let supported = fighter.arm.is_infantry() && light_guns > 0;
                light_guns -= usize::from(supported);
                let value = if fighter.arm == Arm::Fleet {
                    fighter.strength
                } else {
                    fighter.value
                };
                let hindered = horse_hindered && fighter.arm.is_cavalry();
                let needs = value + self.rating + u32::from(supported) - u32::from(hindered);
                let is_helped = !is_gun && helped < heavy_guns && needs < SIDES - 1;
                helped += usize::from(is_helped);
                Some((fighter.arm, (needs + u32::from(is_helped)).min(SIDES - 1)))
            })
    }
}

type Needs = Vec<(Arm, u32)>;

struct Battle<'a, D> {
    figures: &'a figures::War,
    field: Field,
    forces: [Force; 2],
    ranks: [Vec<usize>; 2],
    before: [u32; 2],
    /// What each side's units need, by its strength. Losses fall in one order, so that decides it.
    needs: [Vec<Option<Needs>>; 2],
    dice: Volleys<D>,
}

/// Rolls the dice, and keeps them if they are to be shown.
struct Volleys<D> {
    die: D,
    kept: Option<Vec<Volley>>,
}

impl Field {
    pub fn fight(
        self,
        figures: &figures::War,
        forces: [Force; 2],
        die: impl FnMut() -> u32,
    ) -> Outcome {
        let kept = Some(Vec::new());
        let mut battle = Battle::new(figures, self, forces, Volleys { die, kept });
        let winner = battle.decide();
        battle.conclude(winner)
    }

    /// 6.7, after a battle that was fought elsewhere by `forces` which had the strengths `before`.
    pub fn conclude(
        self,
        figures: &figures::War,
        forces: [Force; 2],
        before: [u32; 2],
        winner: Side,
        die: impl FnMut() -> u32,
    ) -> Outcome {
        let kept = Some(Vec::new());
        let battle = Battle::new(figures, self, forces, Volleys { die, kept });
        Battle { before, ..battle }.conclude(winner)
    }

    /// The attacker's chance in percent, from battles fought with dice that are the same every time.
    pub fn odds(self, figures: &figures::War, forces: &[Force; 2]) -> u32 {
        let mut chance = trial_dice();
        let die = || 1 + chance.below(SIDES);
        let mut battle = Battle::new(figures, self, forces.clone(), Volleys { die, kept: None });
        let mut trial = || {
            battle.restart(forces.each_ref());
            battle.decide()
        };
        (0..TRIALS).filter(|_| trial() == Side::Attacker).count() as u32 * 100 / TRIALS
    }

    /// The chance that `ours` beats each of `theirs` and all before it, with what each battle leaves.
    pub fn odds_in_turn(self, figures: &figures::War, ours: &Force, theirs: &[Force]) -> Vec<u32> {
        let chance = RefCell::new(trial_dice());
        let die = || 1 + chance.borrow_mut().below(SIDES);
        let mut battles = Vec::from_iter(theirs.iter().map(|enemy| {
            let forces = [ours.clone(), enemy.clone()];
            Battle::new(figures, self, forces, Volleys { die, kept: None })
        }));
        let mut wins = vec![0; theirs.len()];
        for _ in 0..TRIALS {
            let mut left = ours;
            for ((battle, enemy), wins) in battles.iter_mut().zip(theirs).zip(&mut wins) {
                battle.restart([left, enemy]);
                let winner = battle.decide();
                battle.pursue_if_broken(winner);
                if winner != Side::Attacker {
                    break;
                }
                *wins += 1;
                left = &battle.forces[0];
            }
        }
        wins.into_iter().map(|wins| wins * 100 / TRIALS).collect()
    }
}

impl<D: FnMut() -> u32> Volleys<D> {
    /// Says how many hit.
    fn roll(
        &mut self,
        round: Option<u32>,
        side: Side,
        needs: impl Iterator<Item = (Arm, u32)>,
    ) -> u32 {
        let shots = needs.map(|(arm, needs)| Shot {
            arm,
            needs,
            die: (self.die)(),
        });
        let Some(kept) = &mut self.kept else {
            return shots.filter(Shot::hits).count() as u32;
        };
        let volley = Volley {
            round,
            side,
            shots: shots.collect(),
        };
        let hits = volley.hits();
        kept.extend((!volley.shots.is_empty()).then_some(volley));
        hits
    }
}

impl<'a, D: FnMut() -> u32> Battle<'a, D> {
    fn new(figures: &'a figures::War, field: Field, forces: [Force; 2], dice: Volleys<D>) -> Self {
        Self {
            figures,
            field,
            ranks: forces.each_ref().map(Force::ranks),
            before: forces.each_ref().map(Force::strength),
            needs: forces
                .each_ref()
                .map(|force| vec![None; force.strength() as usize + 1]),
            forces,
            dice,
        }
    }

    /// For another trial, with the same units and no more than their first strength.
    fn restart(&mut self, forces: [&Force; 2]) {
        for (force, whole) in self.forces.iter_mut().zip(forces) {
            force.fighters.copy_from_slice(&whole.fighters);
        }
        self.before = forces.map(Force::strength);
    }

    fn decide(&mut self) -> Side {
        for round in 1..=self.figures.rounds {
            if let Some(winner) = self.winner() {
                return winner;
            }
            self.round(round);
        }
        self.winner().unwrap_or(Side::Defender)
    }

    /// Says whether the loser broke.
    fn pursue_if_broken(&mut self, winner: Side) -> bool {
        let loser = winner.other() as usize;
        let loser_broke = self.forces[loser].is_broken(self.before[loser]);
        if loser_broke && !self.field.storm {
            self.pursue(winner);
        }
        loser_broke
    }

    fn conclude(mut self, winner: Side) -> Outcome {
        let loser_broke = self.pursue_if_broken(winner);
        Outcome {
            winner,
            loser_broke,
            volleys: self.dice.kept.unwrap_or_default(),
            before: self.before,
            after: self.forces,
        }
    }

    fn round(&mut self, round: u32) {
        use Side::{Attacker, Defender};
        let Field {
            forest,
            crossing,
            mountain,
            storm,
            guns_fire_twice,
        } = self.field;
        let is_gun = |arm| arm == Arm::HeavyArtillery;
        if storm {
            self.exchange(round, &[Attacker, Defender], is_gun);
            self.exchange(round, &[Defender], |arm| guns_fire_twice || !is_gun(arm));
            self.exchange(round, &[Attacker], |arm| !is_gun(arm));
        } else if mountain || (round == 1 && (forest || crossing)) {
            self.exchange(round, &[Defender], |_| true);
            self.exchange(round, &[Attacker], |_| true);
        } else {
            self.exchange(round, &[Attacker, Defender], |_| true);
        }
    }

    /// These sides fire in turn, and their losses fall together. Nobody rolls against a side that
    /// has no units left.
    fn exchange(&mut self, round: u32, sides: &[Side], fires: impl Fn(Arm) -> bool) {
        let Field {
            forest,
            mountain,
            storm,
            ..
        } = self.field;
        let mut losses = [0; 2];
        for &side in sides {
            if !self.is_gone(side.other()) {
                let hindered = (forest || mountain || storm) && side == Side::Attacker;
                let (force, ranks) = (&self.forces[side as usize], &self.ranks[side as usize]);
                let known = &mut self.needs[side as usize][force.strength() as usize];
                let needs = known
                    .get_or_insert_with(|| force.needs(ranks, hindered, storm).collect())
                    .iter()
                    .copied();
                losses[side.other() as usize] =
                    self.dice
                        .roll(Some(round), side, needs.filter(|(arm, _)| fires(*arm)));
            }
        }
        for (force, hits) in self.forces.iter_mut().zip(losses) {
            force.suffer(hits);
        }
    }

    /// 6.7
    fn pursue(&mut self, winner: Side) {
        if self.is_gone(winner.other()) {
            return;
        }
        let fighters = &self.forces[winner as usize].fighters;
        let ranks = self.ranks[winner as usize]
            .iter()
            .map(|&index| &fighters[index]);
        let horse = ranks.filter(|fighter| fighter.strength > 0 && fighter.arm.is_cavalry());
        let needs = horse.map(|fighter| match fighter.arm {
            Arm::LightCavalry => (fighter.arm, self.figures.light_cavalry_pursuit),
            _ => (fighter.arm, fighter.value.min(SIDES - 1)),
        });
        let hits = self.dice.roll(None, winner, needs);
        self.forces[winner.other() as usize].suffer(hits);
    }

    fn is_gone(&self, side: Side) -> bool {
        self.forces[side as usize].strength() == 0
    }

    fn winner(&self) -> Option<Side> {
        winner(&self.forces, self.before)
    }
}

/// The same every time, so that a form's odds do not change when it is loaded again.
pub fn trial_dice() -> Chance {
    Secret(String::new()).seed([]).stream("odds")
}

/// 6.6: the defender loses if it alone breaks, or it alone has no units.
pub fn winner(forces: &[Force; 2], before: [u32; 2]) -> Option<Side> {
    let [gone, they_are_gone] = forces.each_ref().map(|force| force.strength() == 0);
    let [broken, they_are_broken] = [0, 1].map(|side| forces[side].is_broken(before[side]));
    if !gone && (they_are_gone || (they_are_broken && !broken)) {
        Some(Side::Attacker)
    } else {
        (gone || broken).then_some(Side::Defender)
    }
}
