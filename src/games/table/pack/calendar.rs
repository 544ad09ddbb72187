//! The dates of a game's turns.

use serde::Deserialize;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calendar {
    /// Of turn 1.
    month: u8,
    year: i16,
    /// Those in which a turn begins. It lasts until the next.
    #[serde(default = "every_month")]
    months: Vec<u8>,
}

fn every_month() -> Vec<u8> {
    (1..=12).collect()
}

impl Calendar {
    pub fn check(&self) -> Result<(), &'static str> {
        if !self
            .months
            .iter()
            .chain([&self.month])
            .all(|month| (1..=12).contains(month))
        {
            return Err("a month is a number from 1 to 12");
        }
        let is_sound = self.months.is_sorted_by(|a, b| a < b) && self.months.contains(&self.month);
        is_sound
            .then_some(())
            .ok_or("the months must ascend, and include that of turn 1")
    }

    /// "March 1805", or "January–February 1862".
    pub fn date(&self, turn: u32) -> String {
        let before = self.months.partition_point(|&month| month < self.month) + turn as usize - 1;
        let year = i64::from(self.year) + (before / self.months.len()) as i64;
        let begins = |turns: usize| usize::from(self.months[turns % self.months.len()]);
        match [begins(before) - 1, (begins(before + 1) + 10) % 12] {
            [first, last] if first == last => format!("{} {year}", MONTHS[first]),
            [first, last] => format!("{}–{} {year}", MONTHS[first], MONTHS[last]),
        }
    }
}
