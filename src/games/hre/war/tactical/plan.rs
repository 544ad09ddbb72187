//! A battle plan, as order text and in words (rule 13.3).

use serde::{Deserialize, Serialize};

use super::error::PlanError;
use super::formation::Formation;
use super::square::Square;
use super::tactic::{Tactic, Tactics, Wing};
use crate::engine::{Refusal, Words};
use crate::games::hre::{Arm, Scenario};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BattlePlan {
    /// It sets out the units that are not `placed`.
    pub formation: Formation,
    pub tactics: Tactics,
    pub placed: Vec<(Arm, Square)>,
}

impl From<Formation> for BattlePlan {
    fn from(formation: Formation) -> Self {
        Self {
            formation,
            tactics: formation.tactics(),
            placed: Vec::new(),
        }
    }
}

impl Default for BattlePlan {
    fn default() -> Self {
        Formation::DEFAULT.into()
    }
}

impl BattlePlan {
    /// What follows `fight`: `[FORMATION] [WING TACTIC]... [TYPE [at] BOX...]...`
    pub fn parse(words: &mut Words, scenario: &Scenario) -> Result<Self, Refusal> {
        if has_a_range(words.unquoted()) {
            return Err(PlanError::Range.refusal());
        }
        words.skip("in");
        let opens_otherwise =
            wing(&mut words.clone()).is_some() || words.clone().name(&scenario.names.arms).is_ok();
        let mut plan = match words.name(&Formation::lexicon()) {
            Ok(formation) => Self::from(formation),
            Err(_) if opens_otherwise => Self::default(),
            Err(refusal) => return Err(refusal),
        };
        let mut ordered = Vec::new();
        while !words.at_break() {
            match wing(words) {
                Some(wing) if ordered.contains(&wing) => {
                    return Err(PlanError::OrderedTwice(wing).refusal());
                }
                Some(wing) => {
                    ordered.push(wing);
                    plan.tactics.0[wing as usize] = words.name(&Tactic::lexicon())?;
                }
                None => plan.place(words.name(&scenario.names.arms)?, words)?,
            }
            words.skip("and");
        }
        Ok(plan)
    }

    fn place(&mut self, arm: Arm, words: &mut Words) -> Result<(), Refusal> {
        words.skip("at");
        let names_a_square = |word: &str| word.contains(|c: char| c.is_ascii_digit());
        loop {
            let square = words.peek().and_then(Square::named);
            let square = square.ok_or_else(|| words.expected("a box from a1 to i7"))?;
            if self.placed.iter().any(|(_, other)| *other == square) {
                return Err(PlanError::Shared(square).refusal());
            }
            self.placed.push((arm, square));
            words.word();
            words.skip("and");
            if !words.peek().is_some_and(names_a_square) {
                return Ok(());
            }
        }
    }

    /// The whole order that [`BattlePlan::parse`] reads the end of.
    pub fn text(&self) -> String {
        let changed = |wing: &Wing| self.tactics.of(*wing) != self.formation.tactics().of(*wing);
        let orders = Wing::ALL.into_iter().filter(changed);
        let orders = orders.map(|wing| format!(" {} {}", wing.id(), self.tactics.of(wing).id()));
        let placed = (self.placed.iter()).map(|(arm, square)| format!(" {} {square}", arm.id()));
        let rest = String::from_iter(orders.chain(placed));
        format!("fight {}{rest}", self.formation.id())
    }

    /// Completes "Spain fights …".
    pub fn words(&self) -> String {
        let shape = match *self == self.formation.into() {
            true => self.formation.words(),
            false => "by a plan of its own",
        };
        format!("{shape}: {}", self.tactics.words())
    }
}

/// Such as `c2-g2`, which the words alone would make two boxes.
fn has_a_range(line: &str) -> bool {
    let line = line.replace("..", "-").replace(['–', '—', '…'], "-");
    let parts = Vec::from_iter(line.split('-').map(str::trim));
    parts.windows(2).any(|pair| {
        let next = pair[1].get(..2).map(str::to_ascii_lowercase);
        pair[0].ends_with(|c: char| c.is_ascii_digit())
            && next.is_some_and(|it| Square::named(&it).is_some())
    })
}

fn wing(words: &mut Words) -> Option<Wing> {
    let named =
        |wing: &Wing| words.skip(wing.id()) || (*wing == Wing::Centre && words.skip("center"));
    Wing::ALL.into_iter().find(named)
}
