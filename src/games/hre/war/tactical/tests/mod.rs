//! The rules of the field, on a board that is set out by hand.

mod fire;
mod plans;
mod sequence;

use super::account::{Account, Turning};
use super::battlefield::Battlefield;
use super::fire::Advantage;
use super::square::{Square, Squares};
use super::{Battle, BattlePlan, Formation, Phase, Prospect, Tactic};
use crate::engine::drawing::diagram::ObstacleKind;
use crate::engine::{FileText, Options, Words};
use crate::games::hre::Arm::{self, *};
use crate::games::hre::Scenario;
use crate::games::hre::war::Side::{self, Attacker, Defender};
use crate::games::hre::war::battle::{Fighter, trial_dice};
use crate::games::hre::war::tactical::tactic::Tactics;
use crate::games::hre::war::{Field, Force};

const HIT: u32 = 1;
const MISS: u32 = 6;
/// By then even those who hold are moving.
const LATE: u32 = 3;

fn scenario() -> Scenario {
    let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    Scenario::load(&text, &Options::new()).unwrap()
}

fn square(name: &str) -> Square {
    Square::named(name).unwrap()
}

/// In the order of their losses.
fn force(arms: impl IntoIterator<Item = Arm>) -> Force {
    let values = scenario().arms;
    let fighter = |arm| Fighter {
        arm,
        value: values[arm].value,
        strength: 1,
        unit: None,
    };
    Force {
        fighters: arms.into_iter().map(fighter).collect(),
        stand: Some(50),
        ..Force::default()
    }
}

/// Units anywhere on the field, all advancing. Those with no square are light artillery.
fn set_out(ground: Battlefield, sides: [&[(Arm, &str)]; 2]) -> Battle {
    let plans = sides.map(|units| {
        let placed = units
            .iter()
            .filter_map(|&(arm, at)| Some((arm, Square::named(at)?)));
        BattlePlan {
            placed: placed.collect(),
            tactics: Tactics([Tactic::Advance; 3]),
            ..BattlePlan::default()
        }
    });
    let forces = sides.map(|units| force(units.iter().map(|it| it.0)));
    Battle::new(ground, forces, plans.each_ref())
}

fn clear(attackers: &[(Arm, &str)], defenders: &[(Arm, &str)]) -> Battle {
    set_out(Battlefield::default(), [attackers, defenders])
}

fn behind(obstacle: ObstacleKind) -> Battlefield {
    Battlefield {
        obstacle: Some(obstacle),
        ..Battlefield::default()
    }
}

fn order(battle: &mut Battle, at: &str, tactic: Tactic) {
    let mut piece = battle.board.take(square(at)).unwrap();
    piece.tactic = tactic;
    battle.board.put(square(at), piece);
}

/// Every die shows `die`.
fn phase(battle: &mut Battle, phasing: Side, die: u32) -> Phase {
    battle.phase(LATE, phasing, &mut || die)
}

fn held(battle: &Battle, side: Side) -> String {
    let squares = battle.board.held_by(side).iter().map(|it| it.to_string());
    Vec::from_iter(squares).join(" ")
}

/// Such as "e4>e5 2", for a shot that needs 2.
fn shots(phase: &Phase) -> Vec<String> {
    let aims = phase.shots.iter().map(|shot| shot.aim);
    Vec::from_iter(aims.map(|it| format!("{}>{} {}", it.from, it.target, it.needs)))
}
