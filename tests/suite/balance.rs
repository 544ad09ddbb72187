//! Westphalia's sensible bots keep their edge. `docs/balance.md` has the large samples.

use chancery::engine::bot::Style::{self, Aloof, Random, Sensible};
use chancery::engine::simulate::{StandingOrders, Tally};
use chancery::engine::{Options, Secret};
use chancery::games;

fn play(seed: &str, bots: &[Style], standing: StandingOrders) -> Tally {
    let rules = games::find("westphalia").unwrap().standard(&Options::new());
    let seed = Secret(seed.to_owned()).seed([]);
    rules.unwrap().simulate(seed, bots, standing).unwrap()
}

/// Its wins in 72 games among random bots, twelve in each seat.
fn wins_of(style: Style) -> usize {
    let wins = |game: &usize| {
        let (mut bots, seat) = ([Random; 6], game % 6);
        bots[seat] = style;
        let tally = play(&format!("edge/{game}"), &bots, StandingOrders::Unused);
        tally.winners.iter().any(|winner| winner.index() == seat)
    };
    (0..72).filter(wins).count()
}

#[test]
fn a_sensible_bot_beats_a_random_one_in_its_seat() {
    let (sensible, random) = (wins_of(Sensible), wins_of(Random));
    assert!(sensible >= random + 16, "{sensible} wins against {random}");
}

#[test]
fn sensible_bots_strike_deals_and_an_aloof_one_never_does() {
    let deals = |bots| {
        let events = play("deals", bots, StandingOrders::Unused).events;
        events.get("deals").copied().unwrap_or(0)
    };
    assert!(deals(&[Sensible]) >= 10);
    assert_eq!(deals(&[Sensible, Aloof, Aloof, Aloof, Aloof, Aloof]), 0);
}
