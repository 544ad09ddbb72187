//! Each power's chance: the bot's estimate, corrected by how bots' games have ended.

use std::sync::LazyLock;

use super::horizon::next_step;
use super::outlook::{Knowledge, Outlook};
use crate::engine::{Basis, Weights};
use crate::games::westphalia::{Goal, Power, Situation, Step};

static WEIGHTS: LazyLock<Weights> =
    LazyLock::new(|| Weights::built_in(include_str!("../../../../data/westphalia/forecast.toml")));

/// An estimate that is surer than this, as log odds, says no more.
const SUREST: f64 = 6.0;

pub struct Chances<'a> {
    now: Situation<'a>,
    public: Outlook<'a>,
    /// Austria's own, if its goal is known.
    informed: Option<Outlook<'a>>,
}

impl<'a> Chances<'a> {
    pub fn new(now: Situation<'a>, goal: Option<Goal>) -> Self {
        let outlook = |goal| Outlook::new(now.scenario, now.europe, Knowledge::new(now, goal));
        Self {
            now,
            public: outlook(None),
            informed: goal.map(|goal| outlook(Some(goal))),
        }
    }

    pub fn of(&self, power: Power) -> f64 {
        self.given(power, self.basis(power).as_ref())
    }

    /// The same, for a caller that has the power's basis.
    pub fn given(&self, power: Power, basis: Option<&Basis>) -> f64 {
        match basis {
            Some(basis) => 1.0 / (1.0 + (-WEIGHTS.sum(basis)).exp()),
            None => {
                let mut verdict = self.now.europe.verdict.iter();
                verdict.any(|it| it.winners.contains(power)).into()
            }
        }
    }

    /// Debt passes freely in deals, so the rest of a power's camp counts too. `None` once the game is over.
    pub fn basis(&self, power: Power) -> Option<Basis> {
        let (outlook, knows) = match &self.informed {
            Some(informed) if power == Power::Austria => (informed, "-with-goal"),
            _ => (&self.public, ""),
        };
        let (round, stage) = match next_step(self.now.europe) {
            (_, Step::Over) => return None,
            // Bots keep their goal as the first talks end, so no weights are fitted for knowing it sooner.
            (round, Step::Opening) if round > 1 || knows.is_empty() => (round, "opening"),
            (round, step) if step.is_military() || self.now.awaiting().is_empty() => (round, "war"),
            (round, _) => (round, "talks"),
        };
        // A host's own scenario goes by the balanced one.
        let scenario = match self.now.scenario.shipped {
            Some("Standard") => "standard",
            _ => "balanced",
        };
        let own = |power| log_odds(outlook.own_chance(power));
        let camp = Power::EVERY
            .without(power)
            .filter(|it| it.camp() == power.camp());
        Some(Basis {
            row: format!("{scenario} {}{knows} {stage}-{round}", power.id()),
            signals: vec![
                1.0,
                log_odds(outlook.chance_to_win(power)),
                own(power),
                camp.iter().map(own).sum::<f64>() / camp.len() as f64,
            ],
        })
    }
}

/// It levels off gently, so that even a hopeless power is the better for less debt.
fn log_odds(chance: f64) -> f64 {
    let chance = chance.clamp(f64::EPSILON, 1.0 - f64::EPSILON);
    SUREST * ((chance / (1.0 - chance)).ln() / SUREST).tanh()
}
