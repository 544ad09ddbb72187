//! Scores, and who wins by them (rule 7.2).

use std::cmp::Reverse;
use std::fmt;

use super::{Bonus, feats};
use crate::engine::{count, list};
use crate::games::hre::finances::{self, QUARTERS};
use crate::games::hre::{PerPower, Power, Powers, Scenario, Situation};

/// A multiple of every number of powers that one player can have, so that means are exact.
const SHARES: i64 = 6;

/// Where a power's points come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreSheet<'a> {
    /// For the cards that it holds.
    pub cards: i32,
    /// Every bonus of its dynasty, earned or not.
    pub lines: Vec<ScoreLine<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreLine<'a> {
    pub bonus: &'a Bonus,
    pub times: i32,
}

impl ScoreLine<'_> {
    pub fn points(&self) -> i32 {
        self.bonus.points * self.times
    }
}

impl ScoreSheet<'_> {
    pub fn total(&self) -> i32 {
        self.cards + self.lines.iter().map(ScoreLine::points).sum::<i32>()
    }
}

pub fn score(now: Situation, power: Power) -> i32 {
    score_sheet(now, power).total()
}

pub fn score_sheet<'a>(now: Situation<'a>, power: Power) -> ScoreSheet<'a> {
    let lines = now.scenario.bonuses[power].iter().map(|bonus| ScoreLine {
        bonus,
        times: feats::times_earned(now, power, bonus) as i32,
    });
    let (held, points) = (now.realm.held_by(power), now.scenario.card_points);
    let quarters: u32 = held
        .iter()
        .map(|card| finances::card_income_quarters(now, card, power))
        .sum();
    let controlled = held
        .filter(|card| now.realm.cards[card].controller().is_some())
        .len() as u32;
    let influenced = held.len() as u32 - controlled;
    let cards = points.income * (quarters / QUARTERS)
        + points.controlled * controlled
        + points.influenced * influenced;
    ScoreSheet {
        cards: cards as i32,
        lines: lines.collect(),
    }
}

/// What a power's cards score, completing "A power scores …".
pub fn card_scoring(scenario: &Scenario) -> String {
    let points = scenario.card_points;
    let parts = [
        (points.income, "each crown that its states would pay"),
        (points.controlled, "each state that it controls"),
        (points.influenced, "each state that it influences"),
    ];
    let parts = parts.iter().filter(|(points, _)| *points > 0);
    let text = list(
        parts.map(|(points, what)| format!("{} for {what}", count(*points, "point"))),
        "and",
    );
    if text.is_empty() {
        "nothing for its states".to_owned()
    } else {
        text
    }
}

/// The mean of a figure over one player's powers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mean {
    /// So many parts in [`SHARES`].
    shares: i64,
}

impl Mean {
    pub fn of<T: Into<i64>>(powers: &[Power], figure: impl Fn(Power) -> T) -> Self {
        let sum: i64 = powers.iter().map(|&power| figure(power).into()).sum();
        Self {
            shares: sum * SHARES / powers.len().max(1) as i64,
        }
    }

    pub fn value(self) -> f32 {
        self.shares as f32 / SHARES as f32
    }
}

/// One decimal tells any two means apart.
impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{:.*}",
            usize::from(self.shares % SHARES != 0),
            self.value()
        )
    }
}

/// Each player's powers and mean score, the highest first.
pub fn means<'a>(scenario: &'a Scenario, scores: &PerPower<i32>) -> Vec<(&'a [Power], Mean)> {
    let players = scenario.seating.each();
    let mut means: Vec<_> = players
        .map(|powers| (powers, Mean::of(powers, |power| scores[power])))
        .collect();
    means.sort_by_key(|&(_, mean)| Reverse(mean));
    means
}

/// Who would win now: every power of the player with the best mean score, and then the best
/// mean treasury. Players who are equal in both share the victory.
pub fn front_runners(now: Situation) -> Powers {
    let scores = Power::each(|power| score(now, power));
    let ranks = Power::each(|power| {
        let seating = &now.scenario.seating;
        let fellows = seating.powers(seating.seat(power));
        (
            Mean::of(fellows, |power| scores[power]),
            Mean::of(fellows, |power| now.realm.crowns[power]),
        )
    });
    let best = ranks.values().max();
    ranks.select(|rank| Some(rank) == best)
}

/// How a player of these powers wins.
pub fn aim(scenario: &Scenario, powers: &[Power]) -> String {
    let mean = if powers.len() > 1 {
        " Yours is the mean of your powers' scores."
    } else {
        ""
    };
    let mut aim = format!(
        "Have the highest score after turn {}, or when a power reaches {}.{mean} A power scores {}.",
        scenario.calendar.turns,
        scenario.scoring.sudden_victory,
        card_scoring(scenario)
    );
    for &power in powers
        .iter()
        .filter(|&&power| !scenario.bonuses[power].is_empty())
    {
        let bonuses = scenario.bonuses[power].iter().map(|bonus| {
            let sign = if bonus.points < 0 { "minus " } else { "" };
            format!(
                "{sign}{} for {}",
                count(bonus.points.unsigned_abs(), "point"),
                bonus.text
            )
        });
        aim += &format!(
            " {} also scores {}.",
            power.as_subject(),
            list(bonuses, "and")
        );
    }
    aim
}
