//! A deal that has been proposed, and its code.

use std::fmt::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Term;
use crate::engine::Audience;
use crate::games::westphalia::{Power, Powers};

/// The most terms in one offer.
pub const MAX_TERMS: usize = 20;
/// The most offers that one power can have open.
pub const MAX_OPEN_OFFERS: usize = 10;
/// The most offers that one power can make in a phase.
pub const MAX_OFFERS: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub code: Code,
    pub proposer: Power,
    pub parties: Powers,
    pub accepted: Powers,
    pub public: bool,
    pub open: bool,
    pub terms: Arc<[Term]>,
}

impl Offer {
    pub fn audience(&self) -> Audience {
        Self::audience_of(self.public, self.parties)
    }

    pub(super) fn audience_of(public: bool, parties: Powers) -> Audience {
        if public {
            Audience::Public
        } else {
            Audience::Only(parties.seats())
        }
    }

    /// Whether it waits for this power's answer.
    pub fn awaits(&self, power: Power) -> bool {
        self.open && self.parties.minus(self.accepted).contains(power)
    }
}

/// Written as a letter, a digit and two letters, so that it is never the start of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(u32);

impl Code {
    const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxyz";
    const DIGITS: &[u8] = b"23456789";
    const COUNT: u64 = 20 * 8 * 20 * 20;
    /// Has no factor in common with `COUNT`, so that multiplying by it merges no two codes.
    const STRIDE: u64 = 39_581;

    /// Made only of what everyone in the audience knows already, so that it tells them nothing.
    /// `earlier` counts the proposer's offers to that same audience in this round.
    pub fn new(round: u32, proposer: Power, audience: Audience, earlier: usize) -> Self {
        let audience = match audience {
            Audience::Public => 0,
            Audience::Only(seats) => u64::from(seats.0),
        };
        let sender = u64::from(round - 1) * 6 + proposer as u64;
        let serial = (sender * 64 + audience) * MAX_OFFERS as u64 + earlier as u64;
        Self(((serial + 1) * Self::STRIDE % Self::COUNT) as u32)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rest = self.0 as usize;
        for symbols in [Self::LETTERS, Self::DIGITS, Self::LETTERS, Self::LETTERS] {
            f.write_char(symbols[rest % symbols.len()].into())?;
            rest /= symbols.len();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::engine::Seats;
    use crate::games::westphalia::ROUNDS;

    #[test]
    fn no_two_offers_of_a_game_share_a_code() {
        let audiences = (1..64)
            .map(|seats| Audience::Only(Seats(seats)))
            .chain([Audience::Public]);
        let mut codes = HashSet::new();
        for audience in audiences {
            for (round, proposer) in
                (1..=ROUNDS).flat_map(|round| Power::ALL.map(|power| (round, power)))
            {
                for earlier in 0..MAX_OFFERS {
                    assert!(
                        codes.insert(Code::new(round, proposer, audience, earlier).to_string())
                    );
                }
            }
        }
    }
}
