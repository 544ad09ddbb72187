//! The three conditions of `docs/balance.md`, on a `sample` of battles from games between bots.

mod sample;

use super::{Formation, Prospect};
use crate::engine::Options;
use crate::games::hre::war::battle::trial_dice;

/// Of each battle, for each pair of formations.
const TRIALS: u32 = 4;

/// The attacker's wins in percent, by its formation and then the defender's.
type Table = [[f64; Formation::ALL.len()]; Formation::ALL.len()];

fn mean(figures: impl Iterator<Item = u32>) -> f64 {
    let figures = Vec::from_iter(figures);
    f64::from(figures.iter().sum::<u32>()) / figures.len() as f64
}

fn table<'a>(battles: impl Iterator<Item = &'a Prospect> + Clone) -> Table {
    let mut chance = trial_dice();
    Formation::ALL.map(|attack| {
        Formation::ALL.map(|defence| {
            let each = battles.clone();
            mean(each.map(|it| it.odds([&[attack], &[defence]], TRIALS, &mut chance)))
        })
    })
}

/// For each formation of the enemy's, the best answer and what it gains over the worst.
fn answers(wins: impl Fn(usize, usize) -> f64) -> [(Formation, f64); Formation::ALL.len()] {
    Formation::ALL.map(|known| {
        let wins = |ours: Formation| wins(ours as usize, known as usize);
        let mut ranked = Formation::ALL;
        ranked.sort_by(|&one, &other| wins(one).total_cmp(&wins(other)));
        let [worst, .., best] = ranked;
        (best, wins(best) - wins(worst))
    })
}

#[test]
fn a_plan_matters_but_armies_matter_more_and_no_formation_is_always_best() {
    let scenario = sample::scenario(&Options::new());
    let battles = sample::read(&scenario);
    assert_eq!(battles.len(), sample::BATTLES);
    let ordinary = battles.iter();
    let ordinary = mean(ordinary.map(|(it, field)| field.odds(&scenario.war, &it.forces)));
    let table = table(battles.iter().map(|(it, _)| it));
    println!("ordinary battles: {ordinary:.1}");
    for (formation, row) in Formation::ALL.iter().zip(table) {
        println!("{:14} {row:.1?}", formation.name());
    }
    let attacking = answers(|ours, theirs| table[ours][theirs]);
    let defending = answers(|ours, theirs| 100.0 - table[theirs][ours]);
    println!("the attacker's answers: {attacking:.1?}\nthe defender's: {defending:.1?}");

    let default = Formation::DEFAULT as usize;
    assert!((table[default][default] - ordinary).abs() <= 10.0);
    for answers in [attacking, defending] {
        assert!(answers.iter().all(|it| (10.0..=25.0).contains(&it.1)));
        for formation in Formation::ALL {
            let mut others = Formation::ALL.into_iter().filter(|&it| it != formation);
            assert!(others.any(|known| answers[known as usize].0 != formation));
        }
    }
}
