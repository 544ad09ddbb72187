//! Rounds, moves, losses and the end (rules 13.5, 13.6, 13.8 and 13.9).

use super::*;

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
