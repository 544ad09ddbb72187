//! Bots are never refused, break no invariant and bring a game to its end.

use chancery::engine::bot::Style::{Random, Sensible};
use chancery::engine::simulate::StandingOrders;

use super::Setup;
use super::setups::on_every_setup;

on_every_setup!(bots_of_any_mixture_finish_their_games);
fn bots_of_any_mixture_finish_their_games(setup: &Setup) {
    setup.play(2, &[], |table, _| {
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
