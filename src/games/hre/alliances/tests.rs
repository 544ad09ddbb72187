//! What case files cannot show: menus, previews, and seats of several powers.

use std::sync::Arc;

use super::{Good, Term, draft, electors};
use crate::engine::bot::Style;
use crate::engine::simulate::StandingOrders;
use crate::engine::{FileText, Kind, Options, Secret, Viewer};
use crate::games::hre::Power::{Austria, Bavaria, Palatine, Spain};
use crate::games::hre::{Alliance, HolyRomanEmpire, Scenario, Situation, State, View};

fn options(players: u32) -> Options {
    [
        ("players".into(), players.into()),
        ("turns".into(), 3.into()),
    ]
    .into()
}

fn scenario(players: u32) -> Scenario {
    let text = FileText::decode(Scenario::STANDARD.as_bytes()).unwrap();
    Scenario::load(&text, &options(players)).unwrap()
}

fn league() -> Term {
    Term::Alliance(Alliance::CatholicLeague, vec![Spain, Bavaria])
}

#[test]
fn one_players_powers_pass_no_cards_and_crowns_only_downwards_unless_two_play() {
    for (players, allowed) in [(6, [true; 3]), (5, [true, false, false]), (2, [true; 3])] {
        let scenario = scenario(players);
        let now = Situation::new(&scenario, &scenario.opening);
        let gifts = [
            (Good::Crowns(1), Spain, Bavaria),
            (Good::Crowns(1), Bavaria, Spain),
            (Good::Card(scenario.landmarks.milan), Spain, Bavaria),
        ];
        let found = gifts.map(|(good, from, to)| {
            let terms = [league(), Term::Transfer { good, from, to }];
            draft::after(now, &terms).is_ok()
        });
        assert_eq!(found, allowed, "{players} players");
    }
}

#[test]
fn a_preview_names_what_each_party_gains_and_loses() {
    let scenario = Arc::new(scenario(6));
    let now = Situation::new(&scenario, &scenario.opening);
    let (good, from, to) = (Good::Card(scenario.landmarks.milan), Spain, Bavaria);
    let terms = [league(), Term::Transfer { good, from, to }];
    let after = draft::after(now, &terms).unwrap();
    let view = View::new(&scenario, &State::new(&scenario), Viewer::Public);
    let deal = super::preview::deal(&view, scenario.seating.seats(after.parties), &terms, &after);
    let [spain, bavaria] = &deal.effects[..] else {
        panic!("{deal:?}");
    };
    assert_eq!(spain.loses, ["Milan"]);
    assert_eq!(bavaria.gains, ["an alliance with Spain", "Milan"]);
    assert_eq!(
        spain.outlook,
        "The Spanish score falls from 28 to 26. It would be heading for about 30 points instead of 31. \
         Its chance of winning would fall from 36% to 30%."
    );
}

#[test]
fn the_emperors_allies_are_likely_to_vote_for_him() {
    let scenario = scenario(6);
    let now = Situation::new(&scenario, &scenario.opening);
    assert_eq!(
        [Austria, Palatine].map(|it| electors::likely_vote(now)[it]),
        [3, 2]
    );
    let entente = Term::Alliance(Alliance::GermanEntente, vec![Austria, Palatine]);
    let after = draft::after(now, &[entente]).unwrap();
    assert_eq!(electors::likely_vote(after.situation())[Austria], 5);
}

#[test]
fn whatever_the_menus_offer_is_accepted_at_every_size_of_table() {
    let mut deals = 0;
    for (players, seed) in (2..=6).flat_map(|players| (0..3).map(move |seed| (players, seed))) {
        let rules = Kind::of::<HolyRomanEmpire>().standard(&options(players));
        let seed = Secret(seed.to_string()).seed([]);
        let tally = (rules.unwrap()).simulate(seed, &[Style::Random], StandingOrders::Unused);
        deals += tally.unwrap().events.get("deals").copied().unwrap_or(0);
    }
    assert!(deals >= 5, "{deals} deals");
}
