//! Corrections to a game's rules, which reach games in play and leave their past as it was judged.
//!
//! A game begins under one version of its rules, and takes later ones by an entry in its journal.
//! A rule that changes what an accepted order does asks whether its correction is in force.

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
    pub(super) lacking: &'static [(u32, Correction)],
}

impl InForce {
    pub fn has(self, correction: Correction) -> bool {
        (self.lacking.iter()).all(|(_, lacked)| lacked.name != correction.name)
    }
}
