//! Fire (rule 13.7).

use super::*;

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
