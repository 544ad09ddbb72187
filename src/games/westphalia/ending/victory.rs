//! Section 6: who wins, and how far each power is from winning.

use serde::{Deserialize, Serialize};

use super::resolution;
use crate::games::westphalia::{
    Account, Faith, Goal, PerPower, Power, Powers, Situation, Theatre, Track,
};

/// How the game ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    /// After the fluctuation, and before anything was subtracted.
    pub debt_before: PerPower<u32>,
    pub qualified: Powers,
    pub winners: Powers,
    /// Only if all six qualified.
    pub scores: Option<PerPower<i32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// After resolution.
    Debt,
    Ceded,
    Track(Track),
}

impl Measure {
    /// As it reads inside a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Debt => "debt",
            Self::Ceded => "ceded territories",
            Self::Track(track) => track.name(),
        }
    }
}

/// A figure that must not be above `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ceiling {
    pub measure: Measure,
    pub value: u32,
    /// It is -1 when even 0 is too much, as for the Dutch with no trade agreement.
    pub most: i32,
}

impl Ceiling {
    /// What there is to spare. Below 0, how much too high the value is.
    pub fn margin(self) -> i32 {
        self.most - self.value as i32
    }

    pub fn holds(self) -> bool {
        self.margin() >= 0
    }
}

/// Where one power stands against its condition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Qualification {
    pub account: Account,
    /// Its own figures, debt first. Empty for Austria when its goal is not known.
    pub ceilings: Vec<Ceiling>,
    /// Those of its [`Power::dependants`] that miss their conditions.
    pub failing: Powers,
}

impl Qualification {
    /// The least margin of its own ceilings. `None` if they are not known.
    pub fn margin(&self) -> Option<i32> {
        self.ceilings.iter().map(|ceiling| ceiling.margin()).min()
    }

    /// `None` if it turns on a goal that is not known.
    pub fn qualifies(&self) -> Option<bool> {
        if !self.failing.is_empty() {
            return Some(false);
        }
        self.margin().map(|margin| margin >= 0)
    }
}

impl Power {
    /// The minor powers that must meet their conditions for this one to win.
    pub fn dependants(self) -> Powers {
        match self {
            Self::Austria => Powers::pair(Self::Bavaria, Self::Spain),
            Self::France => Powers::pair(Self::Sweden, Self::Dutch),
            _ => Powers::NONE,
        }
    }
}

/// As if the game ended now, with no fluctuation. `goal` is Austria's, if it is known.
pub fn qualification(now: Situation, power: Power, goal: Option<Goal>) -> Qualification {
    let account = resolution::account(now, power);
    let fails = |&minor: &Power| qualification(now, minor, goal).qualifies() != Some(true);
    Qualification {
        account,
        ceilings: ceilings(now, power, account.after(), goal),
        failing: power.dependants().iter().filter(fails).collect(),
    }
}

pub fn ceilings(now: Situation, power: Power, debt: u32, goal: Option<Goal>) -> Vec<Ceiling> {
    let below = match power {
        Power::Dutch => resolution::agreements(now.europe),
        Power::Sweden => now.territories(power) + now.europe.tolerance,
        Power::Bavaria => now.territories(power) + now.europe.liberties,
        Power::Spain => now.scenario.figures.victory.spain_debt,
        Power::France => now.scenario.figures.victory.france_debt,
        Power::Austria => {
            return goal.map_or_else(Vec::new, |goal| goal_ceilings(now, goal, debt));
        }
    };
    vec![Ceiling {
        measure: Measure::Debt,
        value: debt,
        most: below as i32 - 1,
    }]
}

/// The parts of the score that decides when all six qualify, each with its name.
pub fn score(now: Situation, power: Power, goal: Goal) -> Vec<(&'static str, i32)> {
    let empire = now.scenario.lands(Theatre::Empire);
    let catholic = empire.filter(|area| now.faith(area) == Some(Faith::Catholic));
    let protestant = |area| {
        now.europe.claims[area]
            .iter()
            .any(|holder| holder.faith() == Faith::Protestant)
    };
    let lost = now.scenario.all_areas().filter(protestant);
    let mut parts = match power.faith() {
        Faith::Catholic => vec![
            ("Catholic areas", catholic.len() as i32),
            ("Tolerance", -(now.europe.tolerance as i32)),
            ("areas with a Swedish or Dutch claim", -(lost.len() as i32)),
        ],
        Faith::Protestant => vec![("Tolerance", now.europe.tolerance as i32)],
    };
    parts.push(if power.is_major() {
        ("unrest cards left", now.europe.unrest_left as i32)
    } else {
        ("Liberties", now.europe.liberties as i32)
    });
    if Theatre::Empire.admits(power) {
        parts.push(("Austria's goal", now.scenario[goal].vp as i32));
    }
    parts
}

/// Who would win if the game ended now, with no fluctuation.
pub fn judge(now: Situation, goal: Goal) -> Verdict {
    let qualifies =
        |&power: &Power| qualification(now, power, Some(goal)).qualifies() == Some(true);
    let qualified: Powers = Power::ALL.into_iter().filter(qualifies).collect();
    let total = |power| {
        score(now, power, goal)
            .iter()
            .map(|(_, points)| points)
            .sum::<i32>()
    };
    let scores = (qualified == Power::EVERY).then(|| PerPower::from_fn(total));
    let best = |scores: PerPower<i32>| {
        now.europe
            .turn_order
            .into_iter()
            .min_by_key(|&power| -scores[power])
    };
    Verdict {
        debt_before: PerPower::from_fn(|power| resolution::account(now, power).before),
        qualified,
        winners: scores.and_then(best).map_or(qualified, Powers::one),
        scores,
    }
}

fn goal_ceilings(now: Situation, goal: Goal, debt: u32) -> Vec<Ceiling> {
    let card = &now.scenario[goal];
    let ceiling = |measure, value, most: u32| Ceiling {
        measure,
        value,
        most: most as i32,
    };
    vec![
        ceiling(Measure::Debt, debt, card.debt),
        ceiling(Measure::Ceded, now.ceded(), card.ceded),
        ceiling(
            Measure::Track(Track::Liberties),
            now.europe.liberties,
            card.liberties,
        ),
        ceiling(
            Measure::Track(Track::Tolerance),
            now.europe.tolerance,
            card.tolerance,
        ),
    ]
}
