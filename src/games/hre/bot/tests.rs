//! The bot in whole games.

use crate::engine::bot::Style::{Random, Sensible};
use crate::engine::simulate::StandingOrders::{Unused, Used};
use crate::engine::{Author, Entry, Kind, Options, Secret};
use crate::games::hre::HolyRomanEmpire;

#[test]
fn it_is_never_refused_and_comes_to_rest_with_any_number_of_players() {
    for players in 2..=6 {
        let options = Options::from([
            ("players".into(), players.into()),
            ("turns".into(), 5.into()),
        ]);
        let rules = Kind::of::<HolyRomanEmpire>().standard(&options).unwrap();
        let tables = [
            (&[Sensible][..], Used),
            (&[Sensible], Unused),
            (&[Sensible, Random], Used),
        ];
        for (bots, standing) in tables {
            let seed = Secret(format!("bot/{players}")).seed([]);
            if let Err(failure) = rules.simulate(seed, bots, standing) {
                panic!("{players} players, {bots:?}: {failure}");
            }
        }
    }
}

#[test]
fn its_plans_keep_a_game_within_twelve_waits_a_turn() {
    let options = Options::from([("turns".into(), 5.into())]);
    let rules = Kind::of::<HolyRomanEmpire>().standard(&options).unwrap();
    let waits = |standing| {
        rules
            .simulate(Secret("waits".into()).seed([]), &[Sensible], standing)
            .unwrap()
            .waits
    };
    assert!(waits(Used) <= 60 && waits(Unused) > 60);
}

/// The orders of six bots in a game of so many turns, each after its seat's id.
fn orders(turns: u32) -> Vec<String> {
    let options = Options::from([("turns".into(), turns.into())]);
    let rules = Kind::of::<HolyRomanEmpire>().standard(&options).unwrap();
    let seed = Secret("orders".into()).seed([]);
    let ((mut game, _), mut chance) = (rules.start(seed), seed.stream("bots"));
    let mut lines = Vec::new();
    while game.progress().winners.is_none() {
        for info in rules.seats() {
            if let Some(text) = game.view(Some(info.seat)).advice(&mut chance) {
                lines.extend(text.lines().map(|line| format!("{} {line}", info.id)));
                let (seat, by) = (info.seat, Author::Bot);
                game.apply(&Entry::Orders { seat, by, text }).unwrap();
            }
        }
    }
    lines
}

#[test]
fn it_hires_bids_allies_and_ships_the_swedes_across_the_baltic() {
    let orders = orders(6);
    let gives = |opening: &str, word: &str| {
        orders
            .iter()
            .any(|it| it.starts_with(opening) && it.contains(word))
    };
    assert!(gives("austria upgrade", "") && gives("france hire", "") && gives("bavaria bid", ""));
    assert!(gives("austria offer", "catholic-league") && gives("spain accept", ""));
    assert!(gives("sweden sail 1 from stockholm", "gustavus"));
}
