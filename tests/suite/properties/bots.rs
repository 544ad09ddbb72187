//! Bots are never refused, break no invariant and bring a game to its end.

use chancery::engine::bot::Style::{Random, Sensible};
use chancery::engine::simulate::StandingOrders;

use super::for_every_game;

#[test]
fn bots_of_any_mixture_finish_their_games() {
    for_every_game(1, |table, _| {
        for styles in [
            &[Random][..],
            &[Sensible],
            &[Sensible, Random],
            &[Random, Sensible],
        ] {
            if let Err(failure) = table
                .ruleset
                .simulate(table.seed, styles, StandingOrders::Used)
            {
                panic!("{styles:?}: {failure}");
            }
        }
    });
}
