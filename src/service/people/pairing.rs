//! Who plays what, and with whom, in a league's next round. It is pure.

use crate::engine::Chance;
use crate::service::game::draw::draw;

/// A power again is worse than any number of old opponents, and a block is worse than either.
const POWER_AGAIN: u32 = 1_000;
const BLOCKED: u32 = 100_000;

/// The rounds so far. Members are known by their places on the roster.
pub struct Season {
    /// For each member, how often they have had each seat.
    powers: Vec<Vec<u32>>,
    /// For each two members, what it costs to seat them together.
    pairs: Vec<Vec<u32>>,
}

impl Season {
    pub fn new(members: usize, seats: usize) -> Self {
        Self {
            powers: vec![vec![0; seats]; members],
            pairs: vec![vec![0; members]; members],
        }
    }

    /// Each is a seat, and the member who had it.
    pub fn note_game(&mut self, table: &[(usize, usize)]) {
        for &(seat, member) in table {
            self.powers[member][seat] += 1;
            table
                .iter()
                .for_each(|&(_, other)| self.pairs[member][other] += 1);
        }
    }

    pub fn keep_apart(&mut self, one: usize, other: usize) {
        self.pairs[one][other] += BLOCKED;
    }

    /// The members at each table, in the order of their seats. Those who have played most sit out.
    pub fn next_round(&self, random: &mut Chance) -> Vec<Vec<usize>> {
        let seats = self.powers.first().map_or(1, Vec::len);
        let mut members = Vec::from_iter(0..self.powers.len());
        members.sort_by_cached_key(|&member| {
            (
                self.powers[member].iter().sum::<u32>(),
                random.below(u32::MAX),
            )
        });
        members.truncate(members.len() / seats * seats);
        let cost = |table: &[usize]| {
            let of_member = |(seat, &member): (usize, &usize)| {
                let met = table
                    .iter()
                    .filter(|&&other| other != member)
                    .map(|&other| self.pairs[member][other]);
                POWER_AGAIN * self.powers[member][seat] + met.sum::<u32>()
            };
            table.iter().enumerate().map(of_member).sum()
        };
        draw(members, seats, cost, random)
            .chunks(seats)
            .map(<[_]>::to_vec)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Secret;

    fn played(mut season: Season, rounds: usize, seed: u32) -> Season {
        let random = &mut Secret(seed.to_string()).seed([]).stream("rounds");
        for _ in 0..rounds {
            for table in season.next_round(random) {
                season.note_game(&Vec::from_iter(table.into_iter().enumerate()));
            }
        }
        season
    }

    #[test]
    fn in_six_rounds_everyone_plays_each_power_once() {
        for (members, seed) in [(6, 1), (6, 2), (12, 3), (18, 4)] {
            let season = played(Season::new(members, 6), 6, seed);
            assert_eq!(season.powers, vec![vec![1; 6]; members]);
        }
    }

    #[test]
    fn with_enough_members_no_two_meet_again_in_the_second_round() {
        let season = played(Season::new(42, 6), 2, 1);
        for (member, met) in season.pairs.iter().enumerate() {
            assert!(
                met.iter()
                    .enumerate()
                    .all(|(other, &times)| other == member || times < 2)
            );
        }
    }

    #[test]
    fn everyone_sits_out_once_before_anyone_does_twice() {
        let season = played(Season::new(7, 6), 7, 1);
        assert!(
            season
                .powers
                .iter()
                .all(|powers| powers.iter().sum::<u32>() == 6)
        );
    }

    #[test]
    fn those_who_have_a_block_between_them_are_kept_apart() {
        let mut season = Season::new(12, 6);
        season.keep_apart(0, 1);
        assert_eq!(played(season, 4, 1).pairs[1][0], 0);
    }
}
