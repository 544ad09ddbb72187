//! The name of an offer.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use super::MAX_OFFERS;
use crate::engine::{Audience, Seat};

/// Written as a letter, a digit and three letters, so that it is never the start of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(u32);

impl Code {
    /// No two offers share a code in a game of up to so many rounds and seats.
    pub const ROUNDS: u32 = 30;
    pub const SEATS: u8 = 7;

    const LETTERS: &[u8] = b"bcdfghjkmnpqrstvwxyz";
    const DIGITS: &[u8] = b"23456789";
    const COUNT: u64 = 20 * 8 * 20 * 20 * 20;
    /// Has no factor in common with `COUNT`, so that multiplying by it merges no two codes.
    const STRIDE: u64 = 791_083;

    /// Made only of what everyone in the audience knows already, so that it tells them nothing.
    /// `earlier` counts the proposer's offers to that same audience in this round.
    pub(super) fn new(round: u32, proposer: Seat, audience: Audience, earlier: usize) -> Self {
        let audience = match audience {
            Audience::Public => 0,
            Audience::Only(seats) => u64::from(seats.0),
        };
        let round = u64::from(round % Self::ROUNDS);
        let sender = round * u64::from(Self::SEATS) + u64::from(proposer.0);
        let serial = ((sender << Self::SEATS) + audience) * MAX_OFFERS as u64 + earlier as u64;
        Self(((serial + 1) * Self::STRIDE % Self::COUNT) as u32)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (letter, digit) = (Self::LETTERS, Self::DIGITS);
        let mut rest = self.0 as usize;
        for symbols in [letter, digit, letter, letter, letter] {
            f.write_char(symbols[rest % symbols.len()].into())?;
            rest /= symbols.len();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Seats;

    #[test]
    fn no_two_offers_of_a_game_share_a_code() {
        let private = (1..1 << Code::SEATS).map(|seats| Audience::Only(Seats(seats)));
        let mut used = vec![false; Code::COUNT as usize];
        for audience in private.chain([Audience::Public]) {
            for round in 1..=Code::ROUNDS {
                for proposer in (0..Code::SEATS).map(Seat) {
                    for earlier in 0..MAX_OFFERS {
                        let Code(code) = Code::new(round, proposer, audience, earlier);
                        assert!(!std::mem::replace(&mut used[code as usize], true));
                    }
                }
            }
        }
    }

    #[test]
    fn every_code_has_its_own_spelling() {
        let ends = [0, Code::COUNT as u32 - 1].map(|code| Code(code).to_string());
        assert_eq!(ends, ["b2bbb", "z9zzz"]);
    }
}
