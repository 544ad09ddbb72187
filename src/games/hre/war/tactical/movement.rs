//! How units move (rule 13.6).

use super::board::{Board, Piece};
use super::square::{Direction, FILES, Square, Squares};
use super::tactic::Tactic;
use crate::games::hre::Arm;
use crate::games::hre::war::Side;

/// A unit that holds stands still for this many rounds.
const HOLDS_FOR: u32 = 2;

/// The squares that a unit can move in one phase.
pub fn pace(arm: Arm) -> usize {
    if arm.is_cavalry() {
        2
    } else {
        usize::from(arm.is_infantry())
    }
}

/// Steps 1 and 2 of a phase: the phasing side's units move, and then the other side's cavalry.
pub fn move_all(board: &mut Board, phasing: Side, round: u32) {
    board.moved = Squares::NONE;
    for side in [phasing, phasing.other()] {
        for square in board.held_by(side).foremost_first(side) {
            let moves = |piece: &Piece| side == phasing || piece.arm.is_cavalry();
            if let Some(piece) = board.at(square).filter(moves) {
                board.take(square);
                let end = destination(board, square, piece, side == phasing, round);
                let facing = facing(board, end, piece);
                board.put(end, Piece { facing, ..piece });
                if end != square {
                    board.moved = board.moved.with(end);
                }
            }
        }
        if side == phasing {
            bring_up_reserves(board, side);
        }
    }
}

fn destination(board: &Board, from: Square, piece: Piece, phasing: bool, round: u32) -> Square {
    let contact = board.held_by(piece.side.other()).and_neighbours();
    if contact.contains(from) || (piece.tactic == Tactic::Hold && round <= HOLDS_FOR) {
        return from;
    }
    let open = board.empty() & board.ground.open_to(piece.side);
    let around = (piece.tactic == Tactic::Flank).then(|| flanks(board, piece.side.other()) & open);
    let step = |at: Square| {
        let detour = around.and_then(|goals| toward(at, goals, open - contact, piece.side));
        let direct = || toward(at, contact & open, open, piece.side);
        // With no room beside the enemy, it closes up behind its friends.
        let behind =
            || toward(at, contact, Squares::ALL, piece.side).filter(|&it| open.contains(it));
        detour.or_else(direct).or_else(behind)
    };
    let (mut first, mut end) = (None, from);
    for next in std::iter::successors(step(from), |&at| step(at)).take(pace(piece.arm)) {
        let is_rough =
            board.ground.forests.contains(next) || board.ground.between(end, next).is_some();
        first.get_or_insert(next);
        end = next;
        if is_rough || contact.contains(next) {
            break;
        }
    }
    // Cavalry keeps pace with the infantry until it can charge, unless it is going round.
    if contact.contains(end) || piece.tactic == Tactic::Flank {
        end
    } else {
        first.filter(|_| phasing).unwrap_or(from)
    }
}

/// The squares that touch a unit of `side`, and that none of its units faces.
fn flanks(board: &Board, side: Side) -> Squares {
    let held = board.held_by(side);
    let fronts = board.pieces(held).flat_map(|(square, piece)| {
        let neighbours = square.neighbours().iter();
        neighbours.filter(move |&it| piece.facing.is_near(square.toward(it)))
    });
    held.and_neighbours() - fronts.collect()
}

/// The first step of a shortest way through `open` to one of `goals`, as straight ahead as can be.
fn toward(from: Square, goals: Squares, open: Squares, side: Side) -> Option<Square> {
    let (steps, mut reached) = (from.neighbours(), goals);
    while (reached & steps).is_empty() {
        let further = reached | (reached.and_neighbours() & open);
        if further == reached {
            return None;
        }
        reached = further;
    }
    let turn = |step: &Square| Direction::forward(side).turn_to(from.toward(*step));
    (reached & steps).iter().min_by_key(turn)
}

/// A unit with enemies beside it, and none before it, turns to the first of them.
fn facing(board: &Board, square: Square, piece: Piece) -> Direction {
    let enemies = square.neighbours() & board.held_by(piece.side.other());
    let mut ways = enemies.iter().map(|it| square.toward(it));
    if ways.clone().any(|way| piece.facing.is_near(way)) {
        piece.facing
    } else {
        ways.next().unwrap_or(Direction::forward(piece.side))
    }
}

/// They come up in the side's last row, from its middle outward.
fn bring_up_reserves(board: &mut Board, side: Side) {
    while let Some(&piece) = board.reserves[side as usize].last()
        && let Some(square) = (board.empty() & Squares::rear(side, 1))
            .iter()
            .min_by_key(|it| it.file().abs_diff(FILES / 2))
    {
        board.reserves[side as usize].pop();
        board.enter(square, piece);
        board.moved = board.moved.with(square);
    }
}
