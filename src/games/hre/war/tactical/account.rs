//! A battle as it was fought, and what decided it.

use super::fire::Advantage;
use super::sequence::{Battle, Phase};
use crate::games::hre::war::Side;

#[derive(Clone, Debug)]
pub struct Account {
    pub opening: Battle,
    /// Each round's two phases, and the field after them.
    pub rounds: Vec<([Phase; 2], Battle)>,
}

/// What turned the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    Night,
    /// 6.6 gives the day to the defender.
    BothSpent,
    /// The loser had no unit that would fight.
    Unopposed,
    /// So many of the winner's hits had it.
    Advantage(Advantage, u32),
    Numbers,
    Fire,
}

impl Account {
    pub fn fight(opening: Battle, rounds: u32, die: &mut impl FnMut() -> u32) -> Self {
        let mut fought = Vec::new();
        (opening.clone()).fight(rounds, die, |after, phases| {
            fought.push((phases, after.clone()))
        });
        Self {
            opening,
            rounds: fought,
        }
    }

    pub fn end(&self) -> &Battle {
        self.rounds.last().map_or(&self.opening, |(_, after)| after)
    }

    /// 13.9: night is a defeat for the attacker.
    pub fn winner(&self) -> Side {
        self.end().winner().unwrap_or(Side::Defender)
    }

    /// What each of a side's hits had in its favour.
    pub fn hits(&self, side: Side) -> impl Iterator<Item = Option<Advantage>> + Clone {
        let phases = self.rounds.iter().flat_map(|(phases, _)| phases);
        let shots = phases.flat_map(|phase| &phase.shots);
        let hits = shots.filter(move |shot| shot.side == side && shot.hits());
        hits.map(|shot| shot.aim.advantage)
    }

    /// An advantage counts if the winner had it in a third of its hits, and more often than the loser.
    pub fn turning(&self) -> Turning {
        let (end, winner) = (self.end(), self.winner());
        let with = |side, advantage| self.hits(side).filter(|&it| it == Some(advantage)).count();
        let telling = self.hits(winner).flatten().filter(|&advantage| {
            let ours = with(winner, advantage);
            ours * 3 >= self.hits(winner).count() && ours > with(winner.other(), advantage)
        });
        let [ours, theirs] = [winner, winner.other()].map(|side| end.before[side as usize]);
        let force = &end.forces[winner as usize];
        match telling.max_by_key(|&advantage| with(winner, advantage)) {
            _ if self.rounds.is_empty() => Turning::Unopposed,
            _ if end.winner().is_none() => Turning::Night,
            _ if winner == Side::Defender && (force.strength() == 0 || force.is_broken(ours)) => {
                Turning::BothSpent
            }
            Some(advantage) => Turning::Advantage(advantage, with(winner, advantage) as u32),
            None if ours > theirs => Turning::Numbers,
            None => Turning::Fire,
        }
    }
}
