//! The three conditions of `docs/balance.md`, on battles taken from games between sensible bots.

use super::{Formation, Prospect};
use crate::engine::{Author, Chance, Entry, Game, Kind, Options, Secret};
use crate::games::hre::war::{Field, Question};
use crate::games::hre::{HolyRomanEmpire, Scenario, Situation, State};

const BATTLES: usize = 2000;
/// Of each battle, for each pair of formations.
const TRIALS: u32 = 10;

/// The attacker's wins in percent, by its formation and then the defender's.
type Table = [[f64; Formation::ALL.len()]; Formation::ALL.len()];

/// The battle that the game waits to have planned, and the same as 6.6 would fight it.
fn waiting(scenario: &Scenario, game: &dyn Game) -> Option<(Prospect, Field)> {
    let awaited = game.view(None).awaited();
    awaited.first().filter(|it| it.what == "to plan a battle")?;
    let mut snapshot: serde_json::Value = serde_json::from_str(&game.snapshot()).unwrap();
    let state: State = serde_json::from_value(snapshot["state"].take()).unwrap();
    let now = Situation::new(scenario, &state.realm);
    let Question::Plan(engagement) = now.realm.campaign.question else {
        return None;
    };
    let preferences = |power| Some(&state.secrets[power].preferences);
    Some((engagement.prospect(now, preferences), engagement.field(now)))
}

/// The first that are fought, each with the attacker's chance in an ordinary battle.
fn battles() -> Vec<(Prospect, u32)> {
    let options = Options::from([("tactical-battles".into(), true.into())]);
    let kind = Kind::of::<HolyRomanEmpire>();
    let scenario = Scenario::load(&kind.standard_scenario(&options).unwrap(), &options).unwrap();
    let (rules, mut battles) = (kind.standard(&options).unwrap(), Vec::new());
    for number in 1.. {
        let seed = Secret(format!("battles/{number}")).seed([]);
        let ((mut game, _), mut chance) = (rules.start(seed), seed.stream("bots"));
        for seat in rules.seats().iter().map(|info| info.seat).cycle() {
            if battles.len() == BATTLES {
                println!("{BATTLES} battles from {number} games");
                return battles;
            } else if game.progress().winners.is_some() {
                break;
            }
            let Some(text) = game.view(Some(seat)).advice(&mut chance) else {
                continue;
            };
            let is_last = game.progress().awaiting.len() == 1 && text.contains("fight ");
            let battle = is_last.then(|| waiting(&scenario, &*game)).flatten();
            battles.extend(battle.map(|(prospect, field)| {
                let ordinary = field.odds(&scenario.war, &prospect.forces);
                (prospect, ordinary)
            }));
            let by = Author::Bot;
            game.apply(&Entry::Orders { seat, by, text }).unwrap();
        }
    }
    battles
}

fn mean(figures: impl Iterator<Item = u32>) -> f64 {
    let figures = Vec::from_iter(figures);
    f64::from(figures.iter().sum::<u32>()) / figures.len() as f64
}

fn table(battles: &[(Prospect, u32)], chance: &mut Chance) -> Table {
    Formation::ALL.map(|attack| {
        Formation::ALL.map(|defence| {
            let each = battles.iter();
            mean(each.map(|(it, _)| it.odds([&[attack], &[defence]], TRIALS, chance)))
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
#[ignore = "it plays hundreds of whole games"]
fn plans_matter_and_armies_matter_more() {
    let battles = battles();
    let table = table(
        &battles,
        &mut Secret("table".into()).seed([]).stream("dice"),
    );
    let ordinary = mean(battles.iter().map(|(_, odds)| *odds));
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
