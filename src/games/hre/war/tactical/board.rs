//! Where the units of a battle stand.

use super::battlefield::Battlefield;
use super::square::{Direction, SQUARES, Square, Squares};
use super::tactic::{Tactic, Tactics};
use crate::games::hre::Arm;
use crate::games::hre::war::Side;

/// What fills one square: a unit, and the light artillery that stands with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub arm: Arm,
    /// Its place among its force's fighters, and that of its light artillery.
    pub fighter: usize,
    pub gun: Option<usize>,
    pub tactic: Tactic,
    pub facing: Direction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub ground: Battlefield,
    pub tactics: [Tactics; 2],
    /// Those that have yet to come up, the first to come last.
    pub reserves: [Vec<Piece>; 2],
    /// Those that have moved in this phase.
    pub moved: Squares,
    pieces: [Option<Piece>; SQUARES],
    held: [Squares; 2],
}

impl Board {
    pub fn new(ground: Battlefield) -> Self {
        Self {
            ground,
            tactics: Default::default(),
            reserves: Default::default(),
            moved: Squares::NONE,
            pieces: [None; SQUARES],
            held: Default::default(),
        }
    }

    pub fn at(&self, square: Square) -> Option<Piece> {
        self.pieces[square.index()]
    }

    pub fn held_by(&self, side: Side) -> Squares {
        self.held[side as usize]
    }

    /// 13.6: a forest is no occupant.
    pub fn empty(&self) -> Squares {
        Squares::ALL - self.held[0] - self.held[1]
    }

    pub fn pieces(&self, among: Squares) -> impl Iterator<Item = (Square, Piece)> + Clone {
        among.iter().filter_map(|it| Some((it, self.at(it)?)))
    }

    pub fn put(&mut self, square: Square, piece: Piece) {
        assert!(self.empty().contains(square), "{square} is taken");
        self.pieces[square.index()] = Some(piece);
        self.held[piece.side as usize] = self.held_by(piece.side).with(square);
    }

    pub fn take(&mut self, square: Square) -> Option<Piece> {
        self.held = self.held.map(|held| held.without(square));
        self.pieces[square.index()].take()
    }

    /// Puts a piece on the field, under the order of the wing that it stands in.
    pub fn enter(&mut self, square: Square, piece: Piece) {
        let tactic = self.tactics[piece.side as usize].at(square);
        self.put(square, Piece { tactic, ..piece });
    }
}
