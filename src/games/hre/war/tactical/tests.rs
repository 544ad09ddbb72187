//! The rules of the field, on a board that is set out by hand.

use super::account::{Account, Turning};
use super::battlefield::Battlefield;
use super::fire::Advantage;
use super::square::{Square, Squares};
use super::{Battle, BattlePlan, Formation, Phase, Prospect, Tactic, trial_dice};
use crate::engine::drawing::diagram::ObstacleKind;
use crate::engine::{FileText, Options, Words};
use crate::games::hre::Arm::{self, *};
use crate::games::hre::Scenario;
use crate::games::hre::war::Side::{self, Attacker, Defender};
use crate::games::hre::war::battle::Fighter;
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

#[test]
fn the_phasing_side_moves_and_then_only_the_other_sides_cavalry() {
    let mut battle = clear(&[(Infantry, "e2")], &[(Reiter, "e6"), (Infantry, "f6")]);
    phase(&mut battle, Attacker, MISS);
    assert_eq!(held(&battle, Attacker), "e3");
    // From e6 it could not have reached a unit in e2.
    assert_eq!(held(&battle, Defender), "e4 f6");
}

#[test]
fn the_phasing_side_fires_first_and_the_defenders_phase_changes_the_roles() {
    let mut battle = clear(&[(Gendarme, "e4")], &[(Infantry, "e5")]);
    assert_eq!(
        shots(&phase(&mut battle, Attacker, MISS)),
        ["e4>e5 4", "e5>e4 2"]
    );
    assert_eq!(
        shots(&phase(&mut battle, Defender, MISS)),
        ["e5>e4 2", "e4>e5 4"]
    );
}

#[test]
fn the_losses_of_a_phase_fall_together() {
    let mut battle = clear(&[(Infantry, "e4")], &[(Infantry, "e5")]);
    phase(&mut battle, Attacker, HIT);
    assert_eq!(Side::BOTH.map(|side| battle.lost(side)), [1, 1]);
}

#[test]
fn units_do_not_combine_fire_and_a_second_hit_on_a_fallen_unit_is_wasted() {
    let attackers = [(Infantry, "d4"), (Infantry, "e4")];
    let mut battle = clear(&attackers, &[(Infantry, "e5"), (Infantry, "a7")]);
    let fired = phase(&mut battle, Attacker, HIT);
    assert_eq!(shots(&fired)[..2], ["d4>e5 2", "e4>e5 2"]);
    assert_eq!(battle.lost(Defender), 1);
}

#[test]
fn a_unit_shoots_at_the_enemy_before_it_or_else_the_weakest_in_reach() {
    let target = |defenders: &[(Arm, &str)]| {
        let mut battle = clear(&[(Infantry, "e4")], defenders);
        battle.forces[1].fighters[0].strength = 2;
        battle.before[1] += 1;
        phase(&mut battle, Attacker, MISS).shots[0].aim.target
    };
    assert_eq!(
        target(&[(EliteInfantry, "e5"), (Infantry, "f5")]),
        square("e5")
    );
    assert_eq!(
        target(&[(EliteInfantry, "d5"), (Infantry, "f5")]),
        square("f5")
    );
}

#[test]
fn heavy_artillery_never_moves_and_fires_along_its_file_in_its_own_phase() {
    let mut battle = clear(
        &[(HeavyArtillery, "e1")],
        &[(Infantry, "d6"), (Infantry, "e7")],
    );
    assert_eq!(shots(&phase(&mut battle, Attacker, MISS)), ["e1>e7 2"]);
    assert!(phase(&mut battle, Defender, MISS).shots.is_empty());
    assert_eq!(held(&battle, Attacker), "e1");
}

#[test]
fn heavy_artillery_is_2_or_plus_1_and_never_both() {
    let fired = |guns_support| {
        let mut battle = clear(
            &[(Infantry, "e4"), (HeavyArtillery, "e1")],
            &[(Infantry, "e5")],
        );
        battle.forces[0].guns_support = guns_support;
        shots(&phase(&mut battle, Attacker, MISS))
    };
    assert_eq!(fired(false), ["e4>e5 2", "e1>e5 2", "e5>e4 2"]);
    assert_eq!(fired(true), ["e4>e5 3", "e5>e4 2"]);
}

#[test]
fn light_artillery_adds_1_to_the_best_infantry_that_it_stands_with_and_outlives_it() {
    let attackers = [
        (Infantry, "a4"),
        (EliteInfantry, "e4"),
        (LightArtillery, ""),
    ];
    let mut battle = clear(&attackers, &[(Infantry, "a5"), (Infantry, "e5")]);
    assert_eq!(
        shots(&phase(&mut battle, Attacker, HIT))[..2],
        ["e4>e5 4", "a4>a5 2"]
    );
    assert_eq!(held(&battle, Attacker), "e4");
    assert_eq!(battle.board.at(square("e4")).unwrap().arm, LightArtillery);
}

#[test]
fn neither_friends_nor_enemies_share_a_box() {
    let arms = [Infantry, Reiter, Infantry, HeavyArtillery, Gendarme].repeat(5);
    let mut chance = trial_dice();
    for formation in Formation::ALL {
        let forces = [arms.clone(), arms.clone()].map(force);
        let plans = [&formation.into(), &BattlePlan::default()];
        let mut battle = Battle::new(Battlefield::default(), forces, plans);
        battle.fight(9, &mut || 1 + chance.below(6), |now, _| {
            for side in Side::BOTH {
                let standing = now.board.held_by(side).iter().count();
                let waiting = now.board.reserves[side as usize].len();
                let alive = now.forces[side as usize].strength();
                assert_eq!(standing + waiting, alive as usize);
            }
            assert!((now.board.held_by(Attacker) & now.board.held_by(Defender)).is_empty());
        });
        assert!(battle.lost(Attacker) > 0 && battle.lost(Defender) > 0);
    }
}

#[test]
fn units_that_do_not_fit_come_up_as_boxes_empty() {
    let forces = [vec![Infantry; 20], vec![Infantry; 5]].map(force);
    let mut battle = Battle::new(Battlefield::default(), forces, [&BattlePlan::default(); 2]);
    assert_eq!(battle.board.reserves[0].len(), 2);
    phase(&mut battle, Attacker, MISS);
    assert!(battle.board.reserves[0].is_empty());
    assert!(held(&battle, Attacker).starts_with("d1 e1 a2"));
}

#[test]
fn a_unit_crosses_a_wall_only_into_an_empty_box_and_a_forest_box_is_empty() {
    let ground = Battlefield {
        forests: Squares::one(square("a6")),
        ..behind(ObstacleKind::Wall)
    };
    let attackers = [(Infantry, "a5"), (Infantry, "e5")];
    let mut battle = set_out(ground, [&attackers, &[(Infantry, "e6"), (Infantry, "a7")]]);
    phase(&mut battle, Attacker, MISS);
    assert_eq!(held(&battle, Attacker), "e5 a6");
}

#[test]
fn the_defender_keeps_behind_its_wall() {
    let sides: [&[_]; 2] = [&[(HeavyArtillery, "a1")], &[(Gendarme, "e6")]];
    let mut battle = set_out(behind(ObstacleKind::Wall), sides);
    battle.fight(6, &mut || MISS, |now, _| {
        assert!((now.board.held_by(Defender) - Squares::rear(Defender, 2)).is_empty());
    });
}

#[test]
fn only_the_attacker_advances_into_a_box_that_its_enemy_has_left_and_at_once() {
    for (phasing, dice, attacker, defender) in [
        (Attacker, [HIT, MISS], "e5", ""),
        (Defender, [MISS, HIT], "e5", ""),
        (Defender, [HIT, MISS], "", "e5"),
    ] {
        let (mut battle, mut dice) = (
            clear(&[(Infantry, "e4")], &[(Infantry, "e5")]),
            dice.into_iter(),
        );
        battle.phase(LATE, phasing, &mut || dice.next().unwrap());
        assert_eq!(
            Side::BOTH.map(|side| held(&battle, side)),
            [attacker, defender]
        );
    }
}

#[test]
fn a_leader_adds_his_rating_and_a_6_always_misses() {
    let mut battle = clear(
        &[(Infantry, "a4"), (Gendarme, "e4")],
        &[(Infantry, "a5"), (Infantry, "e5")],
    );
    battle.forces[0].rating = 2;
    assert_eq!(
        shots(&phase(&mut battle, Attacker, MISS))[..2],
        ["e4>e5 5", "a4>a5 4"]
    );
}

#[test]
fn the_ground_hinders_the_attacker_as_in_the_campaign() {
    let forest = Battlefield {
        forests: Squares::one(square("e6")),
        obstacle: None,
    };
    // What a gendarme needs as it comes up, and in the phase after.
    for (ground, needs) in [
        (Battlefield::default(), [4, 4]),
        (behind(ObstacleKind::River), [3, 4]),
        (forest, [2, 3]),
        (behind(ObstacleKind::Slope), [2, 2]),
        (behind(ObstacleKind::Wall), [2, 2]),
    ] {
        let mut battle = set_out(ground, [&[(Gendarme, "e3")], &[(Infantry, "e6")]]);
        let [first, second] = Side::BOTH.map(|side| phase(&mut battle, side, MISS).shots);
        assert_eq!(
            [first[0].aim.needs, second[1].aim.needs],
            needs,
            "{ground:?}"
        );
        assert_eq!(first[1].aim.needs, 2);
    }
}

#[test]
fn the_province_and_the_border_decide_the_field() {
    let of = |province, field| Battlefield::new(province, field);
    let forest = Field {
        forest: true,
        ..Field::default()
    };
    assert_eq!(of("hesse", Field::default()), Battlefield::default());
    assert_eq!(of("hesse", forest).forests.iter().count(), 12);
    assert_ne!(of("hesse", forest), of("bohemia", forest));
    let river = of(
        "hesse",
        Field {
            crossing: true,
            ..forest
        },
    );
    assert_eq!(river.forests, of("hesse", forest).forests);
    assert_eq!(river.obstacle, Some(ObstacleKind::River));
}

#[test]
fn a_shot_from_the_flank_has_1_more_until_its_target_turns() {
    let mut battle = clear(&[(Infantry, "d5")], &[(Infantry, "e5")]);
    assert_eq!(
        shots(&phase(&mut battle, Attacker, MISS)),
        ["d5>e5 3", "e5>d5 2"]
    );
    assert_eq!(
        shots(&phase(&mut battle, Defender, MISS)),
        ["e5>d5 2", "d5>e5 2"]
    );
}

#[test]
fn holding_beats_advancing_which_beats_going_round_which_beats_holding() {
    use Tactic::{Advance, Flank, Hold};
    for (better, worse) in [(Hold, Advance), (Advance, Flank), (Flank, Hold)] {
        let mut battle = clear(&[(Infantry, "e4")], &[(Infantry, "e5")]);
        order(&mut battle, "e4", better);
        order(&mut battle, "e5", worse);
        assert_eq!(
            shots(&phase(&mut battle, Attacker, MISS)),
            ["e4>e5 3", "e5>e4 2"]
        );
    }
}

#[test]
fn a_unit_that_holds_stands_for_two_rounds_and_one_that_goes_round_finds_the_flank() {
    let mut battle = clear(&[(Reiter, "g2")], &[(Infantry, "e6")]);
    order(&mut battle, "g2", Tactic::Flank);
    order(&mut battle, "e6", Tactic::Hold);
    let account = Account::fight(battle, 2, &mut || MISS);
    assert_eq!(
        Side::BOTH.map(|side| held(account.end(), side)),
        ["f6", "e6"]
    );
}

#[test]
fn night_is_a_defeat_for_the_attacker() {
    let account = Account::fight(
        clear(&[(Infantry, "e2")], &[(Infantry, "e6")]),
        6,
        &mut || MISS,
    );
    assert_eq!(account.rounds.len(), 6);
    assert_eq!(
        (account.winner(), account.turning()),
        (Defender, Turning::Night)
    );
}

#[test]
fn an_army_breaks_after_a_round_by_its_own_stand() {
    let fought = |stand| {
        let mut battle = clear(
            &[(HeavyArtillery, "e1")],
            &[(HeavyArtillery, "a7"), (LightArtillery, "e7")],
        );
        battle.forces[1].stand = Some(stand);
        let account = Account::fight(battle, 6, &mut || HIT);
        (account.winner(), account.rounds.len(), account.turning())
    };
    assert_eq!(
        fought(50),
        (Attacker, 1, Turning::Advantage(Advantage::Range, 1))
    );
    assert_eq!(fought(51), (Defender, 6, Turning::Night));
}

#[test]
fn the_units_that_are_to_fall_first_stand_in_front() {
    let front = |arms: [Arm; 2]| {
        let forces = [arms.map(|arm| [arm; 9]).concat(), vec![Infantry]].map(force);
        let battle = Battle::new(Battlefield::default(), forces, [&BattlePlan::default(); 2]);
        battle.board.at(square("e2")).unwrap().arm
    };
    assert_eq!(front([Infantry, EliteInfantry]), Infantry);
    assert_eq!(front([EliteInfantry, Infantry]), EliteInfantry);
    assert_eq!(front([Reiter, Infantry]), Reiter);
}

#[test]
fn between_equal_armies_every_formation_has_a_better_answer_than_itself() {
    let army = force([[Infantry; 6].as_slice(), &[Reiter; 3]].concat());
    let prospect = Prospect {
        ground: Battlefield::default(),
        forces: [army.clone(), army],
        rounds: 6,
        formations: [&Formation::ALL; 2],
    };
    let odds = |attack, defence| prospect.odds([&[attack], &[defence]], 200, &mut trial_dice());
    for known in Formation::ALL {
        let alike = odds(known, known);
        assert!(
            Formation::ALL.iter().any(|&it| odds(it, known) > alike),
            "{known:?}"
        );
        assert!(
            Formation::ALL.iter().any(|&it| odds(known, it) < alike),
            "{known:?}"
        );
    }
}

#[test]
fn a_plan_is_read_as_it_is_written() {
    let scenario = scenario();
    let read = |text: &str| {
        let plan = BattlePlan::parse(&mut Words::new(text).unwrap(), &scenario);
        plan.map_or_else(|refusal| refusal.to_string(), |plan| plan.text())
    };
    assert_eq!(read("Refused Flank"), "fight refused-flank");
    assert_eq!(
        read("in tercio, center: advance, light cavalry at A2 and i2, reiters b1"),
        "fight tercio centre advance light-cavalry a2 light-cavalry i2 reiter b1"
    );
    for (text, refusal) in [
        ("tercoi", "Did you mean"),
        ("left hold left flank", "The left has two orders"),
        ("infantry e2 reiter e2", "Two units cannot share e2"),
        ("infantry e2 j2", "Expected a box from a1 to i7"),
        ("infantry", "needs a box"),
    ] {
        assert!(read(text).contains(refusal), "{text}: {}", read(text));
    }
}
