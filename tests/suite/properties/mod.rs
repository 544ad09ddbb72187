//! What must be true of every game in the registry, shown on seeded random play.
//!
//! The properties use only the engine's type-erased API, and each is a test on each of the
//! [`setups`]. A new game adds its set-ups, and a list of its [`Secrets`](secrets::Secrets).

mod bots;
mod boxed;
mod garbage;
mod haggling;
mod history;
mod hre;
mod prompts;
mod refusals;
mod replay;
mod sandbox;
mod secrets;
pub mod setups;
mod sight;
mod standing;
pub mod table;
mod take_back;
mod westphalia;

use std::collections::BTreeMap;

pub use setups::Setup;
use table::Table;

/// A property that has not met its cases in so many games never will.
const MOST_GAMES: u64 = 500;

/// How often a property met each of its cases, so that it cannot pass by meeting none.
#[derive(Debug, Default)]
struct Met(BTreeMap<&'static str, u32>);

impl Met {
    fn note(&mut self, case: &'static str) {
        *self.0.entry(case).or_default() += 1;
    }

    fn count(&self, case: &str) -> u32 {
        self.0.get(case).copied().unwrap_or(0)
    }
}

impl Setup {
    /// Gives `property` so many new games, and more until it has met each case as often as is
    /// `wanted`. `PROPERTY_GAMES=100` asks for more.
    fn play(&self, games: u64, wanted: &[(u32, &str)], mut property: impl FnMut(Table, &mut Met)) {
        let more = std::env::var("PROPERTY_GAMES").map_or(0, |games| games.parse().unwrap());
        let games = (games * self.times).max(more);
        let (rules, mut met) = (self.rules(), Met::default());
        for seed in 1..=games.max(MOST_GAMES) {
            // It is shown with a failure.
            println!("seed {seed}");
            property(Table::new(&rules, seed), &mut met);
            if seed >= games && wanted.iter().all(|&(times, case)| met.count(case) >= times) {
                return;
            }
        }
        panic!("it should meet {wanted:?}, but {met:?}");
    }
}
