//! The field as a diagram, which each channel draws in its own way.

use super::battlefield::OWN_ROWS;
use super::board::Piece;
use super::sequence::Battle;
use super::square::{FILES, ROWS, Square, Squares};
use super::tactic::{Tactic, Wing};
use crate::engine::drawing::diagram::{Counter, Diagram, Obstacle, Party, Shape};
use crate::games::hre::war::Side;
use crate::games::hre::{Arm, Owner, Scenario, board};

/// For those who are no power.
const INK: &str = "#4a3a26";

/// What is the same in every picture of one battle.
pub struct Artist<'a> {
    pub scenario: &'a Scenario,
    pub owners: [Owner; 2],
    /// The sides that are shown. One that is planning sees only its own.
    pub shown: &'a [Side],
    pub opening: &'a Battle,
}

impl Artist<'_> {
    /// The sides as they are drawn up, with an arrow for each wing that is to go forward.
    pub fn opening(&self, caption: String) -> Diagram {
        let mut diagram = self.draw(self.opening, Squares::NONE, caption);
        for &side in self.shown {
            let party = match side {
                Side::Attacker => &mut diagram.bottom,
                Side::Defender => &mut diagram.top,
            };
            party.arrows = Vec::from_iter(Wing::ALL.iter().filter_map(|&it| self.arrow(side, it)));
        }
        diagram
    }

    pub fn draw(&self, battle: &Battle, fallen: Squares, caption: String) -> Diagram {
        let names = |squares: Squares| squares.iter().map(|it| it.to_string()).collect();
        let ground = battle.board.ground;
        let [bottom, top] = Side::BOTH.map(|side| self.party(battle, side));
        Diagram {
            caption,
            files: FILES,
            rows: ROWS,
            forests: names(ground.forests),
            obstacle: ground.obstacle.map(|kind| Obstacle {
                kind,
                above_row: ROWS - OWN_ROWS,
            }),
            bottom,
            top,
            fallen: names(fallen & battle.board.empty()),
            key: self.key(),
        }
    }

    fn party(&self, battle: &Battle, side: Side) -> Party {
        let owner = self.owners[side as usize];
        let pieces = battle.board.pieces(battle.board.held_by(side));
        let counters = pieces.map(|(square, piece)| counter(battle, square, piece));
        Party {
            name: self.scenario.subject(owner).to_string(),
            colour: match owner {
                Owner::Power(power) => board::colour(power),
                Owner::Minor(_) | Owner::Marauders => INK,
            }
            .to_owned(),
            counters: counters.filter(|_| self.shown.contains(&side)).collect(),
            arrows: Vec::new(),
        }
    }

    fn arrow(&self, side: Side, wing: Wing) -> Option<[String; 3]> {
        let board = &self.opening.board;
        let held = board
            .held_by(side)
            .iter()
            .filter(|&it| Wing::of(it) == wing);
        let files = Vec::from_iter(held.map(Square::file));
        let file = (files.iter().min()? + files.iter().max()?) / 2;
        let outside = if wing == Wing::Left { 0 } else { FILES - 1 };
        let (to, depths) = match board.tactics[side as usize].of(wing) {
            _ if board.ground.open_to(side) != Squares::ALL => return None,
            Tactic::Hold => return None,
            Tactic::Advance => (file, [2, 2]),
            Tactic::Flank => (outside, [2, 4]),
        };
        let way = [(file, OWN_ROWS - 1), (to, depths[0]), (to, depths[1])];
        Some(way.map(|(file, depth)| Square::of(side, file, depth).to_string()))
    }

    fn key(&self) -> String {
        let forces = (self.shown.iter()).map(|&side| &self.opening.forces[side as usize]);
        let fighters = forces.flat_map(|force| &force.fighters);
        let has = |arm: Arm| fighters.clone().any(|it| it.arm == arm);
        let letters = Arm::ALL.into_iter().filter(|&arm| has(arm));
        let letters = letters.map(|arm| format!("{} {}", letter(arm), arm.noun(1)));
        let marks = [
            (has(Arm::LightArtillery), "+ with light artillery"),
            (fighters.clone().any(|it| it.strength > 1), "2 its strength"),
        ];
        let marks = marks.into_iter().filter(|it| it.0);
        Vec::from_iter(letters.chain(marks.map(|it| it.1.to_owned()))).join(", ")
    }
}

fn counter(battle: &Battle, square: Square, piece: Piece) -> Counter {
    let mut label = letter(piece.arm).to_string();
    match battle.forces[piece.side as usize].fighters[piece.fighter].strength {
        1 => {}
        strength => label += &strength.to_string(),
    }
    label.extend(piece.gun.map(|_| '+'));
    Counter {
        at: square.to_string(),
        shape: match piece.arm {
            arm if arm.is_cavalry() => Shape::Horse,
            arm if arm.is_infantry() => Shape::Foot,
            _ => Shape::Gun,
        },
        label,
    }
}

pub fn letter(arm: Arm) -> char {
    match arm {
        Arm::Gendarme => 'G',
        Arm::EliteCavalry => 'C',
        Arm::LightCavalry => 'L',
        Arm::Reiter => 'R',
        Arm::EliteInfantry => 'E',
        Arm::Infantry => 'I',
        Arm::HeavyArtillery => 'H',
        Arm::LightArtillery => 'A',
        Arm::Fleet => 'F',
    }
}
