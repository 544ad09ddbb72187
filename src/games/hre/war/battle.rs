//! The arithmetic of a battle or a storm (rules 6.6 to 6.8). The odds that forms show, and that
//! bots use, come from this same code.

use serde::{Deserialize, Serialize};

use crate::engine::Secret;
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
}

/// Where it is fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Field {
    pub forest: bool,
    /// Over a river, or against a landing.
    pub crossing: bool,
    pub mountain: bool,
    pub storm: bool,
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

impl Volley {
    pub fn hits(&self) -> u32 {
        self.shots
            .iter()
            .filter(|shot| shot.die <= shot.needs)
            .count() as u32
    }
}

impl Force {
    pub fn strength(&self) -> u32 {
        self.fighters.iter().map(|fighter| fighter.strength).sum()
    }

    fn suffer(&mut self, mut hits: u32) {
        for fighter in &mut self.fighters {
            let lost = hits.min(fighter.strength);
            fighter.strength -= lost;
            hits -= lost;
        }
    }

    /// Those still standing, in the order of 1.6.
    fn ranks(&self) -> Vec<&Fighter> {
        let mut ranks: Vec<_> = self.fighters.iter().filter(|it| it.strength > 0).collect();
        ranks.sort_by_key(|fighter| fighter.arm as usize);
        ranks
    }

    /// What each unit with a value needs. A 6 always misses.
    fn needs(&self, horse_hindered: bool) -> impl Iterator<Item = (Arm, u32)> {
        let ranks = self.ranks();
        let mut guns = ranks
            .iter()
            .filter(|fighter| fighter.arm == Arm::LightArtillery)
            .count();
        ranks
            .into_iter()
            .filter(|fighter| fighter.value > 0)
            .map(move |fighter| {
                let supported = fighter.arm.is_infantry() && guns > 0;
                guns -= usize::from(supported);
                let value = if fighter.arm == Arm::Fleet {
                    fighter.strength
                } else {
                    fighter.value
                };
                let hindered = horse_hindered && fighter.arm.is_cavalry();
                let needs = value + self.rating + u32::from(supported) - u32::from(hindered);
                (fighter.arm, needs.min(SIDES - 1))
            })
    }
}

struct Battle<'a, D> {
    figures: &'a figures::War,
    field: Field,
    forces: [Force; 2],
    before: [u32; 2],
    volleys: Vec<Volley>,
    die: D,
}

impl Field {
    pub fn fight(
        self,
        figures: &figures::War,
        forces: [Force; 2],
        die: impl FnMut() -> u32,
    ) -> Outcome {
        let mut battle = Battle {
            figures,
            field: self,
            before: [forces[0].strength(), forces[1].strength()],
            forces,
            volleys: Vec::new(),
            die,
        };
        let mut winner = battle.winner();
        for round in 1..=figures.rounds {
            if winner.is_none() {
                battle.round(round);
                winner = battle.winner();
            }
        }
        let winner = winner.unwrap_or(Side::Defender);
        let loser_broke = battle.is_broken(winner.other());
        if loser_broke && !self.storm {
            battle.pursue(winner);
        }
        Outcome {
            winner,
            loser_broke,
            volleys: battle.volleys,
            before: battle.before,
            after: battle.forces,
        }
    }

    /// The attacker's chance in percent, from battles fought with dice that are the same every time.
    pub fn odds(self, figures: &figures::War, forces: &[Force; 2]) -> u32 {
        let mut chance = Secret(String::new()).seed([]).stream("odds");
        let mut trial = || {
            self.fight(figures, forces.clone(), || 1 + chance.below(SIDES))
                .winner
        };
        (0..TRIALS).filter(|_| trial() == Side::Attacker).count() as u32 * 100 / TRIALS
    }
}

impl<D: FnMut() -> u32> Battle<'_, D> {
    fn round(&mut self, round: u32) {
        use Side::{Attacker, Defender};
        let Field {
            forest,
            crossing,
            mountain,
            storm,
        } = self.field;
        let (guns, others) = (
            |arm| arm == Arm::HeavyArtillery,
            |arm| arm != Arm::HeavyArtillery,
        );
        if storm {
            self.exchange(round, &[Attacker, Defender], guns);
            self.exchange(round, &[Defender], others);
            self.exchange(round, &[Attacker], others);
        } else if mountain || (round == 1 && (forest || crossing)) {
            self.exchange(round, &[Defender], |_| true);
            self.exchange(round, &[Attacker], |_| true);
        } else {
            self.exchange(round, &[Attacker, Defender], |_| true);
        }
    }

    /// These sides fire in turn, and their losses fall together.
    fn exchange(&mut self, round: u32, sides: &[Side], fires: fn(Arm) -> bool) {
        let rough = self.field.forest || self.field.mountain || self.field.storm;
        let first = self.volleys.len();
        for &side in sides {
            let needs = self.forces[side as usize].needs(rough && side == Side::Attacker);
            self.fire(
                Some(round),
                side,
                needs.filter(|(arm, _)| fires(*arm)).collect(),
            );
        }
        self.land(first);
    }

    /// 6.7
    fn pursue(&mut self, winner: Side) {
        let horse = self.forces[winner as usize]
            .ranks()
            .into_iter()
            .filter(|fighter| fighter.arm.is_cavalry());
        let needs = horse.map(|fighter| match fighter.arm {
            Arm::LightCavalry => (fighter.arm, self.figures.light_cavalry_pursuit),
            _ => (fighter.arm, fighter.value.min(SIDES - 1)),
        });
        let first = self.volleys.len();
        self.fire(None, winner, needs.collect());
        self.land(first);
    }

    /// Nobody rolls against a side that has no units left.
    fn fire(&mut self, round: Option<u32>, side: Side, needs: Vec<(Arm, u32)>) {
        if !needs.is_empty() && !self.is_gone(side.other()) {
            let shots = needs.into_iter().map(|(arm, needs)| Shot {
                arm,
                needs,
                die: (self.die)(),
            });
            let shots = shots.collect();
            self.volleys.push(Volley { round, side, shots });
        }
    }

    fn land(&mut self, first: usize) {
        for volley in &self.volleys[first..] {
            self.forces[volley.side.other() as usize].suffer(volley.hits());
        }
    }

    fn is_gone(&self, side: Side) -> bool {
        self.forces[side as usize].strength() == 0
    }

    fn is_broken(&self, side: Side) -> bool {
        let (force, before) = (&self.forces[side as usize], self.before[side as usize]);
        force
            .stand
            .is_some_and(|percent| (before - force.strength()) * 100 >= before * percent)
    }

    /// The defender loses if it alone breaks, or it alone has no units.
    fn winner(&self) -> Option<Side> {
        let [gone, they_are_gone] = Side::BOTH.map(|side| self.is_gone(side));
        let [broken, they_are_broken] = Side::BOTH.map(|side| self.is_broken(side));
        if !gone && (they_are_gone || (they_are_broken && !broken)) {
            Some(Side::Attacker)
        } else {
            (gone || broken).then_some(Side::Defender)
        }
    }
}
