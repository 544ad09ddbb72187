//! Setting out one side's units by its plan (rule 13.4).

use super::battlefield::OWN_ROWS;
use super::board::{Board, Piece};
use super::error::PlanError;
use super::plan::BattlePlan;
use super::square::{Direction, FILES, Squares};
use super::tactic::Tactic;
use crate::games::hre::Arm;
use crate::games::hre::war::{Force, Side};

/// In the order of their losses. Light artillery stands with the infantry, the best first.
pub fn pieces(force: &Force, side: Side) -> Vec<Piece> {
    let pieces = force
        .fighters
        .iter()
        .enumerate()
        .map(|(fighter, it)| Piece {
            side,
            arm: it.arm,
            fighter,
            gun: None,
            tactic: Tactic::default(),
            facing: Direction::forward(side),
        });
    let (guns, mut pieces): (Vec<_>, Vec<_>) = pieces.partition(|it| it.arm == Arm::LightArtillery);
    let mut guns = guns.into_iter();
    for arm in [Arm::EliteInfantry, Arm::Infantry] {
        for (foot, gun) in pieces.iter_mut().filter(|it| it.arm == arm).zip(&mut guns) {
            foot.gun = Some(gun.fighter);
        }
    }
    pieces.extend(guns);
    pieces
}

/// Whether this force could be drawn up by the plan.
pub fn check(plan: &BattlePlan, side: Side, force: &Force) -> Result<(), PlanError> {
    let pieces = pieces(force, side);
    plan.placed.iter().try_for_each(|&(arm, square)| {
        let have = pieces.iter().filter(|piece| piece.arm == arm).count();
        if !Squares::rear(side, OWN_ROWS).contains(square) {
            Err(PlanError::NotOwnRows(square, side))
        } else if plan.placed.iter().filter(|it| it.0 == arm).count() > have {
            Err(PlanError::TooMany(arm, have as u32))
        } else {
            Ok(())
        }
    })
}

/// The units that the plan places take their squares, and its formation sets out the rest.
pub fn deploy(board: &mut Board, side: Side, force: &Force, plan: &BattlePlan) {
    board.tactics[side as usize] = plan.tactics;
    let mut rest = pieces(force, side);
    for &(arm, square) in &plan.placed {
        if let Some(index) = rest.iter().position(|piece| piece.arm == arm) {
            board.enter(square, rest.remove(index));
        }
    }
    // Heavy artillery could not move up later.
    rest.sort_by_key(|piece| piece.arm != Arm::HeavyArtillery);
    let room = (board.empty() & Squares::rear(side, OWN_ROWS))
        .iter()
        .count();
    let waiting = rest.split_off(room.min(rest.len()));
    board.reserves[side as usize] = waiting.into_iter().rev().collect();

    // Those that are to fall first make the front, with the infantry in its best squares.
    let guns = rest.partition_point(|piece| piece.arm == Arm::HeavyArtillery);
    for row in rest[guns..].chunks_mut(FILES.into()) {
        row.sort_by_key(|piece| piece.arm.is_cavalry());
    }
    for piece in rest {
        let empty = board.empty() & Squares::rear(side, OWN_ROWS);
        if let Some(square) = plan.formation.best_square(side, piece.arm, empty) {
            board.enter(square, piece);
        }
    }
}
