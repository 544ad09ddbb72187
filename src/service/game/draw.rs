//! Sharing people out among tables and seats, so as to cost as little as can be found.

use crate::engine::Chance;

/// For each person. It finds the best for one table, and a good one for many.
const SWAPS: usize = 2000;

/// Gives `people` in the order of their seats, table after table. `cost` weighs one table.
pub fn draw<T: Copy>(
    mut people: Vec<T>,
    seats: usize,
    cost: impl Fn(&[T]) -> u32,
    random: &mut Chance,
) -> Vec<T> {
    let count = people.len() as u32;
    for index in 1..count {
        people.swap(index as usize, random.below(index + 1) as usize);
    }
    let cost_at = |people: &[T], places: [usize; 2]| -> u32 {
        let [one, other] = places.map(|place| place / seats);
        let tables = [one].into_iter().chain((other != one).then_some(other));
        tables
            .map(|table| cost(&people[table * seats..][..seats]))
            .sum()
    };
    for _ in 0..SWAPS * people.len() {
        let places @ [one, other] = [(); 2].map(|()| random.below(count) as usize);
        let before = cost_at(&people, places);
        people.swap(one, other);
        // A swap that changes nothing is kept, since it may open the way to a better one.
        if cost_at(&people, places) > before {
            people.swap(one, other);
        }
    }
    people
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Secret;

    #[test]
    fn wishes_that_can_all_be_met_are_met() {
        // Each would take its own seat or the next, and the last only the first.
        let is_wished = |person: usize, seat: usize| match person {
            5 => seat == 0,
            _ => seat == person || seat == person + 1,
        };
        let unmet =
            |table: &[usize]| (0..6).filter(|&seat| !is_wished(table[seat], seat)).count() as u32;
        for seed in 0..50 {
            let random = &mut Secret(seed.to_string()).seed([]).stream("draw");
            assert_eq!(
                draw(Vec::from_iter(0..6), 6, unmet, random),
                [5, 0, 1, 2, 3, 4]
            );
        }
    }
}
