//! Plans, and how they are drawn up (rules 13.2 to 13.4).

use super::*;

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
fn between_equal_armies_no_formation_is_the_best_answer_to_all() {
    let army = force([[Infantry; 6].as_slice(), &[Reiter; 3]].concat());
    let prospect = Prospect {
        ground: Battlefield::default(),
        forces: [army.clone(), army],
        rounds: 6,
        formations: [&Formation::ALL; 2],
    };
    let odds = |attack, defence| prospect.odds([&[attack], &[defence]], 200, &mut trial_dice());
    let attacks =
        Formation::ALL.map(|known| Formation::ALL.into_iter().max_by_key(|&it| odds(it, known)));
    let defences =
        Formation::ALL.map(|known| Formation::ALL.into_iter().min_by_key(|&it| odds(known, it)));
    for best in [attacks, defences] {
        assert!(best.iter().any(|it| *it != best[0]), "{best:?}");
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
    assert_eq!(
        read("the Swedish order, left holds, centre go round the flank"),
        "fight swedish left hold centre flank"
    );
    for (text, refusal) in [
        ("tercoi", "Did you mean"),
        ("left hold left flank", "The left has two orders"),
        ("infantry e2 reiter e2", "Two units cannot share e2"),
        ("infantry e2 j2", "Expected a box from a1 to i7"),
        ("infantry", "needs a box"),
        ("infantry c2 - G2", "Name each box"),
    ] {
        assert!(read(text).contains(refusal), "{text}: {}", read(text));
    }
}
