//! Corrections to a game's rules, which reach games in play and leave their past as it was judged.
//!
//! A game begins under one version of its rules, and takes later ones by an entry in its journal.
//! A rule that changes what an accepted order does asks whether its correction is in force.

use super::About;

#[derive(Clone, Copy, Debug)]
pub struct Correction {
    pub name: &'static str,
    /// What players are told.
    pub sentence: &'static str,
}

impl Correction {
    /// For every game, since all read order text alike.
    pub const SIGNS: Self = Self {
        name: "signs",
        sentence: "A sign counts even with a space before its number, and an order whose signs \
                   leave its meaning in doubt, such as “-= 2” or a question mark, is refused.",
    };

    /// For every game with a map.
    pub const PLACE_NAMES: Self = Self {
        name: "place-names",
        sentence: "Places answer to their German and English names, and an unknown name such as \
                   “Upper Saxony” is refused, and not read as two places.",
    };
}

/// The corrections that an order is judged with. The default has them all.
#[derive(Clone, Copy, Debug, Default)]
pub struct InForce {
    lacking: &'static [(u32, Correction)],
}

impl InForce {
    pub fn has(self, correction: Correction) -> bool {
        (self.lacking.iter()).all(|(_, lacked)| lacked.name != correction.name)
    }
}

impl About {
    /// The version of the rules that a new game has.
    pub fn version(&self) -> u32 {
        self.corrections.last().map_or(1, |(version, _)| *version)
    }

    pub fn in_force(&self, version: u32) -> InForce {
        let taken = (self.corrections).partition_point(|(since, _)| *since <= version);
        InForce {
            lacking: &self.corrections[taken..],
        }
    }

    /// The corrections that lead from one version to a later one.
    pub fn corrections_between(&self, from: u32, to: u32) -> impl Iterator<Item = Correction> {
        let lacking = self.in_force(from).lacking.iter();
        (lacking.take_while(move |(since, _)| *since <= to)).map(|(_, correction)| *correction)
    }
}
