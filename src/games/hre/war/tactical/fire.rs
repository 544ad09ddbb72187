//! Who fires at whom, and what it needs (rule 13.7).

use super::board::{Board, Piece};
use super::square::{Square, Squares};
use super::tactic::Tactic;
use crate::engine::drawing::diagram::ObstacleKind;
use crate::games::hre::Arm;
use crate::games::hre::referee::SIDES;
use crate::games::hre::war::{Force, Side};

/// A 6 always misses.
const MOST_NEEDED: u32 = SIDES - 1;

/// One unit's shot at one target, before its die is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub arm: Arm,
    pub from: Square,
    pub target: Square,
    pub needs: u32,
    pub advantage: Option<Advantage>,
}

/// What a shot has in its favour, for the report to say what turned the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advantage {
    /// From the flank or the rear.
    Flank,
    /// Its order is this one, which beats its target's.
    Tactic(Tactic),
    /// From behind the obstacle, or out of a forest.
    Cover,
    /// From beyond the enemy's reach.
    Range,
}

/// One side, as it fires in one phase.
pub struct Firing<'a> {
    pub board: &'a Board,
    pub forces: &'a [Force; 2],
    pub side: Side,
    pub is_phasing: bool,
}

impl Firing<'_> {
    /// Its shots, in the order of 1.6 and then from `a1`.
    pub fn aims(&self) -> Vec<Aim> {
        let ours = self.board.pieces(self.board.held_by(self.side));
        let is_gun = |(_, piece): &(Square, Piece)| piece.arm == Arm::HeavyArtillery;
        let mut aims = Vec::new();
        for (from, piece) in ours.clone().filter(|it| !is_gun(it)) {
            aims.extend(self.at_a_neighbour(from, piece, &aims));
        }
        aims.sort_by_key(|aim| aim.arm);

        // 6.6: "2 or +1". A gun with nobody to help fires.
        let in_storm = self.board.ground.obstacle == Some(ObstacleKind::Wall);
        let supports = self.forces[self.side as usize].guns_support && !in_storm;
        let mut guns = ours.filter(is_gun);
        let helped = (aims.iter_mut()).filter(|aim| supports && aim.needs < MOST_NEEDED);
        helped.zip(&mut guns).for_each(|(aim, _)| aim.needs += 1);
        for (from, gun) in guns {
            let near = self.at_a_neighbour(from, gun, &aims);
            aims.extend(near.or_else(|| self.along_the_file(from, gun)));
        }
        aims
    }

    fn value(&self, piece: Piece) -> u32 {
        self.forces[piece.side as usize].fighters[piece.fighter].value
    }

    fn enemies(&self) -> Squares {
        self.board.held_by(self.side.other())
    }

    fn along_the_file(&self, from: Square, gun: Piece) -> Option<Aim> {
        let enemies = (self.enemies() & Squares::file(from.file())).iter();
        let target = enemies.min_by_key(|it| it.row().abs_diff(from.row()))?;
        (self.is_phasing && self.value(gun) > 0).then(|| Aim {
            arm: gun.arm,
            from,
            target,
            needs: self.value(gun).min(MOST_NEEDED),
            advantage: Some(Advantage::Range),
        })
    }

    fn at_a_neighbour(&self, from: Square, piece: Piece, earlier: &[Aim]) -> Option<Aim> {
        let near = self.board.pieces(from.neighbours() & self.enemies());
        let (target, enemy) = near.min_by_key(|&(square, enemy)| {
            (
                from.toward(square) != piece.facing,
                earlier.iter().filter(|aim| aim.target == square).count(),
                self.forces[enemy.side as usize].fighters[enemy.fighter].strength,
                enemy.fighter,
            )
        })?;
        let in_flank = !enemy.facing.is_near(target.toward(from));
        let outwits = piece.tactic.beats(enemy.tactic);
        let more = u32::from(piece.gun.is_some()) + u32::from(in_flank) + u32::from(outwits);
        let needs = self.value(piece) + self.forces[self.side as usize].rating + more;
        let is_covered = self.side == Side::Defender && self.cover(from, target).is_some();
        let advantages = [
            (in_flank, Advantage::Flank),
            (outwits, Advantage::Tactic(piece.tactic)),
            (is_covered, Advantage::Cover),
        ];
        (self.value(piece) > 0).then(|| Aim {
            arm: piece.arm,
            from,
            target,
            needs: (needs.saturating_sub(self.hindrance(from, piece, target)))
                .clamp(1, MOST_NEEDED),
            advantage: advantages.into_iter().find(|it| it.0).map(|it| it.1),
        })
    }

    /// What the ground takes from an attacker's shot. Where 6.6 and 6.8 let the defender fire
    /// first, it is 1, since the losses of a phase fall together.
    fn hindrance(&self, from: Square, piece: Piece, target: Square) -> u32 {
        let Some(cover) = self
            .cover(target, from)
            .filter(|_| self.side == Side::Attacker)
        else {
            return 0;
        };
        let is_shaken = cover == Cover::Height || self.board.moved.contains(from);
        u32::from(is_shaken) + u32::from(piece.arm.is_cavalry() && cover != Cover::Water)
    }

    fn cover(&self, defender: Square, attacker: Square) -> Option<Cover> {
        let ground = self.board.ground;
        match ground.between(defender, attacker) {
            Some(ObstacleKind::Wall | ObstacleKind::Slope) => Some(Cover::Height),
            _ if ground.forests.contains(defender) => Some(Cover::Trees),
            river => river.map(|_| Cover::Water),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cover {
    Height,
    Trees,
    Water,
}
