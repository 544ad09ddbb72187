//! The bot in whole games.

use std::collections::BTreeSet;

use super::judgement::Bot;
use super::mercenaries;
use crate::engine::bot::Style::{Random, Sensible};
use crate::engine::simulate::StandingOrders::{Unused, Used};
use crate::engine::{Author, Entry, FileText, Game, Kind, Options, Position, Secret, Value};
use crate::games::hre::{HolyRomanEmpire, Power, Scenario, Secrets, Situation, Status, stage};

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
fn its_plans_keep_a_game_within_eight_waits_a_turn() {
    let options = Options::from([("turns".into(), 5.into())]);
    let rules = Kind::of::<HolyRomanEmpire>().standard(&options).unwrap();
    let waits = |standing| {
        let seed = Secret("waits".into()).seed([]);
        rules.simulate(seed, &[Sensible], standing).unwrap().waits
    };
    assert!(waits(Used) <= 40 && waits(Unused) > 60);
}

/// A game in which every seat but the `silent` ones is a bot. Those give defaults, and answer no offer.
struct Match {
    game: Box<dyn Game>,
    /// Every line that a bot gave, after its turn and its seat's id.
    lines: Vec<(usize, String)>,
    /// The position as each turn ended.
    turns: Vec<Position>,
}

fn play(seed: &str, turns: u32, silent: &[&str]) -> Match {
    let options = Options::from([("turns".into(), turns.into())]);
    let rules = Kind::of::<HolyRomanEmpire>().standard(&options).unwrap();
    let seed = Secret(seed.into()).seed([]);
    let mut chance = seed.stream("bots");
    let mut it = Match {
        game: rules.start(seed).0,
        lines: Vec::new(),
        turns: Vec::new(),
    };
    while it.game.progress().winners.is_none() {
        let (people, bots): (Vec<_>, Vec<_>) = rules
            .seats()
            .iter()
            .partition(|info| silent.contains(&&*info.id));
        let advised = bots
            .iter()
            .find_map(|info| Some((*info, it.game.view(Some(info.seat)).advice(&mut chance)?)));
        let (info, text) = advised.unwrap_or_else(|| {
            let awaited = people
                .iter()
                .find(|info| it.game.progress().awaiting.contains(info.seat))
                .unwrap();
            (
                awaited,
                it.game
                    .view(Some(awaited.seat))
                    .bare_prompts()
                    .remove(0)
                    .default,
            )
        });
        let turn = it.turns.len();
        it.lines.extend(
            text.lines()
                .map(|line| (turn, format!("{} {line}", info.id))),
        );
        let (seat, by) = (info.seat, Author::Bot);
        if !it
            .game
            .apply(&Entry::Orders { seat, by, text })
            .unwrap()
            .endings
            .is_empty()
        {
            it.turns.push(it.game.view(None).position());
        }
    }
    it
}

#[test]
fn it_guards_its_home_and_gives_every_kind_of_order_that_it_has_a_use_for() {
    let games = ["a", "b", "c", "d"].map(|seed| play(seed, 15, &[]));
    let lines = Vec::from_iter(
        games
            .iter()
            .flat_map(|game| &game.lines)
            .map(|(_, line)| line),
    );
    for words in [
        &["upgrade"][..],
        &["hire"],
        &["leader"],
        &["rebuild"],
        &["intercept"],
        &["bid"],
        &["offer alliance"],
        &["offer release"],
        &["accept"],
        &["leave"],
        &["call election"],
        &["call diet"],
        &["march", "forced"],
        &["storm"],
        &["siege"],
        &["mask"],
        &["loot"],
        &["withdraw"],
        &["sweden sail", "from stockholm", "gustavus"],
        &["sail", "attack"],
    ] {
        let gives = |line: &&String| words.iter().all(|word| line.contains(word));
        assert!(lines.iter().any(gives), "it never gives {words:?}");
    }
    let mut positions = games.iter().flat_map(|game| &game.turns);
    assert!(positions.all(|it| it["card.bavaria"] == "controlled bavaria".into()));
}

#[test]
fn it_makes_a_silent_player_two_offers_at_most_and_never_the_same_twice() {
    let lines = play("offers", 7, &["austria", "sweden"]).lines;
    let offers = Vec::from_iter(lines.iter().filter(|(_, line)| line.contains(" offer ")));
    let asks = |line: &str| line.contains("austria") || line.contains("sweden");
    assert!(offers.iter().any(|(_, line)| asks(line)), "{offers:?}");
    assert_eq!(BTreeSet::from_iter(&offers).len(), offers.len());
    for (turn, line) in &offers {
        let by_it = |other: &&&(usize, String)| other.0 == *turn && other.1[..4] == line[..4];
        assert!(offers.iter().filter(by_it).count() <= 2, "{line}");
    }
}

#[test]
fn its_ill_will_goes_to_the_leader() {
    let scenario = standard();
    for leader in [Power::Bavaria, Power::Sweden] {
        let mut realm = scenario.opening.clone();
        let free = realm.cards.select(|status| *status == Status::Independent);
        free.iter()
            .for_each(|card| realm.cards[card] = Status::Controlled(leader));
        let bot = Bot::new(Situation::new(&scenario, &realm), Power::France);
        let others = Power::EVERY.without(leader).without(Power::France).iter();
        assert!(bot.enmity(leader) > 10.0 * others.map(|it| bot.enmity(it)).sum::<f64>());
    }
}

fn standard() -> Scenario {
    let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    Scenario::load(&text, &Options::new()).unwrap()
}

#[test]
fn it_discharges_idle_units_that_it_cannot_afford_and_kills_a_leader_for_rich_lands() {
    let scenario = standard();
    let dismissals = |power, settings: &[(&str, Value)]| {
        let mut realm = scenario.opening.clone();
        for (key, value) in settings {
            stage::set(&scenario, &mut realm, key, value).unwrap();
        }
        mercenaries::dismissals(
            &Bot::new(Situation::new(&scenario, &realm), power),
            &Secrets::default(),
        )
    };
    assert_eq!(dismissals(Power::Palatine, &[]), [""; 0]);
    let idle = (
        "units.oldenburg",
        ["bavaria 6 infantry mercenary"].into_iter().collect(),
    );
    assert_eq!(
        dismissals(Power::Bavaria, &[idle]),
        ["discharge 6 infantry in oldenburg"]
    );
    let lands = ("card.venice", "ceded mansfeld".into());
    assert_eq!(
        dismissals(Power::Palatine, &[lands]),
        ["assassinate mansfeld"]
    );
}
