//! Which battles go to the field, and their chances there, found by fighting them many times.

use super::battlefield::Battlefield;
use super::formation::Formation;
use super::plan::BattlePlan;
use super::sequence::Battle;
use crate::engine::Chance;
use crate::games::hre::referee::SIDES;
use crate::games::hre::war::battle::trial_dice;
use crate::games::hre::war::{Field, Force, Side};
use crate::games::hre::{Owner, Place, Scenario, Situation};

/// Enough to put the odds within about five points.
const TRIALS: u32 = 300;

/// A tactical battle that is yet to be planned.
pub struct Prospect {
    pub ground: Battlefield,
    pub forces: [Force; 2],
    pub rounds: u32,
    /// What each side can choose from. One that nobody commands takes the default.
    pub formations: [&'static [Formation]; 2],
}

/// 13.1
pub fn takes(scenario: &Scenario, forces: &[Force; 2]) -> bool {
    let least = scenario.tactical.least_strength;
    scenario.options.tactical_battles && forces.iter().all(|force| force.strength() >= least)
}

/// The attacker's chance in percent in a battle or a storm, whichever way it would be fought.
pub fn odds(
    now: Situation,
    place: Place,
    owners: [Owner; 2],
    field: Field,
    forces: [Force; 2],
) -> u32 {
    if !takes(now.scenario, &forces) {
        return field.odds(&now.scenario.war, &forces);
    }
    let prospect = Prospect::new(now, place, owners, field, forces);
    prospect.odds(prospect.formations, TRIALS, &mut trial_dice())
}

impl Prospect {
    pub fn new(
        now: Situation,
        place: Place,
        owners: [Owner; 2],
        field: Field,
        forces: [Force; 2],
    ) -> Self {
        Self {
            ground: Battlefield::new(&now.scenario[place].id, field),
            forces,
            rounds: now.scenario.tactical.rounds,
            formations: owners.map(|owner| match now.commander(owner) {
                Some(_) => &Formation::ALL[..],
                None => &[Formation::DEFAULT],
            }),
        }
    }

    pub fn drawn_up(&self, plans: [&BattlePlan; 2]) -> Battle {
        Battle::new(self.ground, self.forces.clone(), plans)
    }

    /// The chance in percent that `side` wins in this formation.
    pub fn odds_with(
        &self,
        side: Side,
        formation: Formation,
        trials: u32,
        chance: &mut Chance,
    ) -> u32 {
        let (ours, mut formations) = ([formation], self.formations);
        formations[side as usize] = &ours;
        match (side, self.odds(formations, trials, chance)) {
            (Side::Attacker, odds) => odds,
            (Side::Defender, odds) => 100 - odds,
        }
    }

    /// The attacker's chance in percent, if each side is as likely to take one of its `formations`
    /// as another. The `trials` are shared among the pairs.
    pub fn odds(&self, formations: [&[Formation]; 2], trials: u32, chance: &mut Chance) -> u32 {
        let pairs = (formations[0].len() * formations[1].len()) as u32;
        let each = trials.div_ceil(pairs);
        let mut die = || 1 + chance.below(SIDES);
        let mut wins = 0;
        for &attack in formations[0] {
            for &defence in formations[1] {
                let opening = self.drawn_up([&attack.into(), &defence.into()]);
                for _ in 0..each {
                    let winner = opening.clone().fight(self.rounds, &mut die, |_, _| {});
                    wins += u32::from(winner == Some(Side::Attacker));
                }
            }
        }
        wins * 100 / (each * pairs)
    }
}
