//! A battle from the first move to nightfall (rules 13.5, 13.8 and 13.9).

use super::battlefield::Battlefield;
use super::board::{Board, Piece};
use super::fire::{Aim, Firing};
use super::plan::BattlePlan;
use super::square::Squares;
use super::{deployment, movement};
use crate::games::hre::Arm;
use crate::games::hre::war::{Force, Side, battle};

/// Both sides on the field, at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    pub board: Board,
    pub forces: [Force; 2],
    /// Each side's strength as it began.
    pub before: [u32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub side: Side,
    pub aim: Aim,
    pub die: u32,
}

/// What happened in one phase.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phase {
    pub phasing: Side,
    pub shots: Vec<Shot>,
    /// The squares whose occupants were destroyed.
    pub fallen: Squares,
}

impl Shot {
    pub fn hits(&self) -> bool {
        self.die <= self.aim.needs
    }
}

impl Battle {
    pub fn new(ground: Battlefield, forces: [Force; 2], plans: [&BattlePlan; 2]) -> Self {
        let mut board = Board::new(ground);
        for (side, plan) in Side::BOTH.into_iter().zip(plans) {
            deployment::deploy(&mut board, side, &forces[side as usize], plan);
        }
        Self {
            board,
            before: forces.each_ref().map(Force::strength),
            forces,
        }
    }

    /// Fights until 6.6 names a winner, showing each round to `watch`. `None` means nightfall.
    pub fn fight(
        &mut self,
        rounds: u32,
        die: &mut impl FnMut() -> u32,
        mut watch: impl FnMut(&Self, [Phase; 2]),
    ) -> Option<Side> {
        for round in 1..=rounds {
            if self.winner().is_some() {
                break;
            }
            let phases = Side::BOTH.map(|phasing| self.phase(round, phasing, die));
            watch(self, phases);
        }
        self.winner()
    }

    pub fn winner(&self) -> Option<Side> {
        battle::winner(&self.forces, self.before)
    }

    pub fn lost(&self, side: Side) -> u32 {
        self.before[side as usize] - self.forces[side as usize].strength()
    }

    /// 13.5
    pub fn phase(&mut self, round: u32, phasing: Side, die: &mut impl FnMut() -> u32) -> Phase {
        movement::move_all(&mut self.board, phasing, round);
        let mut shots = Vec::new();
        for side in [phasing, phasing.other()] {
            let firing = Firing {
                board: &self.board,
                forces: &self.forces,
                side,
                is_phasing: side == phasing,
            };
            let roll = |aim| Shot {
                side,
                aim,
                die: die(),
            };
            shots.extend(firing.aims().into_iter().map(roll));
        }
        let hits = shots.iter().filter(|shot| shot.hits());
        let empty = self.board.empty();
        hits.clone().for_each(|shot| self.suffer(shot.aim));
        let fallen = self.board.empty() - empty;
        self.follow_up(hits.filter(|shot| shot.side == Side::Attacker), fallen);
        Phase {
            phasing,
            shots,
            fallen,
        }
    }

    /// 13.8: a hit on a box falls on whichever of its unit and its gun comes first in 1.7.
    fn suffer(&mut self, hit: Aim) {
        let Some(piece) = self.board.take(hit.target) else {
            return;
        };
        let struck = piece
            .gun
            .map_or(piece.fighter, |gun| gun.min(piece.fighter));
        let fighter = &mut self.forces[piece.side as usize].fighters[struck];
        fighter.strength -= 1;
        let rest = match piece.gun {
            _ if fighter.strength > 0 => piece,
            None => return,
            Some(gun) if gun == struck => Piece { gun: None, ..piece },
            Some(gun) => Piece {
                arm: Arm::LightArtillery,
                fighter: gun,
                gun: None,
                ..piece
            },
        };
        self.board.put(hit.target, rest);
    }

    /// 13.8: the attacker, and only the attacker, advances at once into a box that it has cleared.
    fn follow_up<'a>(&mut self, hits: impl Iterator<Item = &'a Shot>, mut cleared: Squares) {
        for &Shot { aim, .. } in hits {
            let can_move = |piece: &Piece| movement::pace(piece.arm) > 0;
            if let Some(piece) = self.board.at(aim.from).filter(can_move)
                && cleared.contains(aim.target)
            {
                self.board.take(aim.from);
                self.board.put(aim.target, piece);
                cleared = cleared.without(aim.target);
            }
        }
    }
}
